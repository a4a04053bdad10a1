package fare

import (
	"errors"

	"example.com/transit/network"
)

const dailyCap Cents = 600

var ErrNoCredit = errors.New("not enough credit")

type Card struct {
	balance    Cents
	spentToday Cents
	child      bool
}

func NewCard(child bool) *Card {
	return &Card{child: child}
}

func (c *Card) TopUp(amount Cents) {
	c.balance += amount
}

func (c *Card) Balance() Cents {
	return c.balance
}

func (c *Card) StartDay() {
	c.spentToday = 0
}

// Travel charges the card for one journey.
func (c *Card) Travel(route []network.Stop, hour int) error {
	return c.debit(c.capped(c.concession(Price(route, hour))))
}

func (c *Card) concession(price Cents) Cents {
	if c.child {
		return price / 2
	}
	return price
}

func (c *Card) capped(price Cents) Cents {
	if c.spentToday+price > dailyCap {
		return c.spentToday + price - dailyCap
	}
	return price
}

func (c *Card) debit(amount Cents) error {
	if amount > c.balance {
		return ErrNoCredit
	}
	c.balance -= amount
	c.spentToday += amount
	return nil
}
