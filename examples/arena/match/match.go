// Package match is arena's server: a headless engine that owns the game, and an http.Handler that seats
// players in it. Clients only say where they steer, so they cannot cheat on anything else.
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
	ended  chan struct{}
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
	m := &Match{engine, newRules(engine.Host(), fill), make(chan struct{})}
	steps := 0
	pack.FixedUpdate.On(engine.Host(), func(dt float64) {
		m.rules.step(dt)
		if steps++; steps%stepsPerSnapshot == 0 {
			m.broadcast()
		}
	})
	engine.Host().Cleanup(func() { close(m.ended) })
	return m, nil
}

// Run plays in real time until ctx ends, and then sends every player away.
func (m *Match) Run(ctx context.Context) error { return m.engine.Run(ctx) }

// Step plays one fixed step, for a caller that keeps the time itself.
func (m *Match) Step() { m.engine.Step(pack.FixedStep) }

// Join asks for a ship. If there is none to be had, the seat's Snapshots is closed.
func (m *Match) Join() *Seat {
	seat := &Seat{snapshots: make(chan []byte, 1)}
	m.engine.Post(func() {
		if !m.rules.admit(seat) {
			close(seat.snapshots)
		}
	})
	return seat
}

func (m *Match) broadcast() {
	state := m.rules.snapshot()
	for _, s := range m.rules.roster() {
		if s.seat != nil {
			state.You = s.id
			text, err := json.Marshal(state)
			m.engine.Host().Report(err)
			s.seat.offer(text)
		}
	}
}
