// Package match is arena's server: a headless engine that owns the game, and an http.Handler that lets
// players join it. Clients only say where they steer, so they cannot cheat on anything else.
package match

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
)

const (
	maxShips         = 8
	stepsPerSnapshot = 3 // 20 a second
)

// Match is one arena. Step and Run belong to one goroutine; the rest may be called from any.
type Match struct {
	engine *jengine.Engine
	rules  *rules
	ended  chan struct{} // closed when the engine is
}

// New returns a match in which bots make the number of ships up to fill.
func New(fill int, seed uint64) (*Match, error) {
	if fill < 0 || fill > maxShips {
		return nil, fmt.Errorf("an arena can be filled to between 0 and %d ships, not %d", maxShips, fill)
	}
	engine, err := jengine.New(jengine.WithCore(), jengine.WithSeed(seed))
	if err != nil {
		return nil, err
	}
	m := &Match{engine: engine, rules: newRules(engine.Host(), fill), ended: make(chan struct{})}
	steps := 0
	pack.FixedUpdate.On(engine.Host(), func(dt float64) {
		m.rules.step(dt)
		steps++
		if steps%stepsPerSnapshot == 0 {
			m.broadcast()
		}
	})
	engine.Host().Cleanup(func() { close(m.ended) })
	return m, nil
}

// Run plays in real time until ctx ends, and then disconnects every player.
func (m *Match) Run(ctx context.Context) error { return m.engine.Run(ctx) }

// Step plays one fixed step, for a caller that keeps the time itself.
func (m *Match) Step() { m.engine.Step(pack.FixedStep) }

// Join asks for a ship. If the arena is full, the seat's Snapshots channel is closed.
func (m *Match) Join() *Seat {
	seat := &Seat{snapshots: make(chan []byte, 1)}
	m.engine.Post(func() {
		if !m.rules.addPlayer(seat) {
			close(seat.snapshots)
		}
	})
	return seat
}

// broadcast gives each player a snapshot of the game that says which ship is theirs.
func (m *Match) broadcast() {
	state := m.rules.snapshot()
	for _, s := range m.rules.shipsByAge() {
		if s.isBot() {
			continue
		}
		state.You = s.id
		text, err := json.Marshal(state)
		m.engine.Host().Report(err)
		s.seat.replaceSnapshot(text)
	}
}
