package online

import (
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/net/internal/wire"
)

// startFrame takes in what the server has sent, and brings the game up to date with it. Any of the game's callbacks may leave the
// room or join another meanwhile.
func (s *System) startFrame(frameSeconds float64) {
	l := &s.session.link
	s.fadeCorrections(frameSeconds)
	dt := frameSeconds
	if (l.isActive() || s.lister.isWaiting()) && !l.isStepped() {
		dt = s.clock.limit(dt)
	}
	s.lister.poll(dt)
	if len(s.session.inbox) > 0 { // they have waited for a new scene, which gets the room's entities first
		s.refresh()
		s.deliverMessages()
	}
	if l.isActive() {
		s.poll(dt)
	}
	if l.isStepped() { // which this frame may just have learnt
		dt = frameSeconds
	}
	s.playMatch(dt)
	s.refresh()
	s.replicas.glide()
	s.announce()
	s.notePresent()
}

// refresh shows the current patch again, if the entities may have come to differ from it.
func (s *System) refresh() {
	if s.replicas.isStale() {
		s.replicas.show()
	}
}

// announce tells the game its status, if that has changed.
func (s *System) announce() {
	if status := s.Status(); status != s.session.announced {
		s.session.announced = status
		StatusChanged.Emit(s.host, status)
	}
}

// poll takes in what the server has sent, and shows what is due.
func (s *System) poll(dt float64) {
	l, p := &s.session.link, &s.session.playback
	ending := l.poll(s.conn, dt, s.receive)
	s.host.Report(l.transmit(s.conn))
	if l.isConnected && l.isPingDue() {
		l.sendPing(s.conn, p.newest.tick)
	}
	number := s.session.number
	p.advance(dt)
	for number == s.session.number && p.isDue(ending != nil) {
		s.playNext()
	}
	if ending != nil && number == s.session.number {
		if l.trouble != "" && !s.host.Rerunning() { // which is for the developer, where the reason is for the player
			s.host.Logger().Warn("the last connection to the server has failed: " + l.trouble)
		}
		l.end(s.conn, *ending)
		*p = playback{}
		s.replicas.markStale()
	}
}

// receive takes the frames that are not about the connection itself.
func (s *System) receive(frame []byte) error {
	l, p := &s.session.link, &s.session.playback
	switch tag := wire.TagOf(frame); {
	case l.isInMatch():
		return s.receiveInMatch(frame)
	case tag == wire.TagWelcome:
		return s.begin(l.welcome)
	case tag == wire.TagPatch:
		messages, err := p.add(frame)
		if err != nil {
			return err
		}
		l.received += messages
		l.status = Joined
		s.session.hands.mustCorrect = true
		return nil
	default:
		return fmt.Errorf("there is no frame of the kind %q", rune(tag))
	}
}

// begin starts on a new connection.
func (s *System) begin(welcome *wire.Welcome) error {
	if welcome.TicksPerPatch < 1 {
		return errors.New("its welcome gives no rate of patches")
	}
	if len(welcome.Actions) > wire.MaxActions {
		return fmt.Errorf("its welcome has %d actions, and the limit is %d", len(welcome.Actions), wire.MaxActions)
	}
	s.session.playback.restart(welcome)
	s.session.hands.restart()
	return s.checkActions(welcome)
}

// playNext shows the next patch's entities, and then passes on its messages.
func (s *System) playNext() {
	number := s.session.number
	s.session.inbox = append(s.session.inbox, s.session.playback.takeNext()...)
	s.replicas.show()
	if number == s.session.number {
		s.announce()
	}
	s.deliverMessages()
}
