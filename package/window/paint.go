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

const (
	// evictAfterFrames is how long a texture's copy is kept on the graphics card without being drawn: 10 s at 60 Hz.
	evictAfterFrames = 600
	// border is the width in pixels of the edge that is added on each side of a texture's copy.
	border        = 1
	bytesPerPixel = 4
)

// painter draws the renderer's list, with one call for each run of triangles that share a texture.
type painter struct {
	host     *pack.Host
	renderer *render.Renderer
	copies   map[*assets.Texture]*textureCopy
	white    *ebiten.Image   // stands in for the texture of a run that has none
	vertices []ebiten.Vertex // a buffer that is reused for each run
	frame    int             // how many have been painted
}

// textureCopy is a texture on the graphics card. It has a border that repeats the texture's edge, so that a sample on
// the edge clamps, as in the software rasteriser, and never reads a neighbour in Ebitengine's own atlas.
type textureCopy struct {
	image     *ebiten.Image
	version   int // of the texture, when its pixels were copied
	lastDrawn int // a frame
}

func (p *painter) paint(screen *ebiten.Image) {
	if p.white == nil {
		p.white = ebiten.NewImage(1+2*border, 1+2*border)
		p.white.Fill(color.White)
		p.copies = map[*assets.Texture]*textureCopy{}
	}
	list := p.renderer.List()
	screen.Fill(&list.Background) // a pointer, because boxing the colour would allocate
	for _, run := range list.Runs {
		source := p.white
		opts := ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true}
		if run.Texture != nil {
			source = p.upload(run.Texture)
			if source == nil {
				continue
			}
			if run.Texture.Smooth {
				opts.Filter = ebiten.FilterLinear
			}
		}
		screen.DrawTriangles32(p.convertVertices(run.Vertices), run.Indices, source, &opts)
	}
	p.frame++
	if p.frame%evictAfterFrames == 0 {
		p.evictUnused()
	}
}

// evictUnused frees the copies of the textures that have not been drawn lately.
func (p *painter) evictUnused() {
	for texture, copied := range p.copies {
		if p.frame-copied.lastDrawn > evictAfterFrames {
			copied.image.Deallocate()
			delete(p.copies, texture)
		}
	}
}

// convertVertices returns vertices in Ebitengine's form. The result is good until the next call.
func (p *painter) convertVertices(vertices []render.Vertex) []ebiten.Vertex {
	p.vertices = slices.Grow(p.vertices[:0], len(vertices))[:len(vertices)]
	out := p.vertices[:len(vertices)] // with its length known, the loop needs no bounds check
	for i := range vertices {
		from, to := &vertices[i], &out[i]
		to.DstX, to.DstY = from.X, from.Y
		to.SrcX, to.SrcY = from.U+border, from.V+border
		to.ColorR, to.ColorG, to.ColorB, to.ColorA = from.R, from.G, from.B, from.A
	}
	return out
}

// upload returns a texture's copy on the graphics card, after making or updating it if need be.
// It returns nil for a texture that the card cannot hold.
func (p *painter) upload(texture *assets.Texture) *ebiten.Image {
	size := texture.Pixels.Rect.Size()
	sizeWithBorder := size.Add(image.Pt(2*border, 2*border))
	copied := p.copies[texture]
	if copied == nil || copied.image.Bounds().Size() != sizeWithBorder {
		if err := checkTextureSize(size); err != nil {
			p.host.Report(err)
			return nil
		}
		copied = &textureCopy{
			image:   ebiten.NewImage(sizeWithBorder.X, sizeWithBorder.Y),
			version: texture.Version() - 1, // out of date, so that the pixels are written below
		}
		p.copies[texture] = copied
	}
	if copied.version != texture.Version() {
		copied.image.WritePixels(pixelsWithBorder(texture.Pixels))
		copied.version = texture.Version()
	}
	copied.lastDrawn = p.frame
	return copied.image
}

// checkTextureSize returns an error for a size that is too large for the graphics card.
func checkTextureSize(size image.Point) error {
	const ebitenginePadding = 1 // pixels that it adds to each image in its atlas
	limit := ebiten.MaxImageSize() - 2*border - ebitenginePadding
	if limit > 0 && max(size.X, size.Y) > limit {
		return fmt.Errorf("window: an image of %d by %d is not drawn: this graphics card takes at most %d a side", size.X, size.Y, limit)
	}
	return nil
}

// pixelsWithBorder returns an image's pixels, with its first and last rows and columns repeated once.
func pixelsWithBorder(src *image.RGBA) []byte {
	width, height := src.Rect.Dx(), src.Rect.Dy()
	totalBytes := bytesPerPixel * (width + 2*border) * (height + 2*border)
	if src.Rect.Empty() {
		return make([]byte, totalBytes)
	}
	out := make([]byte, 0, totalBytes)
	for y := -border; y < height+border; y++ {
		sourceY := min(max(y, 0), height-1)
		row := src.Pix[sourceY*src.Stride:][:bytesPerPixel*width]
		out = append(out, row[:bytesPerPixel]...)
		out = append(out, row...)
		out = append(out, row[len(row)-bytesPerPixel:]...)
	}
	return out
}
