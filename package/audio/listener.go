package audio

import (
	"cmp"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

const (
	farPerNear = 4 // what [Falloff] takes one of them to be, from the other

	// panAtEdge is the pan of a sound that is half a screen to the side of the listener. It leaves what can be seen in both ears.
	panAtEdge = 0.75
)

// Listener makes its entity the point that placed sounds are heard from, instead of the middle of the screen.
// With several, as in a split screen, each sound is heard from the nearest.
type Listener struct{}

// AddTo makes the component a [pack.Part].
func (l Listener) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, l) }

func (m *Mixer) registerListener() {
	pack.Register(m.host.GivingWay(), pack.Component[Listener]{
		Key: "listener", Doc: "Hears the sounds that have a place, instead of the camera.",
	})
	m.listeners = ecs.NewQuery1[Listener](m.host.World())
}

// hear returns how loud a voice with a place is, from 0 to 1, and its pan. Only the device is told, never the game.
func (m *Mixer) hear(v *voice) (level, pan float64) {
	screen := m.host.Size()
	view := pack.Viewpoint{Center: screen.Scale(0.5), Zoom: 1}
	if current := pack.Get[pack.MainView](m.host); current != nil {
		view = current()
	}
	offset := v.Point.Sub(m.nearestListener(v.Point, view.Center))

	far := cmp.Or(v.Far, max(screen.X, v.Near*farPerNear))
	near := cmp.Or(v.Near, far/farPerNear)
	closeness := clamp((far-offset.Len())/(far-near), 0, 1)

	toTheRight := offset.Rotate(-view.Rotation).X * view.Zoom // on the screen
	// Squared, because the ear hears a straight line as staying loud and then dropping away.
	return closeness * closeness, clamp(panAtEdge*toTheRight/(screen.X/2), -1, 1)
}

// nearestListener returns where a point is heard from, which is otherwise if no entity listens.
func (m *Mixer) nearestListener(point, otherwise pack.Vec) pack.Vec {
	nearest := otherwise
	least := math.Inf(1)
	for e := range m.listeners.All() {
		position := m.positionOf(e)
		if distance := position.Distance(point); distance < least {
			nearest = position
			least = distance
		}
	}
	return nearest
}
