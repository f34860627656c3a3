// Package player lists the packages of examples/player, for the commands that stand in for it.
package player

import (
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
)

// Packages returns the opt-in packages that the player gives every game. It adds the inspector and replay only for a flag.
func Packages() []pack.Package {
	return []pack.Package{
		light.New(), net.New(), online.New(), realm.New(), rigid.New(), rollback.New(), scaler.New(), server.New(), snapshot.New(),
		swarm.New(), text.New(), ui.New(), window.New(),
	}
}
