package rollback

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"

	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/rollback/internal/timeline"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/replay"
)

// inspectorName is a package that a match goes without: the player's own engine has it, and its address.
const inspectorName = "jengine-inspector"

// setup is all that a match follows from, besides its moves.
type setup struct {
	Scene   string
	Seed    uint64
	Rules   pack.Rules     // the newest, unless the match is in a recording
	Options map[string]any // the room's match, which the scene gets as its arguments
	Actions []string       // nil for every one that the game binds
	// Players has the data of all who have come to the room, by a move's Player less one. It grows.
	Players []json.RawMessage
}

// match is the engine that every peer runs alike. It is made for the match, so that it has no past, and is given nothing but moves.
type match struct {
	host  *pack.Host
	state *matchState

	furthest int // ticks before this one have been run before
	past     past

	printed  bytes.Buffer // in the tick that is running
	messages []pack.Message
}

// outcome is what one run of a tick has come to.
type outcome struct {
	pieces   []pack.StateHash
	printed  []byte
	messages []pack.Message
	hasQuit  bool
}

// newMatch makes a match's engine. report is given its errors.
func newMatch(factory pack.Factory, given *setup, logger *slog.Logger, report func(error)) (*match, error) {
	if factory == nil {
		return nil, errors.New("the engine was not made by jengine.New")
	}
	m := &match{state: &matchState{setup: given}}
	packages := []pack.Package{
		pack.New(meta(), m.state.install),
		standIn(replay.Name, installSeal),
		standIn(inspectorName, func(*pack.Host) error { return nil }),
	}
	h, err := factory(pack.Launch{Seed: given.Seed, Packages: packages, Logger: slog.New(withoutErrors{logger.Handler()}), Output: &m.printed})
	if err != nil {
		return nil, err
	}
	m.host = h
	pack.Failed.On(h, report)
	pack.Messages.On(h, m.noteMessage)
	pack.Restored.On(h, func(struct{}) { m.messages = nil }) // the sync test runs a tick twice
	var args any
	if len(given.Options) > 0 {
		args = given.Options
	}
	if err := errors.Join(h.Err(), pack.GoWith(h, given.Scene, args), h.WaitForLoads(context.Background())); err != nil {
		h.Close()
		return nil, err
	}
	return m, nil
}

// standIn takes the place of one of the game's packages in a match. The name is a parameter, since the reference pages would take
// a constant in a pack.Meta for a package that this folder declares.
func standIn(name string, install func(*pack.Host) error) pack.Package {
	return pack.New(pack.Meta{Name: name}, install)
}

func (m *match) close() { m.host.Close() }

// noteMessage keeps a copy, since the match may go on to change what the message leads to.
func (m *match) noteMessage(message pack.Message) {
	data, err := wire.Plain(message.Data)
	if err != nil { // it holds a function, say, which is for the match's own listeners
		data = nil
	}
	m.messages = append(m.messages, pack.Message{Name: message.Name, Data: data})
}

// milestones is what no player may see undone.
type milestones struct {
	scene, nextScene  string
	isPaused, hasQuit bool
}

func (m *match) milestones() milestones {
	h := m.host
	return milestones{scene: h.Scene(), nextScene: h.NextScene(), isPaused: h.Paused(), hasQuit: h.Quitting()}
}

// run runs the next tick, and reports whether that has passed a milestone.
func (m *match) run(tick int, moves timeline.Moves) (result outcome, mustBeSure bool) {
	before := m.milestones()
	m.play(tick, moves)
	result = outcome{pieces: m.host.StateHashes(), printed: slices.Clone(m.printed.Bytes()), messages: m.messages, hasQuit: m.host.Quitting()}
	return result, m.milestones() != before
}

// play runs a tick, and leaves what that has printed and emitted.
func (m *match) play(tick int, moves timeline.Moves) {
	m.printed.Reset()
	m.messages = nil
	m.past.moves[tick%len(m.past.moves)] = moves
	run := func() {
		m.state.feed(moves)
		m.host.Tick()
		m.state.listActions(tick)
	}
	if tick < m.furthest {
		m.host.Rerun(run)
		return
	}
	m.furthest = tick + 1
	run()
}

// withoutErrors is the handler of a match's log. The player's engine logs the errors, as it reports them.
type withoutErrors struct{ slog.Handler }

func (h withoutErrors) Enabled(ctx context.Context, level slog.Level) bool {
	return level < slog.LevelError && h.Handler.Enabled(ctx, level)
}
