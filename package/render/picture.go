package render

import (
	"image"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Picture is a frame in full, for a backend that can draw into textures, blend in several ways and run shaders.
// Its vertices are in the pixels of whatever they are drawn into. Clipping has been done, so it needs no scissor or stencil.
type Picture struct {
	Size   image.Point // in pixels
	Passes []Pass      // in order; a plain frame has one
}

// Pass is a stretch of drawing into one target.
type Pass struct {
	// Target is nil for the screen. Otherwise the backend draws into a surface of its own, of the size of the texture's
	// Pixels. That surface stands for the texture in the picture's later passes, and is not needed after them.
	Target *assets.Texture
	// Clear is a part of the target, perhaps empty, that is first set to Background, with no blending.
	Clear      image.Rectangle
	Background pack.Color
	Calls      []DrawCall
}

// DrawCall is a [Run] of triangles in a [Pass], with the blend and the shader that a backend draws it with.
// It never reads the target that it draws into.
type DrawCall struct {
	Run
	Blend   Blend    // empty for alpha, which also serves for BlendAdd, as in a [List]
	Shading *Shading // nil for the texture times the vertices' colour
}

// reads reports whether any of the picture's draws reads a texture.
func (p *Picture) reads(texture *assets.Texture) bool {
	isOfTexture := func(img assets.Image) bool { return img.Texture == texture }
	for _, pass := range p.Passes {
		for _, draw := range pass.Calls {
			if draw.Texture == texture || draw.Shading != nil && slices.ContainsFunc(draw.Shading.Images[:], isOfTexture) {
				return true
			}
		}
	}
	return false
}

// composers turn frames that are not plain into passes. There is one for each use, so that none writes over another's result.
type composers struct {
	forList, forWindow, forScreenshot, forPaint composer

	atlas        atlas
	flatList     List
	plainPicture Picture
}

func (r *Renderer) installComposers() {
	r.forList = newComposer(r)
	r.forList.flat = true
	r.forWindow = newComposer(r)
	r.forScreenshot = newComposer(r)
	r.forPaint = newComposer(r)
	r.plainPicture.Passes = make([]Pass, 1)
	pack.SceneLeave.On(r.host, func(string) { r.atlas = atlas{} })
}

// Picture returns what the last finished frame drew, at the size that [Renderer.FitWindow] last gave. It is good until the
// next frame starts, or Picture or List is called again.
func (r *Renderer) Picture() *Picture {
	return r.pictureFor(r.output(), func(of *Renderer) *composer { return &of.forWindow })
}

// pictureFor returns the last finished frame for an output, over any backdrop.
func (r *Renderer) pictureFor(out output, composerOf func(*Renderer) *composer) *Picture {
	if r.backdrop.behind != nil {
		return r.overBackdrop(out, composerOf)
	}
	return r.ownPicture(out, composerOf(r))
}

// ownPicture uses the composer only if it must.
func (r *Renderer) ownPicture(out output, c *composer) *Picture {
	frame := r.lastFinished()
	var list *List
	if out == outputOf(r.gameArea()) {
		list = r.plainList(frame)
	}
	if list == nil {
		return c.compose(frame, out)
	}
	pass := &r.plainPicture.Passes[0]
	*pass = Pass{Clear: image.Rectangle{Max: out.size}, Background: list.Background, Calls: pass.Calls[:0]}
	for _, run := range list.Runs {
		pass.Calls = append(pass.Calls, DrawCall{Run: run})
	}
	r.plainPicture.Size = out.size
	return &r.plainPicture
}
