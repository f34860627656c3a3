package scaler

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

const defaultZBase = -30

// Drive is the cd_drive component: a road, drawn the size of the screen and centred on the entity's transform.
// When a script or an editor writes any field but Which and ZBase, it loads the table again and parks the car.
// Writing Which parks an idle car on that stage. In Go, add the component again to change any field but those two.
type Drive struct {
	Tables Tables
	// Stages stands in for Tables in a game that has no files. Snapshots share its rows, so do not edit them.
	Stages     []Stage    `json:"-" keep:"constant"`
	Which      int        `doc:"The row that Scaler.start begins, from 0. A route always begins at its first."`
	Sheet      pack.Asset `doc:"The atlas whose frames are the arts. With none, props and cars are plain shapes."`
	Props      []string   `doc:"Arts to scatter along stages that have no scenery rules."`
	Cars       []string   `doc:"The arts of the traffic."`
	Aspects    []float64  `doc:"Each prop's width over its height. Left out or 0, it is the frame's own."`
	CarAspects []float64
	Route      bool    `doc:"Drives on through each stage's fork into the next, which tops up the clock."`
	Crashes    bool    `doc:"A solid prop, or another car met at speed, wrecks the car for three seconds instead of slowing it."`
	ZBase      float64 `doc:"The Z of scenery, tunnels and traffic. The ground is 1 below, and the sky 70."`
}

// Tables names a drive's data tables.
type Tables struct {
	Stages string `doc:"Such as data/cd_stages."`
}

// AddTo makes the component a [pack.Part]. A zero ZBase is taken as -30.
func (d Drive) AddTo(h *pack.Host, e ecs.Entity) {
	d.ZBase = cmp.Or(d.ZBase, defaultZBase)
	ecs.Set(h.World(), e, d)
}
