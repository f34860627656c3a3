package server

import (
	"encoding/json"
	"fmt"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/inbox"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/package/transform"
)

// Name is the package's name.
const Name = "jengine-server"

// eventsPriority has a room's events come before the game's own systems.
const eventsPriority = -1000

// These hooks carry a seat's number, as a tick begins. Spectators cause none.
var (
	// Joined is emitted when a player takes a seat.
	Joined = pack.NewHook[int]("server.Joined")
	// Dropped is emitted when a player's connection ends. Their seat is held, and their input is at rest.
	Dropped = pack.NewHook[int]("server.Dropped")
	// Returned is emitted when a player whose connection had ended is back.
	Returned = pack.NewHook[int]("server.Returned")
	// Left is emitted when a seat is given up, for any reason. [System.Player] still knows who had it.
	Left = pack.NewHook[int]("server.Left")
)

// Draining is emitted when the server begins to shut down. A game might then finish its round, and call [System.Finish].
var Draining = pack.NewHook[struct{}]("server.Draining")

// Player is who has a seat. In Go, script.Decode reads Data into a type of your own, strictly.
type Player struct {
	User      string `doc:"What the server's hook for authenticating returned, or empty if it has none."`
	Data      any    `doc:"The option player of their Online.join. It comes from the client, so check it." keep:"-"`
	Connected bool   `doc:"False while the seat is held for them."`
}

// System is the package's Go API, in a room's engine. In any other engine it has no seats, and sends nothing.
type System struct {
	host *pack.Host
	link *link // nil unless a server runs this engine

	setup       setup // its Version is 0 outside a room and its replay
	state       roomState
	present     roomState // state as the last tick left it, whatever has been restored since
	inputs      []namedInput
	replication *replication
	unheard     inbox.Unheard

	isLookingBack      bool // AsSeenBy is running
	hasWarnedOfActions bool
}

// roomState is what the game knows of its room. A save holds none of it.
type roomState struct {
	seats      []seatState `keep:"memory"` // by number, less one
	tick       int         `keep:"memory"` // counts from 1
	spectators int         `keep:"memory"`
	locked     bool        `keep:"memory"`
}

type seatState struct {
	serial   int // 0 while it is free
	player   Player
	isKicked bool // it leaves in the next tick, and is not heard meanwhile
	steering steering
}

func (r *roomState) copyFrom(other *roomState) {
	seats := append(r.seats[:0], other.seats...)
	*r = *other
	r.seats = seats
}

// From returns the engine's room, or nil if it lacks the package.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package. A [Server] gives it to each of its rooms by itself. Give it to an engine that replays a room's
// recording, and to a client whose project lists it.
func New() pack.Package {
	return pack.New(meta(), func(h *pack.Host) error { return install(h, nil) })
}

func meta() pack.Meta {
	return pack.Meta{
		Name: Name, Version: pack.Version, Description: "A room of a server: its seats, its messages, and the entities that clients see.",
		Optional: []string{transform.Name, input.Name, replay.Name},
	}
}

func install(h *pack.Host, to *link) error {
	s := &System{host: h, link: to, unheard: inbox.Unheard{}}
	s.replication = newReplication(s)
	s.registerCommands()
	pack.Provide(h, s)
	pack.Init.On(h, func(struct{}) { h.Report(s.enterRoom()) })
	// Only a server needs the setting. Reading it here tells a client's author of a slip too.
	return pack.Setting(h.GivingWay(), roomsSetting, new(map[string]Kind))
}

// enterRoom learns whether this engine is a room's, or replays one, and then starts to listen.
func (s *System) enterRoom() error {
	h := s.host
	items := h.Outside(setupChannel, func() [][]byte {
		if s.link == nil {
			return nil
		}
		text, _ := json.Marshal(s.link.setup) // it has been checked
		return [][]byte{text}
	})
	if len(items) == 0 {
		return nil
	}
	var given setup
	if err := json.Unmarshal(items[0], &given); err != nil || given.Version != setupVersion || given.Kind.withDefaults(nil).check() != nil {
		return fmt.Errorf("the recording is of a room, but is damaged or not of version %d", setupVersion)
	}
	given.Kind = given.Kind.withDefaults(nil)
	s.setup = given
	s.state.seats = make([]seatState, given.Kind.Seats)
	s.inputs = make([]namedInput, given.Kind.Seats)
	s.replication.useRules(given.Kind)
	s.keep()
	if h.Replaying() { // the game's own first scene has been asked for by then
		pack.Loaded.On(h, func(struct{}) { h.Report(h.Go(given.Kind.Scene)) })
	}
	h.System("room", pack.PhasePreUpdate, eventsPriority, func(float64) { s.beginTick() })
	pack.FrameEnd.On(h, func(float64) { s.endTick() })
	return nil
}

// keep lets the sync test run a tick again. Any other restore leaves the seats as they really are.
func (s *System) keep() {
	pack.Keep(s.host, "room", &s.state)
	s.present.copyFrom(&s.state)
	pack.Restored.On(s.host, func(struct{}) {
		if !s.host.Rerunning() {
			s.state.copyFrom(&s.present)
		}
	})
}

func (s *System) beginTick() {
	s.state.tick++
	fetch := func() [][]byte { return nil }
	if s.link != nil {
		s.link.hasStarted = true
		fetch = s.link.takeEvents
	}
	for _, item := range s.host.Outside(eventChannel, fetch) {
		if err := s.apply(item); err != nil {
			s.host.Report(fmt.Errorf("the recording's channel %s, in frame %d: %w", eventChannel, s.host.FramesRun(), err))
		}
	}
	for i := range s.state.seats {
		s.state.seats[i].steering.advance(s.state.tick)
	}
}

func (s *System) endTick() {
	if s.state.tick%s.setup.Kind.ticksPerPatch() == 0 {
		now := s.replication.look()
		if s.link != nil {
			s.link.sights = now
		}
	}
	s.present.copyFrom(&s.state)
}

// apply acts on one event. It can fail only in a damaged recording.
func (s *System) apply(item []byte) error {
	e, err := decodeEvent(item)
	switch {
	case err != nil:
		return err
	case e.kind == eventDraining:
		Draining.Emit(s.host, struct{}{})
		return nil
	case e.kind == eventSpectators:
		s.state.spectators = e.number
		return nil
	case e.number < 1 || e.number > len(s.state.seats):
		return fmt.Errorf("there is no seat %d", e.number)
	}
	seat := &s.state.seats[e.number-1]
	switch e.kind {
	case eventJoined:
		return s.seatPlayer(e)
	case eventFrame:
		return s.hear(e.number, e.data)
	case eventDropped:
		seat.player.Connected = false
		seat.steering = steering{}
		Dropped.Emit(s.host, e.number)
	case eventReturned:
		seat.player.Connected = true
		Returned.Emit(s.host, e.number)
	case eventLeft:
		seat.player.Connected = false
		seat.isKicked = true
		Left.Emit(s.host, e.number)
		*seat = seatState{}
	}
	return nil
}

func (s *System) seatPlayer(e event) error {
	var joined joining
	if err := json.Unmarshal(e.data, &joined); err != nil {
		return err
	}
	joined.Player.Connected = true
	s.state.seats[e.number-1] = seatState{serial: joined.Serial, player: joined.Player}
	Joined.Emit(s.host, e.number)
	return nil
}

// hear takes a client's input or message.
func (s *System) hear(number int, frame []byte) error {
	seat := s.seat(number)
	if seat == nil || seat.isKicked {
		return nil
	}
	if wire.TagOf(frame) == wire.TagMessage {
		return s.deliver(number, frame)
	}
	in, err := wire.DecodeInput(frame, len(s.setup.Kind.Actions))
	if err == nil {
		seat.steering.add(in)
	}
	return err
}

// seat returns nil for one that is free, or that the room does not have.
func (s *System) seat(number int) *seatState {
	if number < 1 || number > len(s.state.seats) || s.state.seats[number-1].serial == 0 {
		return nil
	}
	return &s.state.seats[number-1]
}

// InRoom reports whether the engine is a room's, or replays one.
func (s *System) InRoom() bool { return s.setup.Version != 0 }

// Info describes the room as the game knows it. Outside a room it is zero.
func (s *System) Info() net.RoomInfo {
	info := s.setup.Room
	info.Players = len(s.Seats())
	info.Spectators = s.state.spectators
	info.Locked = s.state.locked
	return info
}

// Seats lists the numbers of the seats that have players, connected or not. They count from 1, and the lowest free one is
// given out next.
func (s *System) Seats() []int {
	var numbers []int
	for i, seat := range s.state.seats {
		if seat.serial != 0 {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// Player returns who has a seat, or false if it is free.
func (s *System) Player(seat int) (Player, bool) {
	if taken := s.seat(seat); taken != nil {
		return taken.player, true
	}
	return Player{}, false
}
