package render

import (
	"image"

	pack "github.com/jengine-go/jengine/package"
)

// backdrop is another engine's renderer, whose picture is shown behind this one's.
type backdrop struct {
	behind   *Renderer // nil for none
	combined Picture

	layers surfacePool // has the one that this renderer's own picture is drawn on
	merger passWriter  // lays that over the backdrop
}

// SetBackdrop shows another engine's last finished frame in place of the background, as net/rollback does with a match behind
// a player's own menus. A nil renderer stops that. The backdrop counts in [Renderer.Picture] and in screenshots, and not in
// [Renderer.List] or for picking. This renderer's lighting, blends and shaders leave it alone. Both engines must run on one goroutine.
func (r *Renderer) SetBackdrop(behind *Renderer) {
	if behind != r {
		r.backdrop.behind = behind
	}
}

// DrawBackdrop has the engine of [Renderer.SetBackdrop] draw a new frame, through this renderer's view and for this one's window.
// It draws as [pack.Host.Draw] does, and its game learns of neither. With no backdrop it does nothing.
func (r *Renderer) DrawBackdrop() {
	behind := r.backdrop.behind
	if behind == nil {
		return
	}
	view, fit := behind.View, behind.fit
	behind.View, behind.fit = r.View, r.fit
	behind.host.Draw()
	behind.View, behind.fit = view, fit
}

// overBackdrop returns the backdrop's picture, and then this renderer's own. That is drawn on a clear layer first, or else its ambient
// darkness, which a project sets for both engines, would dim the backdrop a second time.
func (r *Renderer) overBackdrop(out output, composerOf func(*Renderer) *composer) *Picture {
	b := &r.backdrop
	b.behind.window = r.window // text is drawn for the window's pixels
	passes := append(b.combined.Passes[:0], b.behind.ownPicture(out, composerOf(b.behind)).Passes...)

	background := r.Background
	r.Background = pack.Color{}
	own := r.ownPicture(out, composerOf(r))
	r.Background = background

	b.layers.reset(out.size)
	layer := b.layers.take()
	for _, pass := range own.Passes {
		if pass.Target == nil {
			pass.Target = layer
		}
		passes = append(passes, pass)
	}
	all := image.Rectangle{Max: out.size}
	b.merger.reset(nil, 0)
	b.merger.drawSurface(layer, all, nil, all, material{})
	b.combined = Picture{Size: out.size, Passes: append(passes, b.merger.finish(out.size).Passes...)}
	return &b.combined
}
