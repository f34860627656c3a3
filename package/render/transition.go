package render

import (
	"cmp"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// transitionZ puts a transition over the game's own drawing, and under the debug overlay.
const transitionZ = math.MaxFloat32 / 2

// drawTransition covers as much of the screen as the scene's transition does.
func (r *Renderer) drawTransition() {
	state := r.host.Transition()
	transition, covered := state.Transition, state.Covered
	if !(covered > 0) {
		return
	}
	c := r.Screen(transitionZ)
	color := cmp.Or(transition.Color, pack.RGB(0))
	screen := r.ScreenArea()
	switch {
	case covered >= 1 || transition.Kind == pack.TransitionFade:
		c.Rect(screen, color.Fade(covered))
	case transition.Kind == pack.TransitionWipe:
		// The cover comes in from one side, and then leaves by the other.
		way := pack.V(1, 0).Rotate(transition.Angle)
		length := math.Abs(way.X*screen.W) + math.Abs(way.Y*screen.H)
		back := float64(length * (1 - covered))
		if state.Opening {
			back = -back
		}
		c.Quad(Quad{
			Area:  pack.RectAround(screen.Center().Sub(way.Scale(back)), pack.V(length, screen.Size().Len())),
			Color: color, Rotation: transition.Angle,
		})
	case transition.Kind == pack.TransitionIris:
		const spare = 1.1 // the ring is a polygon, whose sides cut inside its radius
		reach := float64(screen.Size().Len()/2) + transition.Offset.Len()
		outer := float64(spare * reach)
		ring := Arc{Radius: outer, Width: outer - float64(reach*(1-covered)), Sweep: fullTurn, Color: color}
		c.Arc(screen.Center().Add(transition.Offset), ring)
	}
}
