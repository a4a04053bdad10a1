package fare

import (
	"errors"
	"testing"

	"example.com/transit/network"
)

var twoZones = []network.Stop{{Name: "Market", Zone: 1}, {Name: "Mill", Zone: 2}}

func balanceAfter(t *testing.T, card *Card, journeys, hour int) Cents {
	t.Helper()
	card.TopUp(1000)
	for i := 0; i < journeys; i++ {
		if err := card.Travel(twoZones, hour); err != nil {
			t.Fatal(err)
		}
	}
	return card.Balance()
}

func TestCard(t *testing.T) {
	cases := []struct {
		name           string
		child          bool
		journeys, hour int
		want           Cents
	}{
		{"pays for each zone", false, 1, 12, 750},
		{"pays more at peak hours", false, 1, 8, 700},
		{"a child pays half", true, 1, 12, 875},
		{"stops paying at the daily cap", false, 3, 12, 400},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := balanceAfter(t, NewCard(c.child), c.journeys, c.hour); got != c.want {
				t.Errorf("the balance is %v, want %v", got, c.want)
			}
		})
	}
}

func TestEmptyCardIsRefused(t *testing.T) {
	if err := NewCard(false).Travel(twoZones, 12); !errors.Is(err, ErrNoCredit) {
		t.Errorf("got %v", err)
	}
}
