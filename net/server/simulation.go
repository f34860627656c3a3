package server

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/replay"
)

// maxTicksAhead is how far a client's patches may run ahead of what it has acknowledged, before it is sent no more for now.
// It acknowledges once a second.
const maxTicksAhead = 3 * wire.TicksPerSecond

// simulation is the mode of a room that runs the game itself, in an engine, and sends clients what they may see of it.
type simulation struct {
	room      *room
	link      link
	host      *pack.Host // nil if it could not start
	recording *os.File   // nil unless rooms are recorded
	failure   error      // that ends the room

	players map[int]*seat // by serial
	viewers map[*seat]*viewer
	deltas  map[[2]*wire.View]delta // of this patch, since many clients have had the same and may see the same
}

// viewer is what one connection has been sent.
type viewer struct {
	view    *wire.View
	tick    int // of that view
	step    int
	layouts map[*wire.Layout]bool

	caughtUpAt int // the latest tick at which the client had acknowledged all that
}

type delta struct {
	bytes   []byte
	layouts []*wire.Layout
}

func newSimulation(r *room) *simulation {
	return &simulation{room: r, players: map[int]*seat{}, viewers: map[*seat]*viewer{}, deltas: map[[2]*wire.View]delta{}}
}

func (m *simulation) start() (err error) {
	r := m.room
	m.link.setup = setup{Version: setupVersion, Room: r.info, Kind: r.kind}
	packages := []pack.Package{pack.New(meta(), func(h *pack.Host) error { return install(h, &m.link) })}
	if folder := r.server.recordings; folder != "" {
		m.recording, err = os.Create(filepath.Join(folder, r.info.Kind+"-"+r.info.Code+".replay"))
		if err == nil {
			packages = append(packages, replay.Record(m.recording))
		} else {
			r.logger.Error("the room is not recorded: " + err.Error())
		}
	}
	logger := limitLog(r.logger, r.server.now)
	m.host, err = r.server.game.factory(pack.Launch{Scene: r.kind.Scene, Seed: r.seed, Packages: packages, Logger: logger})
	if err != nil {
		return err
	}
	pack.Failed.On(m.host, m.noteError)
	return m.host.WaitForLoads(r.server.ctx)
}

// noteError hears each error that the engine logs. A room whose scene cannot start would leave its players with nothing.
func (m *simulation) noteError(err error) {
	m.room.server.counts.errorsReported.Add(1)
	if m.room.kind.EndOnError || !m.link.hasStarted {
		m.failure = cmp.Or(m.failure, err)
	}
}

func (m *simulation) note(kind eventKind, of *seat) {
	if kind == eventDropped || kind == eventLeft {
		delete(m.viewers, of)
	}
	switch {
	case of == nil:
		m.link.post(event{kind: kind})
	case of.isSpectator():
		m.link.post(event{kind: eventSpectators, number: m.room.server.lobby.infoOf(m.room).Spectators})
	case kind == eventJoined:
		m.players[of.serial] = of
		m.link.post(joinEvent(of))
	case kind == eventLeft:
		delete(m.players, of.serial)
		m.link.post(event{kind: kind, number: of.number})
	default:
		m.link.post(event{kind: kind, number: of.number})
	}
}

func (m *simulation) hear(from *seat, frame []byte) {
	m.link.post(event{kind: eventFrame, number: from.number, data: frame})
}

func (m *simulation) welcome(to *seat, w *wire.Welcome) {
	m.viewers[to] = &viewer{layouts: map[*wire.Layout]bool{}}
	w.TicksPerPatch = m.room.kind.ticksPerPatch()
	w.Delay = m.room.kind.Delay
}

func (m *simulation) tick() *wire.Bye {
	m.host.Tick()
	if m.failure != nil {
		return m.room.noteFailure(m.failure)
	}
	ending := m.obey(m.link.takeOrders())
	m.checkBacklogs()
	if m.link.sights != nil {
		m.sendPatches(m.link.sights)
		m.link.sights = nil
	}
	if ending == nil && m.host.Quitting() {
		return wire.Byef(wire.Ended, "the room has ended")
	}
	return ending
}

// obey does what the game has asked for in a tick. It returns why the room ends, if that was one thing.
func (m *simulation) obey(orders []order) (ending *wire.Bye) {
	r := m.room
	for _, o := range orders {
		switch o.kind {
		case orderLock:
			r.server.lobby.setLocked(r, o.locked)
		case orderEnd:
			ending = cmp.Or(ending, o.bye)
		case orderSendToSpectators:
			for _, s := range r.seats {
				if s.isSpectator() && s.serial != 0 {
					m.obeyFor(s, o)
				}
			}
		case orderSend, orderKick:
			if s := m.players[o.serial]; s != nil {
				m.obeyFor(s, o)
			}
		}
	}
	return ending
}

func (m *simulation) obeyFor(s *seat, o order) {
	r := m.room
	if o.kind == orderKick {
		if o.bye.Cause == wire.Malformed {
			r.server.counts.expulsions.Add(1)
		}
		m.flush(s)
		r.remove(s, o.bye)
		return
	}
	r.server.counts.messagesSent.Add(1)
	s.outbox.add(o.message)
}

// checkBacklogs gives up the seats whose clients do not keep up with their messages.
func (m *simulation) checkBacklogs() {
	r := m.room
	limit := r.server.limits.BacklogBytes
	for _, s := range r.seats {
		if s.outbox.staysOver(limit) {
			r.logger.Warn(fmt.Sprintf("seat %d is given up: more than %d bytes of messages were waiting for it", s.number, limit))
			r.remove(s, wire.Byef(wire.OverLimit, "more than %d bytes of the room's messages were waiting for this client", limit))
		}
	}
}

// sendPatches brings each client up to date. One that is behind gets nothing now, and later one patch for all that it has missed.
func (m *simulation) sendPatches(now *sights) {
	for _, s := range m.room.seats {
		v := m.viewers[s]
		if v == nil {
			continue
		}
		if s.ackedTick >= v.tick {
			v.caughtUpAt = m.room.ticks
		}
		if v.tick-max(s.ackedTick, v.caughtUpAt) > maxTicksAhead || s.isBusy() {
			m.room.server.counts.patchesSkipped.Add(1)
			continue
		}
		seen := now.bySeat[s.number]
		m.sendPatch(s, v, seen.view, m.room.ticks, seen.step)
	}
	clear(m.deltas)
}

func (m *simulation) sendPatch(to *seat, v *viewer, view *wire.View, tick, step int) {
	pair := [2]*wire.View{v.view, view}
	d, isKnown := m.deltas[pair]
	if !isKnown {
		d.bytes, d.layouts = wire.Diff(v.view, view)
		m.deltas[pair] = d
	}
	patch := wire.Patch{Tick: tick, Step: step, Messages: to.outbox.takeUnsent(), Delta: d.bytes}
	for _, layout := range d.layouts {
		if !v.layouts[layout] {
			v.layouts[layout] = true
			patch.Layouts = append(patch.Layouts, layout)
		}
	}
	v.view, v.tick, v.step = view, tick, step
	frame := patch.Encode()
	if len(frame) > wire.MaxFrameBytes {
		err := fmt.Errorf("a patch for seat %d has %d bytes, and the limit is %d", to.number, len(frame), wire.MaxFrameBytes)
		m.failure = errors.Join(m.failure, err)
		return
	}
	m.room.server.counts.patchesSent.Add(1)
	to.client.send(frame)
}

// flush sends the messages that are waiting, in patches that show nothing new.
func (m *simulation) flush(to *seat) {
	v := m.viewers[to]
	for v != nil && to.outbox.hasUnsent() {
		m.sendPatch(to, v, v.view, m.room.ticks, v.step)
	}
}

func (m *simulation) close() {
	if m.host != nil {
		m.host.Close()
	}
	if m.recording == nil {
		return
	}
	if err := m.recording.Close(); err != nil {
		m.room.logger.Error("the room's recording may not be whole: " + err.Error())
	}
}
