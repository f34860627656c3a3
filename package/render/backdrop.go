package render

import (
	"image"

	pack "github.com/jengine-go/jengine/package"
)

// backdrop is another engine's renderer, whose picture is shown behind this one's.
type backdrop struct {
	behind   *Renderer // nil for none
	combined Picture
}

// SetBackdrop shows the last finished frame of another engine's renderer in place of the background, or stops that for nil. That is
// how a match of net/rollback appears behind a player's own menus. It counts in [Renderer.Picture] and in screenshots, and not in
// [Renderer.List] or for picking. Both engines must run on one goroutine.
func (r *Renderer) SetBackdrop(behind *Renderer) {
	if behind != r {
		r.backdrop.behind = behind
	}
}

// overBackdrop returns the backdrop's picture, and then this renderer's own with nothing behind it.
func (r *Renderer) overBackdrop(out output, composerOf func(*Renderer) *composer) *Picture {
	behind := r.backdrop.behind
	behind.window = r.window // text is drawn for the window's pixels
	combined := &r.backdrop.combined
	combined.Size = out.size
	combined.Passes = append(combined.Passes[:0], behind.ownPicture(out, composerOf(behind)).Passes...)

	background := r.Background
	r.Background = pack.Color{}
	own := r.ownPicture(out, composerOf(r))
	r.Background = background
	for _, pass := range own.Passes {
		if pass.Target == nil {
			pass.Clear = image.Rectangle{}
		}
		combined.Passes = append(combined.Passes, pass)
	}
	return combined
}
