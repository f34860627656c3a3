package rigid

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
)

// The colours on the debug overlay. The first four are physics's.
const (
	sensorColor    = 0xffe14d // yellow
	staticColor    = 0x4dc3ff // blue
	kinematicColor = 0xff7de9 // pink
	dynamicColor   = 0x5dff7a // green
	asleepColor    = 0x9aa5b1 // grey
	jointColor     = 0xff9f43 // orange
	contactColor   = 0xff4d4d // red
)

// markSize is the length, in pixels, of the marks for an anchor, a contact's normal and the side that a chain blocks from.
const markSize = 4

// drawOverlay draws the colliders, joints and contacts that are in view.
func (s *System) drawOverlay(pen pack.Pen) {
	if !s.isUsed() {
		return
	}
	s.refresh()
	for _, view := range pack.AppendVisible(nil, pack.Get[pack.Looks](s.host), s.host.Size()) {
		s.found = s.world.Search(s.found[:0], geom.BoxOf(view))
		for _, shape := range s.found {
			if source(shape.Tag) == fromCollider { // physics draws the others
				s.drawShape(pen, shape)
			}
		}
		for i := range s.world.Contacts {
			if c := &s.world.Contacts[i]; c.Touching && !c.Sensor && view.Contains(c.Point) {
				pen(c.Point.Sub(c.Normal.Scale(markSize/2)), c.Point.Add(c.Normal.Scale(markSize/2)), pack.RGB(contactColor))
			}
		}
		for _, row := range s.withJoints.All() {
			s.drawJoint(pen, row.A, geom.BoxOf(view))
		}
	}
}

// drawnPlace returns a function that takes points from a body's own space to where they are drawn.
func (s *System) drawnPlace(e ecs.Entity) func(local pack.Vec) pack.Vec {
	at := s.transforms.World(e)
	return func(local pack.Vec) pack.Vec { return local.Rotate(at.DrawnRotation()).Add(at.Drawn()) }
}

func (s *System) drawShape(pen pack.Pen, shape *solver.Placed) {
	e := ecs.Entity(shape.Body().ID())
	color, drawn, hull := s.colorOf(shape, s.bodies.Get(e)), s.drawnPlace(e), &shape.Local
	line := func(from, to pack.Vec) { pen(drawn(from), drawn(to), color) }
	hull.Outline(line)
	if hull.Edge {
		line(hull.Center, hull.Center.Add(hull.Normals[0].Scale(markSize)))
	} else if len(hull.Points) == 1 { // a spoke shows a circle turn
		line(hull.Center, hull.Center.Add(pack.V(hull.Radius, 0)))
	}
}

func (s *System) colorOf(shape *solver.Placed, b *Body) pack.Color {
	switch kind := shape.Body().Kind(); {
	case shape.Sensor:
		return pack.RGB(sensorColor)
	case kind == solver.Static || b == nil:
		return pack.RGB(staticColor)
	case kind == solver.Kinematic:
		return pack.RGB(kinematicColor)
	case b.Asleep:
		return pack.RGB(asleepColor)
	}
	return pack.RGB(dynamicColor)
}

// drawJoint draws a cross at each anchor, and a line between the two.
func (s *System) drawJoint(pen pack.Pen, j *Joint, view geom.Box) {
	if j.grip.stamp == 0 || j.grip.failed {
		return
	}
	var described solver.Joint
	j.describe(&described)
	from, to, color := s.drawnPlace(j.grip.a)(described.AnchorA), s.drawnPlace(j.grip.b)(described.AnchorB), pack.RGB(jointColor)
	if bounds := (geom.Box{Low: from, High: from}).Swept(to.Sub(from)).Grown(markSize); !bounds.Meets(&view) {
		return
	}
	pen(from, to, color)
	for _, anchor := range [...]pack.Vec{from, to} {
		for _, arm := range [...]pack.Vec{{X: markSize / 2, Y: markSize / 2}, {X: markSize / 2, Y: -markSize / 2}} {
			pen(anchor.Sub(arm), anchor.Add(arm), color)
		}
	}
}
