// Package fare prices journeys and charges them to cards.
package fare

import (
	"fmt"

	"example.com/transit/network"
)

type Cents int

const (
	baseFare Cents = 180
	zoneFare Cents = 70
)

func (c Cents) String() string {
	return fmt.Sprintf("%d.%02d", c/100, c%100)
}

func zonesCrossed(route []network.Stop) int {
	lowest, highest := route[0].Zone, route[0].Zone
	for _, stop := range route {
		lowest, highest = min(lowest, stop.Zone), max(highest, stop.Zone)
	}
	return highest - lowest
}

func isPeak(hour int) bool {
	return (hour >= 7 && hour < 9) || (hour >= 16 && hour < 19)
}

// Price is an adult's fare for the route.
func Price(route []network.Stop, hour int) Cents {
	price := baseFare + zoneFare*Cents(zonesCrossed(route))
	if isPeak(hour) {
		price += price / 5
	}
	return price
}
