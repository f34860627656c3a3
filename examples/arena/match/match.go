// Package match is arena's game: the components that a room and its clients share, the rules that a room plays, and a server of
// such rooms. Clients send only their input and a name, so they cannot cheat on anything else.
package match

import (
	"fmt"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	// Address is where a server listens unless it is told otherwise.
	Address = "127.0.0.1:7777"
	// Path is where players connect.
	Path = "/play"
	// Kind is the kind of room that they ask for.
	Kind = "arena"

	maxShips = 8
)

// Components returns the package that a room and its clients both need.
func Components() pack.Package {
	return pack.Func(func(h *pack.Host) error {
		pack.Register(h, pack.Component[Ship]{Key: "ship"})
		pack.Register(h, pack.Component[Motion]{Key: "motion"})
		pack.Register(h, pack.Component[Round]{Key: "round"})
		return nil
	})
}

// Start returns a server of arenas, in which bots make the number of ships up to fill. When all are full it opens another.
func Start(fill int, opts ...server.Option) (*server.Server, error) {
	if fill < 0 || fill > maxShips {
		return nil, fmt.Errorf("an arena can be filled to between 0 and %d ships, not %d", maxShips, fill)
	}
	return server.Start(jengine.Factory(roomOptions(fill)...), append(opts, withArenas())...)
}

// withArenas gives a server its one kind of room.
func withArenas() server.Option {
	return server.WithRoom(Kind, server.Kind{
		Scene: "arena",
		Seats: maxShips,
		// The client's project binds keys to these.
		Actions: []string{"west", "east", "north", "south", "dash"},
		// More than the usual 20, so that a gem goes while the player's predicted ship is still over it.
		PatchRate: 30,
	})
}

// roomOptions puts together a room's engine.
func roomOptions(fill int) []jengine.Option {
	return []jengine.Option{
		jengine.WithName("Arena"), // as in the client's project: a client of another game is refused
		jengine.WithCore(transform.New()),
		jengine.WithPackages(Components()),
		jengine.WithScene("arena", func(h *pack.Host) error { return enter(h, fill) }),
	}
}
