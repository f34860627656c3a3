package gameplay

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Lifespan destroys an entity after a time.
type Lifespan struct {
	Seconds float64 `doc:"The time left. It counts down."`
	Fade    float64 `doc:"The entity fades out over this many of its last seconds."`

	fading  bool
	opacity float64 // when the fade began
}

// AddTo makes the component a [pack.Part].
func (l Lifespan) AddTo(h *pack.Host, e ecs.Entity) {
	if old := ecs.Get[Lifespan](h.World(), e); old != nil { // so that more time undoes a fade
		l.fading, l.opacity = old.fading, old.opacity
	}
	ecs.Set(h.World(), e, l)
}

func (s *System) installLifespan() {
	h := s.host
	check := func(_ ecs.Entity, l *Lifespan) error {
		return cmp.Or(plaindata.NotNegative("seconds", l.Seconds), plaindata.NotNegative("fade", l.Fade))
	}
	pack.Register(h, pack.Component[Lifespan]{
		Key: "lifespan", Doc: "Destroys the entity after a time.", Default: Lifespan{Seconds: 1}, OnAdd: check, OnChange: check,
	})
	mortal := ecs.NewQuery1[Lifespan](h.World())
	h.System("lifespan", pack.PhasePostPhysics, 0, func(dt float64) {
		looks := pack.Get[pack.Looks](h)
		for e, row := range mortal.All() {
			l := row.A
			if l.Seconds -= dt; l.Seconds <= slack {
				h.Destroy(e)
			} else if looks != nil && (l.Seconds < l.Fade || l.fading) {
				if !l.fading {
					l.opacity = looks.Opacity(e)
				}
				l.fading = l.Seconds < l.Fade // it can be given more time
				looks.SetOpacity(e, l.opacity*min(l.Seconds/l.Fade, 1))
			}
		}
	})
}
