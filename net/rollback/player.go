package rollback

import (
	"fmt"

	"github.com/jengine-go/jengine/net/internal/handover"
	"github.com/jengine-go/jengine/net/internal/wire"
)

// player is the system as jengine-online sees it. The match is outside the player's own engine, so no rewind of that touches it.
type player struct{ *System }

func (p player) Play(line handover.Line, dt float64) *wire.Bye {
	if p.host.Rerunning() {
		if p.peer != nil && line.IsUp {
			p.peer.welcome = line.Welcome // a second run reads its own copy of a welcome, which is no new connection
		}
		return p.ending
	}
	p.forgetFrame()
	if p.peer != nil && p.peer.welcome.Token != line.Welcome.Token {
		p.stop()
	}
	if p.peer != nil && p.peer.timeline.IsOver() { // a frame late, so that its last messages found the client in its seat
		line.Send([]byte{byte(wire.TagOver)})
		p.ending = wire.Byef(wire.Ended, "the match is over")
	} else if err := p.play(line, dt); err != nil {
		p.host.Report(fmt.Errorf("the match cannot go on: %w", err))
		p.ending = wire.Byef(wire.Failed, "the match cannot go on: %v", err)
	}
	return p.ending
}

// Finish plays what is known, since a spectator is still a little behind when the players leave.
func (p player) Finish(frames [][]byte) {
	if p.host.Rerunning() {
		return
	}
	p.forgetFrame()
	if p.peer != nil {
		p.host.Report(p.peer.playOut(frames))
	}
	p.stop()
}

func (p player) Rest() {
	if !p.host.Rerunning() {
		p.forgetFrame()
		p.stop()
	}
}

func (s *System) forgetFrame() { s.ending, s.messages, s.desync = nil, nil, nil }

func (s *System) play(line handover.Line, dt float64) (err error) {
	if s.peer == nil {
		s.peer, err = newPeer(s, line.Welcome)
		if err != nil {
			return err
		}
		s.show(s.peer.match.host)
	}
	err = s.peer.play(line, dt)
	if s.peer.timeline.IsCatchingUp() { // or else the whole match so far would be heard in a few seconds
		s.listenTo(nil)
	} else {
		s.listenTo(s.peer.match.host)
	}
	return err
}

// stop closes the match, if there is one.
func (s *System) stop() {
	if s.peer == nil {
		return
	}
	s.last = s.Stats()
	s.last.State = Over
	s.show(nil)
	s.listenTo(nil)
	s.peer.match.close()
	s.peer = nil
}

// announce tells the game what the match has come to in this frame.
func (s *System) announce() {
	for _, m := range s.messages {
		confirmed.Emit(s.host, m)
	}
	if s.desync != nil {
		s.host.Report(s.desync)
		Desynced.Emit(s.host, s.desync)
	}
}
