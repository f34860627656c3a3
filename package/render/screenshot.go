package render

import (
	"fmt"
	"image"
	"image/draw"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Screenshot draws the last finished frame in software, at the game's size. It follows a graphics card's rules for which
// pixels a triangle covers and how they blend, so it matches a window's picture closely.
func (r *Renderer) Screenshot() *image.RGBA { return r.screenshotOf(outputOf(r.gameArea())) }

// WindowScreenshot draws the last finished frame in software, with the shape and the resolution that the window shows it at.
// With no window, call [Renderer.FitWindow] before each of two frames first.
func (r *Renderer) WindowScreenshot() *image.RGBA { return r.screenshotOf(r.output()) }

func (r *Renderer) screenshotOf(out output) *image.RGBA {
	screen := image.NewRGBA(image.Rectangle{Max: out.size})
	picture := r.pictureFor(out, func(of *Renderer) *composer { return &of.forScreenshot })
	new(softwareBackend).draw(r, picture, screen)
	return screen
}

// softwareBackend draws a [Picture] with no graphics card.
type softwareBackend struct {
	surfaces map[*assets.Texture]*image.RGBA // of the passes' targets
}

// draw draws a renderer's picture, with an image for the screen.
func (b *softwareBackend) draw(r *Renderer, picture *Picture, screen *image.RGBA) {
	for i := range picture.Passes {
		pass := &picture.Passes[i]
		target := screen
		if pass.Target != nil {
			target = b.surfaceFor(pass.Target)
		}
		if !pass.Clear.Empty() {
			draw.Draw(target, pass.Clear, image.NewUniform(pass.Background), image.Point{}, draw.Src)
		}
		for i := range pass.Calls {
			b.drawRun(r, &pass.Calls[i], target)
		}
	}
}

// drawInto draws a picture with a texture for the screen. The picture may show that texture, and then shows it as it was.
func (b *softwareBackend) drawInto(r *Renderer, picture *Picture, texture *assets.Texture) {
	if picture.reads(texture) {
		before := b.surfaceFor(texture)
		draw.Draw(before, before.Rect, texture.Pixels, image.Point{}, draw.Src)
		defer delete(b.surfaces, texture)
	}
	b.draw(r, picture, texture.Pixels)
}

func (b *softwareBackend) surfaceFor(target *assets.Texture) *image.RGBA {
	if b.surfaces == nil {
		b.surfaces = map[*assets.Texture]*image.RGBA{}
	}
	if surface := b.surfaces[target]; surface == nil || surface.Rect != target.Pixels.Rect {
		b.surfaces[target] = image.NewRGBA(target.Pixels.Rect)
	}
	return b.surfaces[target]
}

// pixelsOf returns what a texture holds, or nil for no texture.
func (b *softwareBackend) pixelsOf(texture *assets.Texture) *image.RGBA {
	if texture == nil {
		return nil
	}
	if surface := b.surfaces[texture]; surface != nil {
		return surface
	}
	return texture.Pixels
}

func (b *softwareBackend) drawRun(r *Renderer, run *DrawCall, target *image.RGBA) {
	pen := rasteriser{target: target, texture: b.pixelsOf(run.Texture), blend: run.Blend}
	pen.smooth = run.Texture != nil && run.Texture.Smooth
	if shading := run.Shading; shading != nil && shading.Shader.Twin == nil {
		r.warnOfNoTwin(shading.Shader)
	} else if shading != nil {
		pen.fragment = shading.Shader.Twin(b.inputOf(run))
		pen.sourceCorner = pack.V(float64(shading.Source.Min.X), float64(shading.Source.Min.Y))
	}
	for rest := run.Indices; len(rest) >= 3; rest = rest[3:] {
		pen.drawTriangle(&run.Vertices[rest[0]], &run.Vertices[rest[1]], &run.Vertices[rest[2]])
	}
}

func (b *softwareBackend) inputOf(run *DrawCall) *TwinInput {
	in := &TwinInput{shading: run.Shading}
	in.images[0] = twinImage{pixels: b.pixelsOf(run.Texture), part: run.Shading.Source}
	if run.Texture == nil {
		in.images[0].pixels = &image.RGBA{Pix: []uint8{255, 255, 255, 255}, Stride: bytesPerPixel, Rect: run.Shading.Source}
	}
	for i, extra := range run.Shading.Images {
		in.images[1+i] = twinImage{pixels: b.pixelsOf(extra.Texture), part: extra.Source}
	}
	return in
}

// warnOfNoTwin says, once for each shader, that the software has drawn without it.
func (r *Renderer) warnOfNoTwin(shader *Shader) {
	if known := r.shaders.byName[shader.Name]; known != nil && !known.warned {
		known.warned = true
		r.host.Logger().Warn(fmt.Sprintf("the shader %s has no twin in Go, so screenshots and paint are drawn without it", shader.Name))
	}
}
