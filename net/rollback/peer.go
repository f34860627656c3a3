package rollback

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/net/internal/handover"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/rollback/internal/timeline"
	pack "github.com/jengine-go/jengine/package"
)

// peer is one client's part in one match. It is the [timeline.Game] between the timeline and the match's engine.
type peer struct {
	system  *System
	welcome *wire.Welcome // of the connection that it last used
	ping    float64

	match    *match
	timeline *timeline.Timeline
	pace     timeline.Pace
	hands    hands
	journal  *journal
	checker  checker

	outcomes      map[int]outcome // of the ticks that are not yet confirmed
	playersHeard  int             // on this connection
	others, leads int             // as the room last had them
	isWaiting     bool
	canDraw       bool // the engine is as a tick has left it
	isDrawn       bool
}

func newPeer(s *System, welcome *wire.Welcome) (*peer, error) {
	room := welcome.Room
	if room.Seats < 1 || room.Seats > wire.MaxMatchSeats || welcome.Seat < 0 || welcome.Seat > room.Seats {
		return nil, fmt.Errorf("the server has given seat %d of %d", welcome.Seat, room.Seats)
	}
	h := s.host
	p := &peer{system: s, hands: newHands(h), outcomes: map[int]outcome{}}
	p.journal = &journal{
		Version: journalVersion, Engine: pack.Version, Game: h.GameName(), Seat: welcome.Seat,
		Setup: setup{Scene: welcome.Match.Scene, Seed: welcome.Match.Seed, Rules: h.Rules(), Options: room.Match, Actions: welcome.Actions},
	}
	var err error
	p.match, err = newMatch(pack.Get[pack.Factory](h), &p.journal.Setup, h.Logger(), func(err error) {
		h.Report(fmt.Errorf("in the match: %w", err))
	})
	if err != nil {
		return nil, err
	}
	if h.SyncTested() > 0 {
		p.match.host.StartSyncTest()
	}
	p.timeline = timeline.New(p, room.Seats, welcome.Seat)
	p.checker = checker{seat: welcome.Seat}
	p.welcome = &wire.Welcome{Token: welcome.Token} // unlike any connection's
	return p, nil
}

// play is one frame: it takes in the room's news, sends the moves that are due, and brings the match up to date.
func (p *peer) play(line handover.Line, dt float64) error {
	t := p.timeline
	p.ping = line.Ping
	t.Delay = min(max(ownOr(p.system.delay, line.Welcome.Match.InputDelay), 0), wire.MaxInputDelay)
	t.Window = min(max(ownOr(p.system.window, line.Welcome.Match.Window), 1), wire.MaxWindow)
	if line.IsUp && line.Welcome != p.welcome {
		p.reconnect(line)
	}
	if err := p.hearAll(line.Frames); err != nil {
		return err
	}

	p.hands.read(p.match.state)
	p.pace.Measure(t.Lead(), p.othersToKeepUpWith(), p.leads, dt)
	for range p.pace.Ticks(dt) {
		p.isWaiting = t.IsWaiting()
		if move, mustSend := t.Step(p.hands.take); mustSend {
			line.Send(move.Encode())
		}
	}
	if err := t.Advance(); err != nil {
		return err
	}
	p.check(line, dt)
	return nil
}

// playOut is the last frame, once the room has ended.
func (p *peer) playOut(frames [][]byte) error {
	if err := p.hearAll(frames); err != nil {
		return err
	}
	return p.timeline.PlayOut()
}

// ownOr returns what the game has asked for, or else the room's.
func ownOr(own, rooms int) int {
	if own < 0 {
		return rooms
	}
	return own
}

// othersToKeepUpWith is 0 for a peer whose lead means nothing.
func (p *peer) othersToKeepUpWith() int {
	if p.welcome.Seat == 0 || p.timeline.IsCatchingUp() {
		return 0
	}
	return p.others
}

func (p *peer) reconnect(line handover.Line) {
	p.welcome = line.Welcome
	p.playersHeard = 0
	p.checker.reported = max(p.checker.reported-keptTicks, 0) // the last few may have been lost
	from, unsettled := p.timeline.Reconnect()
	line.Send(wire.Follow{From: from}.Encode())
	for _, move := range unsettled {
		line.Send(move.Encode())
	}
}

func (p *peer) hearAll(frames [][]byte) error {
	for _, frame := range frames {
		if err := p.hear(frame); err != nil {
			return fmt.Errorf("the server's answer cannot be read: %w", err)
		}
	}
	return nil
}

func (p *peer) hear(frame []byte) error {
	switch tag := wire.TagOf(frame); tag {
	case wire.TagTracks:
		tracks, err := wire.DecodeTracks(frame)
		if err != nil {
			return err
		}
		return p.learn(tracks)
	case wire.TagDesync, wire.TagPieces:
		return p.checker.hear(frame)
	default:
		return fmt.Errorf("there is no frame of the kind %q", rune(tag))
	}
}

func (p *peer) learn(tracks wire.Tracks) error {
	const maxPlayers = 1024 // more than a server lets in
	players := &p.journal.Setup.Players
	for _, data := range tracks.Players {
		p.playersHeard++
		if p.playersHeard > maxPlayers || len(data) > wire.MaxHelloBytes*8 {
			return errors.New("it has too much to say of the players")
		}
		if p.playersHeard > len(*players) {
			*players = append(*players, slices.Clone(data)) // so that its whole frame is not kept
		}
	}
	p.others, p.leads = tracks.Others, tracks.Leads
	for _, stretch := range tracks.Stretches {
		if err := p.timeline.Learn(stretch); err != nil {
			return err
		}
	}
	return nil
}

func (p *peer) Save(tick int) error {
	p.journal.note(opSave)
	return p.match.save(tick)
}

func (p *peer) Load(tick int) error {
	p.journal.noteLoad(tick)
	p.canDraw = false // what the last tick's scripts drew is gone
	return p.match.load(tick)
}

func (p *peer) Run(tick int, moves timeline.Moves) (mustBeSure bool) {
	p.journal.noteRun(moves)
	p.outcomes[tick], mustBeSure = p.match.run(tick, moves)
	p.canDraw, p.isDrawn = true, false
	return mustBeSure
}

// Confirm lets out what a tick has printed and emitted, now that it cannot be undone.
func (p *peer) Confirm(tick int) (goesOn bool) {
	final := p.outcomes[tick]
	delete(p.outcomes, tick)
	p.match.confirm(tick)
	p.journal.noteConfirmed(hashOfAll(final.pieces))
	p.checker.keep(tick, final.pieces)
	if len(final.printed) > 0 {
		_, _ = p.system.host.Output().Write(final.printed) // as with any script's print
	}
	p.system.messages = append(p.system.messages, final.messages...)
	return !final.hasQuit
}
