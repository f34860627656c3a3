package render

import (
	"cmp"
	"fmt"
	"slices"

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

	playhead playhead
}

// AddTo makes the component a [pack.Part]. A zero Speed is taken as 1.
func (a Animation) AddTo(h *pack.Host, e ecs.Entity) {
	a.Speed = cmp.Or(a.Speed, 1)
	ecs.Set(h.World(), e, a)
}

// Done reports whether the clip has ended. It then stays on its last frame.
func (a *Animation) Done() bool { return a.playhead.done && a.playhead.clipName == a.Clip }

// AnimationEnd tells of a clip that has shown its last frame for its full time.
type AnimationEnd struct {
	Entity ecs.Entity
	Clip   string
}

// AnimationEnded is emitted to the entity, once, in [pack.PhaseAnimation]. A clip that loops never ends.
var AnimationEnded = pack.NewHook[AnimationEnd]("render.AnimationEnded")

// syncClip starts the animation's clip if it is not the one playing. A clip that cannot be found gives its error once,
// and not again until the name or the image changes.
func (r *Renderer) syncClip(a *Animation, sprite *Sprite) error {
	head := &a.playhead
	if head.loaded && head.image == sprite.Image && head.clipName == a.Clip {
		if head.lookedUp && head.savesSeen != r.filesSaved {
			return r.reloadClip(head, sprite)
		}
		return r.lookUpClip(head)
	}
	*head = playhead{loaded: true, image: sprite.Image, clipName: a.Clip}
	err := r.lookUpClip(head)
	if err != nil {
		return err
	}
	sprite.Frame = head.clip.Frames[0]
	return nil
}

// lookUpClip finds the clip that a playhead names, unless that has been tried.
func (r *Renderer) lookUpClip(head *playhead) (err error) {
	if !head.lookedUp {
		head.lookedUp = true
		head.savesSeen = r.filesSaved
		head.clip, err = r.library.Clip(string(head.image), head.clipName)
	}
	return err
}

// reloadClip looks up a playhead's clip again, since a saved file may have changed it. The playhead keeps its place if it can.
func (r *Renderer) reloadClip(head *playhead, sprite *Sprite) error {
	oldFrames := head.clip.Frames
	head.lookedUp = false
	if err := r.lookUpClip(head); err != nil {
		return err
	}
	if frames := head.clip.Frames; !slices.Equal(frames, oldFrames) {
		head.index = min(max(head.index, 0), len(frames)-1)
		sprite.Frame = frames[head.index]
	}
	return nil
}

// Play starts a clip on an entity that has a sprite, and adds an [Animation] if it has none. A clip that is
// already playing goes on, so it is safe to call in every frame; one that has ended starts again.
// To hold a clip on its frame, set the animation's Paused.
func (r *Renderer) Play(e ecs.Entity, clip string, opts ...PlayOption) error {
	if len(opts) == 0 { // the usual call allocates nothing: below, o escapes to the heap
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

// playOptions is what the [PlayOption]s set, and the last argument of the script command.
type playOptions struct {
	Once    bool `doc:"Ends after one round, even if the clip loops."`
	Restart bool `doc:"Starts from the first frame, even if the clip is playing."`
}

func (r *Renderer) play(e ecs.Entity, clip string, o playOptions) error {
	sprite, err := pack.Need[Sprite](r.host, e)
	if err != nil {
		return err
	}
	// Work on a copy, so that an unknown clip leaves the entity as it was.
	animation := Animation{Speed: 1}
	if own := ecs.Get[Animation](r.host.World(), e); own != nil {
		animation = *own
	}
	animation.Clip = clip
	animation.Once = o.Once
	animation.Paused = false
	wasMissing := animation.playhead.lookedUp && !animation.playhead.hasClip()
	if o.Restart || animation.playhead.done || wasMissing {
		animation.playhead = playhead{}
	}
	if err := r.syncClip(&animation, sprite); err != nil {
		return err
	}
	ecs.Set(r.host.World(), e, animation)
	return nil
}

func (r *Renderer) installAnimation() {
	h := r.host
	pack.Register(h, pack.Component[Animation]{
		Key: "animation", Doc: "Plays a clip of the sprite's frames.", Default: Animation{Speed: 1}, Requires: []string{"sprite"},
		OnAdd: r.checkAnimation, OnChange: r.checkAnimation,
		CheckChange: func(_ ecs.Entity, a *Animation) error { return a.checkSpeed() },
	})
	animated := ecs.NewQuery2[Animation, Sprite](h.World())
	animate := func(e ecs.Entity, row ecs.Row2[Animation, Sprite], dt float64) { r.animate(e, row.A, row.B, dt) }
	h.System("animation", pack.PhaseAnimation, 0, pack.InOrder(h, animated.All(), animate))
	pack.FileSaved.On(h, func(string) { r.filesSaved++ })
	r.registerAnimationCommands()
}

// checkAnimation checks a new or changed animation, and starts its clip.
func (r *Renderer) checkAnimation(e ecs.Entity, a *Animation) error {
	if err := a.checkSpeed(); err != nil {
		return err
	}
	sprite, err := pack.Need[Sprite](r.host, e)
	if err != nil || r.host.Resuming() { // a script that has yet to run again may add the clip
		return err
	}
	return r.syncClip(a, sprite)
}

func (a *Animation) checkSpeed() error {
	if inRange := a.Speed >= 0 && a.Speed <= maxAnimationSpeed; !inRange {
		return fmt.Errorf("the speed is %g, and must be from 0 to %d", a.Speed, maxAnimationSpeed)
	}
	return nil
}

// animate advances one entity's animation by a frame, and sets its sprite's Frame.
func (r *Renderer) animate(e ecs.Entity, a *Animation, sprite *Sprite, dt float64) {
	if err := r.syncClip(a, sprite); err != nil {
		r.reportOf(e, err)
	}
	head := &a.playhead
	playing := !a.Paused && !head.done && head.hasClip() && a.Speed > 0
	if !playing {
		return
	}
	seconds := min(dt*min(a.Speed, maxAnimationSpeed), maxAnimationStep)
	ended := head.advance(seconds, a.Once)
	sprite.Frame = head.clip.Frames[head.index]
	if ended {
		AnimationEnded.EmitTo(r.host, e, AnimationEnd{Entity: e, Clip: a.Clip})
	}
}
