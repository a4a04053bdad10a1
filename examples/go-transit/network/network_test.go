package network

import "testing"

func TestRoute(t *testing.T) {
	n := New()
	n.AddLine(Stop{"Harbour", 1}, Stop{"Market", 1}, Stop{"Mill", 2})
	n.AddLine(Stop{"Market", 1}, Stop{"Zoo", 2})

	t.Run("changes lines", func(t *testing.T) {
		if route, _ := n.Route("Mill", "Zoo"); len(route) != 3 {
			t.Errorf("got %v, want three stops", route)
		}
	})
	t.Run("refuses an unknown stop", func(t *testing.T) {
		if _, err := n.Route("Mill", "Moon"); err == nil {
			t.Error("got a route")
		}
	})
}
