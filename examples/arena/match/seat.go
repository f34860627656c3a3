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

// heading returns the direction to steer in, at most 1 long whatever numbers the client sent.
func (o order) heading() pack.Vec {
	v := pack.V(min(max(o.X, -1), 1), min(max(o.Y, -1), 1))
	return v.Scale(1 / max(v.Len(), 1))
}

// Seat is a player's place in a match. It carries orders from the connection's goroutine to the engine's, and
// snapshots back.
type Seat struct {
	snapshots chan []byte // holds at most one

	mu    sync.Mutex
	order order // the latest
	left  bool  // Leave has been called
}

// Snapshots gives the state of the game as JSON. A slow reader skips to the latest.
func (s *Seat) Snapshots() <-chan []byte { return s.snapshots }

// Hear reads a message from the player as the seat's latest order. It fails if the message is not one.
func (s *Seat) Hear(text []byte) error {
	var o order
	if err := json.Unmarshal(text, &o); err != nil {
		return fmt.Errorf("a message is not an order: %w", err)
	}
	o.Name = cleanName(o.Name)

	s.mu.Lock()
	defer s.mu.Unlock()
	o.Dash = o.Dash || s.order.Dash // keep a dash that no step has seen yet
	s.order = o
	return nil
}

// cleanName drops what cannot be printed and the spaces at either end, and cuts the rest to maxNameLength.
func cleanName(name string) string {
	printable := strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, name)
	letters := []rune(strings.TrimSpace(printable))
	return string(letters[:min(len(letters), maxNameLength)])
}

// Leave gives up the ship.
func (s *Seat) Leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.left = true
}

// takeOrder returns the latest order, and whether the player has left. Steering stays in force, but a dash is used up.
func (s *Seat) takeOrder() (o order, left bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o = s.order
	s.order.Dash = false
	return o, s.left
}

// replaceSnapshot queues a snapshot in place of any unread one, so the engine never waits for a slow player.
func (s *Seat) replaceSnapshot(snapshot []byte) {
	select {
	case <-s.snapshots:
	default:
	}
	s.snapshots <- snapshot
}
