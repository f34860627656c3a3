package online

import (
	"github.com/jengine-go/jengine/net/internal/handover"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
)

// receiveInMatch keeps a rollback room's frames for the package that plays its match.
func (s *System) receiveInMatch(frame []byte) error {
	if wire.TagOf(frame) != wire.TagWelcome {
		s.matchFrames = append(s.matchFrames, frame)
		return nil
	}
	if pack.Get[handover.Player](s.host) == nil {
		return wire.Byef(wire.OtherVersion, "the room plays by rollback, and this client lacks the package jengine-rollback")
	}
	s.matchFrames = nil
	s.session.link.status = Joined
	return nil
}

// playMatch gives that package its turn, in every frame.
func (s *System) playMatch(dt float64) {
	l := &s.session.link
	frames := s.matchFrames
	s.matchFrames = nil
	player := pack.Get[handover.Player](s.host)
	switch {
	case player == nil:
	case l.ending.Cause == wire.Ended:
		player.Finish(frames)
	case !l.isInMatch():
		player.Rest()
	default:
		line := handover.Line{Welcome: l.welcome, Frames: frames, Send: s.sendInMatch, IsUp: l.isConnected, Ping: l.ping}
		number := s.session.number
		ending := player.Play(line, dt)
		if ending != nil && number == s.session.number {
			l.end(s.conn, *ending)
		}
	}
}

func (s *System) sendInMatch(frame []byte) {
	if s.session.link.isConnected {
		_ = s.conn.SendBinary(frame) // an engine's connection fails only in a later poll
	}
}
