package render

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

const (
	maxAnimationSpeed = 1000
	maxAnimationStep  = 60 // seconds of a clip in one frame, which bounds the work of catching up
)

// Animation plays a clip of the entity's [Sprite] by setting its Frame. Writing another Clip starts that one.
type Animation struct {
	Clip   string  `doc:"A tag or clip of the sprite's image, or empty for all of its frames."`
	Speed  float64 `doc:"From 0 to 1000; 1 is the clip's own."`
	Once   bool    `doc:"Ends after one round, even if the clip loops."`
	Paused bool

	head playhead
}

// AddTo makes the component a [pack.Part]. A zero Speed is taken as 1.
func (a Animation) AddTo(h *pack.Host, e ecs.Entity) {
	a.Speed = cmp.Or(a.Speed, 1)
	ecs.Set(h.World(), e, a)
}

// Done reports whether the clip has ended. It then stays on its last frame.
func (a *Animation) Done() bool { return a.head.done && a.head.name == a.Clip }

// AnimationEnd tells of a clip that has shown its last frame for its full time.
type AnimationEnd struct {
	Entity ecs.Entity
	Clip   string
}

// AnimationEnded is emitted to the entity, once, in [pack.PhaseAnimation]. A clip that loops never ends.
var AnimationEnded = pack.NewHook[AnimationEnd]("render.AnimationEnded")

// cue starts the animation's clip if it is not the one playing. It gives an error once for each name.
func (r *Renderer) cue(a *Animation, s *Sprite) (err error) {
	if p := &a.head; !p.cued || p.image != s.Image || p.name != a.Clip {
		*p = playhead{cued: true, image: s.Image, name: a.Clip}
		if p.clip, err = r.library.Clip(string(s.Image), a.Clip); err == nil {
			s.Frame = p.clip.Frames[0]
		}
	}
	return err
}

// Play starts a clip on an entity that has a sprite, and adds an [Animation] if it has none. A clip that is
// already playing goes on, so it is safe to call in every frame; one that has ended starts again.
// To hold a clip on its frame, set the animation's Paused.
func (r *Renderer) Play(e ecs.Entity, clip string, opts ...PlayOption) error {
	if len(opts) == 0 { // options would escape to the heap
		return r.play(e, clip, playOptions{})
	}
	var o playOptions
	for _, opt := range opts {
		opt(&o)
	}
	return r.play(e, clip, o)
}

// PlayOption says how a clip is played.
type PlayOption func(*playOptions)

// Once ends the clip after one round, even if it loops. [AnimationEnded] is then emitted.
func Once() PlayOption { return func(o *playOptions) { o.Once = true } }

// Restart begins from the first frame, even if the clip is playing.
func Restart() PlayOption { return func(o *playOptions) { o.Restart = true } }

type playOptions struct {
	Once    bool `doc:"Ends after one round, even if the clip loops."`
	Restart bool `doc:"Starts from the first frame, even if the clip is playing."`
}

func (r *Renderer) play(e ecs.Entity, clip string, o playOptions) error {
	s, err := pack.Need[Sprite](r.host, e)
	if err != nil {
		return err
	}
	a := Animation{Speed: 1}
	if own := ecs.Get[Animation](r.host.World(), e); own != nil {
		a = *own
	}
	a.Clip, a.Once, a.Paused = clip, o.Once, false
	if o.Restart || a.head.done || len(a.head.clip.Frames) == 0 {
		a.head = playhead{}
	}
	if err := r.cue(&a, s); err != nil {
		return err
	}
	ecs.Set(r.host.World(), e, a)
	return nil
}

func (r *Renderer) installAnimation() {
	h := r.host
	check := func(e ecs.Entity, a *Animation) error {
		if !(a.Speed >= 0 && a.Speed <= maxAnimationSpeed) {
			return fmt.Errorf("the speed is %g, and must be from 0 to %d", a.Speed, maxAnimationSpeed)
		}
		s, err := pack.Need[Sprite](h, e)
		if err != nil {
			return err
		}
		return r.cue(a, s)
	}
	pack.Register(h, pack.Component[Animation]{
		Key: "animation", Doc: "Plays a clip of the sprite's frames.", Default: Animation{Speed: 1}, Requires: []string{"sprite"},
		OnAdd: check, OnChange: check,
	})
	animated := ecs.NewQuery2[Animation, Sprite](h.World())
	h.System("animation", pack.PhaseAnimation, 0, func(dt float64) {
		for e, row := range animated.All() {
			a, p := row.A, &row.A.head
			if err := r.cue(a, row.B); err != nil {
				h.Report(fmt.Errorf("%s: %w", h.Describe(e), err))
			}
			if a.Paused || p.done || len(p.clip.Frames) == 0 || !(a.Speed > 0) {
				continue
			}
			ended := p.advance(min(dt*min(a.Speed, maxAnimationSpeed), maxAnimationStep), a.Once)
			if row.B.Frame = p.clip.Frames[p.at]; ended {
				AnimationEnded.EmitTo(h, e, AnimationEnd{e, a.Clip})
			}
		}
	})
	r.registerAnimationCommands()
}
