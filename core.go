package jengine

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/debug"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/parallax"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// Core returns the built-in packages, in install order. An engine has them all unless [WithCore] says otherwise.
func Core() []pack.Package {
	return []pack.Package{
		transform.New(),
		assets.New(),
		input.New(),
		audio.New(),
		storage.New(),
		physics.New(),
		gameplay.New(),
		render.New(),
		tilemap.New(),
		camera.New(),
		hud.New(),
		particles.New(),
		parallax.New(),
		debug.New(),
	}
}
