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

	fading      bool
	fullOpacity float64 // the entity's opacity when the fade began
}

// AddTo makes the component a [pack.Part].
func (l Lifespan) AddTo(h *pack.Host, e ecs.Entity) {
	if old := ecs.Get[Lifespan](h.World(), e); old != nil { // so that more time undoes a fade
		l.fading = old.fading
		l.fullOpacity = old.fullOpacity
	}
	ecs.Set(h.World(), e, l)
}

func (s *System) installLifespan() {
	h := s.host
	check := func(_ ecs.Entity, l *Lifespan) error {
		return cmp.Or(plaindata.NotNegative("seconds", l.Seconds), plaindata.NotNegative("fade", l.Fade))
	}
	pack.Register(h, pack.Component[Lifespan]{
		Key: "lifespan", Doc: "Destroys the entity after a time.", Default: Lifespan{Seconds: 1}, OnAdd: check, CheckChange: check,
	})
	lifespans := ecs.NewQuery1[Lifespan](h.World())
	var looks pack.Looks
	ageAll := pack.InOrder(h, lifespans.All(), func(e ecs.Entity, row ecs.Row1[Lifespan], dt float64) {
		lifespan := row.A
		lifespan.Seconds -= dt
		if lifespan.Seconds <= timeTolerance {
			h.Destroy(e)
		} else if looks != nil {
			lifespan.updateFade(looks, e)
		}
	})
	h.System("lifespan", pack.PhasePostPhysics, 0, func(dt float64) {
		looks = pack.Get[pack.Looks](h)
		ageAll(dt)
	})
}

// updateFade lowers the entity's opacity during its last seconds. If a fading entity has been given more time, it
// gets its full opacity back.
func (l *Lifespan) updateFade(looks pack.Looks, e ecs.Entity) {
	shouldFade := l.Seconds < l.Fade
	if !shouldFade && !l.fading {
		return
	}
	if !l.fading {
		l.fullOpacity = looks.Opacity(e)
	}
	l.fading = shouldFade
	looks.SetOpacity(e, l.fullOpacity*min(l.Seconds/l.Fade, 1))
}
