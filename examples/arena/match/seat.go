package match

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"unicode"

	pack "github.com/jengine-go/jengine/package"
)

const (
	maxOrderBytes = 512
	maxNameLength = 10
)

// order is all that a client can say, as JSON. Only the latest counts, so a flood of them costs the game nothing.
type order struct {
	Name string  `json:"name"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Dash bool    `json:"dash"`
}

func (o order) heading() pack.Vec {
	v := pack.V(min(max(o.X, -1), 1), min(max(o.Y, -1), 1))
	return v.Scale(1 / max(v.Len(), 1))
}

// Seat is a player's place in a match, where a connection's goroutine meets the engine's.
type Seat struct {
	snapshots chan []byte

	mu    sync.Mutex
	order order
	left  bool
}

// Snapshots gives the state of the game as JSON. A slow reader skips to the latest.
func (s *Seat) Snapshots() <-chan []byte { return s.snapshots }

// Hear takes a message from the player.
func (s *Seat) Hear(text []byte) error {
	var o order
	if err := json.Unmarshal(text, &o); err != nil {
		return fmt.Errorf("a message is not an order: %w", err)
	}
	name := []rune(strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, o.Name)))
	o.Name = string(name[:min(len(name), maxNameLength)])

	s.mu.Lock()
	defer s.mu.Unlock()
	o.Dash = o.Dash || s.order.Dash // a tap lasts until a step has seen it
	s.order = o
	return nil
}

// Leave gives up the ship.
func (s *Seat) Leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.left = true
}

func (s *Seat) take() (o order, left bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o, s.order.Dash = s.order, false
	return o, s.left
}

func (s *Seat) offer(snapshot []byte) {
	select {
	case <-s.snapshots:
	default:
	}
	s.snapshots <- snapshot
}
