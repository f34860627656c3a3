// Package lobby is what a server and its cluster ask of each other. net/server is a [Node], and net/cluster a [Cluster].
// Every method may be called from any goroutine. An error that is a *wire.Bye reaches the client as it is.
package lobby

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"

	"github.com/jengine-go/jengine/net"
)

// MaxKeyBytes is the size of the longest [Request.Key]. It is shown to all who list rooms.
const MaxKeyBytes = 512

// ErrNoneOpen says that a node has no room with a free seat for a request.
var ErrNoneOpen = errors.New("no such room has a free seat")

// Request asks for a seat, for a client that has been authenticated. It travels between nodes as JSON.
type Request struct {
	Kind     string
	Match    map[string]any
	Code     string // of one room, in capitals; Match then does not count
	Private  bool   // it wants a new room
	Spectate bool
	User     string
	Player   any
}

// Key is the same for requests that may share a room.
func (r Request) Key() string { return Key(r.Kind, r.Match) }

// Key is [Request.Key] for a room's kind and what it was made for.
func Key(kind string, match map[string]any) string {
	if len(match) == 0 {
		return kind
	}
	text, _ := json.Marshal(match) // it was read as JSON, and its keys come out sorted
	return kind + " " + string(text)
}

// Ticket is a seat that is held for a client, who has ten seconds to take it.
type Ticket struct {
	URL   string // of the node that holds it; empty if that is the one that was asked
	Token string
}

// Status is a node as it stands.
type Status struct {
	Rooms     []net.RoomInfo // private ones too
	Clients   int            // the seats that are taken or held, spectators' too
	Accepting bool           // it is not draining, and has room for one more room
}

// Node is one server. It alone decides who sits in its rooms.
type Node interface {
	// Game names the game and its version. Only nodes with the same may share rooms.
	Game() string
	// Seat holds a seat in a room that exists: the one with the request's code, or else the fullest that matches. With no code
	// and no such room it returns ErrNoneOpen.
	Seat(Request) (token string, err error)
	// SeatOrOpen is Seat, but opens a room where that would return ErrNoneOpen, and always for a private request.
	SeatOrOpen(Request) (token string, err error)
	Status() Status
}

// Cluster is the nodes of one game.
type Cluster interface {
	// Start makes a server one of the nodes. It is called once, and first.
	Start(Node, *slog.Logger) error
	// Place holds a seat on whichever node should have the request.
	Place(context.Context, Request) (Ticket, error)
	// Locate returns the URL of the other node that has a room. If the room is known to be gone, the error is a *wire.Bye with
	// the cause NoRoom. Any other means that there is no telling for now.
	Locate(ctx context.Context, code string) (url string, err error)
	// Rooms lists the other nodes' rooms, private ones too. It may wait a second for them to answer.
	Rooms() []net.RoomInfo
	// Others lists the URLs of a few other nodes. It does not block.
	Others() []string
	// Changed says that the node's Status has. It does not block, and may be called while Status would.
	Changed()
	// Close takes the node out of the cluster. It is called once, and last.
	Close()
}
