// Package network finds routes between stops.
package network

import (
	"fmt"
	"slices"
)

type Stop struct {
	Name string
	Zone int
}

type Network struct {
	stops map[string]Stop
	links map[string][]string
}

func New() *Network {
	return &Network{stops: map[string]Stop{}, links: map[string][]string{}}
}

// AddLine joins the stops in order, in both directions.
func (n *Network) AddLine(stops ...Stop) {
	for i, stop := range stops {
		n.stops[stop.Name] = stop
		if i > 0 {
			n.link(stops[i-1].Name, stop.Name)
		}
	}
}

func (n *Network) link(a, b string) {
	n.links[a] = append(n.links[a], b)
	n.links[b] = append(n.links[b], a)
}

// Route is the way with the fewest stops.
func (n *Network) Route(from, to string) ([]Stop, error) {
	previous := map[string]string{from: ""}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == to {
			return n.walkBack(previous, to), nil
		}
		for _, next := range n.links[queue[0]] {
			if _, seen := previous[next]; !seen {
				previous[next] = queue[0]
				queue = append(queue, next)
			}
		}
	}
	return nil, fmt.Errorf("no route from %s to %s", from, to)
}

func (n *Network) walkBack(previous map[string]string, last string) []Stop {
	var route []Stop
	for name := last; name != ""; name = previous[name] {
		route = append(route, n.stops[name])
	}
	slices.Reverse(route)
	return route
}
