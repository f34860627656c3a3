// Package handover is how net/online, which gets and keeps a seat, lets net/rollback play a match in it.
package handover

import "github.com/jengine-go/jengine/net/internal/wire"

// Line is the connection to a rollback room, as it stands.
type Line struct {
	Welcome *wire.Welcome // the latest; each connection has a new one
	Frames  [][]byte      // the room's since the last call, on that connection
	Send    func(frame []byte)
	IsUp    bool
	Ping    float64 // seconds
}

// Player is the resource that net/rollback provides. online calls one of its methods as each frame starts.
type Player interface {
	// Play moves the match on by some seconds. It returns why the client must leave the room, or nil.
	Play(line Line, dt float64) *wire.Bye
	// Finish says that the room has ended in good order, after some last frames.
	Finish(frames [][]byte)
	// Rest says that the client is in no rollback room.
	Rest()
}
