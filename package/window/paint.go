package window

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
)

// forgetAfter is the number of frames for which a texture's copy is kept without being drawn.
const forgetAfter = 600

// painter draws the renderer's list, with one call for each run.
type painter struct {
	host     *pack.Host
	renderer *render.Renderer
	copies   map[*assets.Texture]*textureCopy
	white    *ebiten.Image
	vertices []ebiten.Vertex
	frame    int
}

// textureCopy has a border of one pixel that repeats the texture's edge, so that a sample on the edge
// clamps, as in the software rasteriser, and never reads a neighbour in Ebitengine's own atlas.
type textureCopy struct {
	image         *ebiten.Image
	version, used int
}

func (p *painter) paint(screen *ebiten.Image) {
	if p.white == nil {
		p.white, p.copies = ebiten.NewImage(3, 3), map[*assets.Texture]*textureCopy{}
		p.white.Fill(color.White)
	}
	list := p.renderer.List()
	screen.Fill(&list.Background) // a pointer, because boxing the colour would allocate
	for _, run := range list.Runs {
		source := p.white
		opts := ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true}
		if run.Texture != nil {
			if source = p.copyOf(run.Texture); source == nil {
				continue
			}
			if run.Texture.Smooth {
				opts.Filter = ebiten.FilterLinear
			}
		}
		screen.DrawTriangles32(p.convert(run.Vertices), run.Indices, source, &opts)
	}
	if p.frame++; p.frame%forgetAfter == 0 {
		for texture, c := range p.copies {
			if p.frame-c.used > forgetAfter {
				c.image.Deallocate()
				delete(p.copies, texture)
			}
		}
	}
}

func (p *painter) convert(vertices []render.Vertex) []ebiten.Vertex {
	p.vertices = slices.Grow(p.vertices[:0], len(vertices))[:len(vertices)]
	out := p.vertices[:len(vertices)]
	for i := range vertices {
		from, to := &vertices[i], &out[i]
		to.DstX, to.DstY, to.SrcX, to.SrcY = from.X, from.Y, from.U+1, from.V+1
		to.ColorR, to.ColorG, to.ColorB, to.ColorA = from.R, from.G, from.B, from.A
	}
	return out
}

// copyOf returns nil for a texture that the graphics card cannot hold.
func (p *painter) copyOf(t *assets.Texture) *ebiten.Image {
	size := t.Pixels.Rect.Size().Add(image.Pt(2, 2))
	c := p.copies[t]
	if c == nil || c.image.Bounds().Size() != size {
		const margin = 3 // our border, and Ebitengine's own
		if own, limit := t.Pixels.Rect.Size(), ebiten.MaxImageSize()-margin; limit > 0 && max(own.X, own.Y) > limit {
			p.host.Report(fmt.Errorf("window: an image of %d by %d is not drawn: this graphics card takes at most %d a side", own.X, own.Y, limit))
			return nil
		}
		c = &textureCopy{image: ebiten.NewImage(size.X, size.Y), version: t.Version() - 1}
		p.copies[t] = c
	}
	if c.version != t.Version() {
		c.image.WritePixels(bordered(t.Pixels))
	}
	c.version, c.used = t.Version(), p.frame
	return c.image
}

func bordered(src *image.RGBA) []byte {
	width, height := src.Rect.Dx(), src.Rect.Dy()
	if src.Rect.Empty() {
		return make([]byte, 4*(width+2)*(height+2))
	}
	out := make([]byte, 0, 4*(width+2)*(height+2))
	for y := -1; y <= height; y++ {
		row := src.Pix[min(max(y, 0), height-1)*src.Stride:][:4*width]
		out = append(append(append(out, row[:4]...), row...), row[len(row)-4:]...)
	}
	return out
}
