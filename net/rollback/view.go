package rollback

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/debug"
	"github.com/jengine-go/jengine/package/render"
)

// viewPriority comes just after the camera has moved.
const viewPriority = -450

// UseOwnCamera says whether the match is seen through the camera of the player's own engine. By default it is seen through the
// match's, and so is whatever the player's engine draws in the world.
func (s *System) UseOwnCamera(own bool) { s.usesOwnCamera = own }

func (s *System) installView() {
	h := s.host
	pack.Keep(h, "uses_own_camera", &s.usesOwnCamera)
	renderer := render.From(h)
	if renderer == nil {
		return
	}
	h.System("the match's view", pack.PhasePreRender, viewPriority, func(float64) {
		if s.peer != nil && !s.usesOwnCamera {
			lookAs(&renderer.View, &render.From(s.peer.match.host).View)
		}
	})
	wasWatched := false
	pack.Render.On(h, func(float64) {
		if s.peer != nil {
			s.drawMatch(renderer)
		}
		if overlay := debug.From(h); overlay != nil && (s.peer != nil && overlay.Shown() || wasWatched) {
			wasWatched = s.peer != nil
			s.watch(overlay)
		}
	})
}

func lookAs(view, other *render.View) {
	view.Center, view.Zoom, view.Rotation = other.Center, other.Zoom, other.Rotation
}

// drawMatch draws the match's last tick, which the player's own picture is then laid over.
func (s *System) drawMatch(own *render.Renderer) {
	p := s.peer
	if !p.canDraw || p.isDrawn && !s.usesOwnCamera {
		return
	}
	if !p.isDrawn {
		p.journal.note(opDraw)
	}
	p.isDrawn = true
	own.DrawBackdrop()
}

// show has the player see a match's engine, or none for nil.
func (s *System) show(match *pack.Host) {
	var picture *render.Renderer
	if match != nil {
		picture = render.From(match)
	}
	if renderer := render.From(s.host); renderer != nil {
		renderer.SetBackdrop(picture)
	}
}

// listenTo has the player hear a match's engine, or none for nil.
func (s *System) listenTo(match *pack.Host) {
	var sound *audio.Mixer
	if match != nil {
		sound = audio.From(match)
	}
	if mixer := audio.From(s.host); mixer != nil {
		mixer.Relay(sound)
	}
}
