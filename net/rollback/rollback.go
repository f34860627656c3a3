package rollback

import (
	"fmt"

	"github.com/jengine-go/jengine/net/internal/handover"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/online"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/debug"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
)

// Name is the package's name.
const Name = "jengine-rollback"

// Option sets up the package.
type Option func(*options)

type options struct {
	recordings string
	scenes     []string
}

// WithRecordings names the folder for the recordings of desyncs. The default is the system's temporary one.
func WithRecordings(folder string) Option { return func(o *options) { o.recordings = folder } }

// WithSharedScenes names scenes for the sync test to check as it does those of the project's rollback rooms. It is for rooms that
// are declared in Go, and for the scenes that a match goes on to.
func WithSharedScenes(names ...string) Option {
	return func(o *options) { o.scenes = append(o.scenes, names...) }
}

// System is the package's Go API. In a player's own engine it plays the match and tells of it. In a match's engine it says only
// what every peer would.
type System struct {
	host *pack.Host
	options

	inside *matchState // nil unless this engine is a match's

	peer          *peer // nil while there is no match
	last          Stats // of the last match
	usesOwnCamera bool
	delay, window int // that the game has asked for; below zero for the room's

	// What this frame's first run has found, for the sync test's second.
	ending   *wire.Bye
	messages []pack.Message
	desync   *Desync
}

// From returns the engine's system, or nil if it lacks the package.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package. It does nothing until jengine-online joins a room whose mode is "rollback".
func New(opts ...Option) pack.Package {
	return pack.New(meta(), func(h *pack.Host) error {
		s := install(h)
		for _, opt := range opts {
			opt(&s.options)
		}
		pack.Provide[handover.Player](h, player{s})
		pack.FrameStart.On(h, func(float64) { s.announce() })
		s.installView()
		h.Cleanup(s.stop)
		return s.installSyncCheck()
	})
}

func meta() pack.Meta {
	return pack.Meta{
		Name: Name, Version: pack.Version, Description: "Plays a game for one sofa online, by guessing and rewinding.",
		Dependencies: []string{online.Name, input.Name}, Optional: []string{audio.Name, debug.Name, render.Name},
	}
}

// install adds what a player's engine and a match's have in common.
func install(h *pack.Host) *System {
	s := &System{host: h, delay: -1, window: -1}
	s.registerCommands()
	pack.Provide(h, s)
	return s
}

// InMatch reports whether this engine is a match's. A scene can ask, to leave out a bot when it is played online.
func (s *System) InMatch() bool { return s.inside != nil }

// Match returns the engine of the match that is being played, as far as it has been guessed, or nil. Only read it: a change would
// not reach the other peers, and is a desync.
func (s *System) Match() *pack.Host {
	if s.peer == nil {
		return nil
	}
	return s.peer.match.host
}

// Player returns the option player that whoever has a seat gave to Online.join, or nil. It works in the match too.
func (s *System) Player(seat int) any {
	if s.peer != nil {
		return From(s.peer.match.host).Player(seat)
	}
	if s.inside == nil {
		return nil
	}
	return s.inside.playerData(seat)
}

// SetInputDelay says by how many ticks, from 0 to 15, this player's input is held back. More makes the game less prompt, and less has
// it rewind further. It holds for later matches too, in place of the room's.
func (s *System) SetInputDelay(ticks int) error {
	if ticks < 0 || ticks > wire.MaxInputDelay {
		return fmt.Errorf("the input delay is from 0 to %d ticks, not %d", wire.MaxInputDelay, ticks)
	}
	s.delay = ticks
	return nil
}

// SetWindow says how many ticks, from 1 to 60, this peer may guess before it waits. It holds for later matches too.
func (s *System) SetWindow(ticks int) error {
	if ticks < 1 || ticks > wire.MaxWindow {
		return fmt.Errorf("the window is from 1 to %d ticks, not %d", wire.MaxWindow, ticks)
	}
	s.window = ticks
	return nil
}
