package render

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/jengine-go/jengine/package/assets"
)

const (
	// maxSharedSide is the size in pixels of the largest texture that is copied onto a page.
	maxSharedSide = 256
	// The sides of pages. They leave room for a backend's border within a power of two. Most games need only the first.
	firstPageSide, laterPageSide = 1021, 2045
	maxPages                     = 4
	// sharedBorder is the width of the copy of its own edge that surrounds a texture on a page.
	sharedBorder = 1
	// whiteSide is the size of the white square in each page's corner, with which plain shapes join a batch.
	whiteSide = 3
	// shelfStep is what the heights of shelves are a multiple of.
	shelfStep = 8
	// maxRecopies is how many times a texture may change before it is taken to keep changing, and is left alone.
	maxRecopies = 8
	// staleFrames is how long a full atlas waits before it starts afresh, to be rid of textures that are no longer drawn.
	staleFrames = 600
)

// atlas copies small textures onto shared pages, so that neighbours with different images are drawn in one batch.
type atlas struct {
	inUse     bool
	pages     []*atlasPage
	copies    map[*assets.Texture]*sharedCopy
	startedAt int // the frame of its first copy
}

// atlasPage is a shared texture, which is filled in shelves from the top.
type atlasPage struct {
	texture *assets.Texture
	shelves []image.Rectangle // what is still free of each
	bottom  int               // of the lowest shelf
}

// sharedCopy is where a texture is on a page.
type sharedCopy struct {
	page     *assets.Texture // nil if it is on none
	area     image.Rectangle // without its border
	version  int
	recopies int
}

// share returns the texture to draw some vertices with, and moves them onto it. last is the one that was drawn just before.
func (a *atlas) share(texture *assets.Texture, vertices []Vertex, last *assets.Texture, frame int) *assets.Texture {
	if texture == nil {
		return a.shareWhite(vertices, last)
	}
	bounds := texture.Pixels.Rect
	if max(bounds.Dx(), bounds.Dy()) > maxSharedSide || bounds.Empty() || !texelExtentOf(vertices).isInside(bounds) {
		return texture
	}
	copied := a.copyOf(texture, frame)
	if copied.page == nil {
		return texture
	}
	u, v := float32(copied.area.Min.X), float32(copied.area.Min.Y)
	for i := range vertices {
		vertices[i].U += u
		vertices[i].V += v
	}
	return copied.page
}

// shareWhite moves plain vertices onto the white of the page that is being drawn with, if one is.
func (a *atlas) shareWhite(vertices []Vertex, last *assets.Texture) *assets.Texture {
	if !slices.ContainsFunc(a.pages, func(page *atlasPage) bool { return page.texture == last }) {
		return nil
	}
	for i := range vertices {
		vertices[i].U, vertices[i].V = whiteSide/2.0, whiteSide/2.0
	}
	return last
}

// copyOf returns a texture's copy, after making or updating it if need be.
func (a *atlas) copyOf(texture *assets.Texture, frame int) *sharedCopy {
	copied := a.copies[texture]
	switch {
	case copied == nil:
		copied = a.add(texture, frame)
	case copied.page == nil:
		return copied
	case copied.page.Smooth != texture.Smooth || copied.area.Size() != texture.Pixels.Rect.Size():
		copied = a.add(texture, frame)
	case copied.version == texture.Version():
		return copied
	case copied.recopies == maxRecopies:
		copied.page = nil
	default:
		copied.recopies++
	}
	if copied.page != nil {
		copyWithBorder(copied.page, copied.area, texture.Pixels)
		copied.version = texture.Version()
	}
	return copied
}

// add finds a place for a texture. If there is none, the texture is drawn by itself until the atlas starts afresh.
func (a *atlas) add(texture *assets.Texture, frame int) *sharedCopy {
	copied := a.reserve(texture)
	if copied.page == nil && frame-a.startedAt > staleFrames {
		*a = atlas{inUse: true} // with new pages, since draws that are already written read the old ones
		copied = a.reserve(texture)
	}
	if a.copies == nil {
		a.copies = map[*assets.Texture]*sharedCopy{}
		a.startedAt = frame
	}
	a.copies[texture] = copied
	return copied
}

func (a *atlas) reserve(texture *assets.Texture) *sharedCopy {
	size := texture.Pixels.Rect.Inset(-sharedBorder).Size()
	for i := range maxPages {
		if i == len(a.pages) {
			a.addPage(texture.Smooth)
		}
		page := a.pages[i]
		if page.texture.Smooth != texture.Smooth {
			continue
		}
		if area, ok := page.reserve(size); ok {
			return &sharedCopy{page: page.texture, area: area.Inset(sharedBorder)}
		}
	}
	return &sharedCopy{}
}

func (a *atlas) addPage(smooth bool) {
	side := firstPageSide
	if slices.ContainsFunc(a.pages, func(page *atlasPage) bool { return page.texture.Smooth == smooth }) {
		side = laterPageSide
	}
	page := &atlasPage{texture: &assets.Texture{Pixels: image.NewRGBA(image.Rect(0, 0, side, side)), Smooth: smooth}}
	white, _ := page.reserve(image.Pt(whiteSide, whiteSide))
	draw.Draw(page.texture.Pixels, white, image.NewUniform(color.White), image.Point{}, draw.Src)
	a.pages = append(a.pages, page)
}

// reserve finds room on a shelf of the right height, and opens one if there is none.
func (p *atlasPage) reserve(size image.Point) (area image.Rectangle, ok bool) {
	height := (size.Y + shelfStep - 1) / shelfStep * shelfStep
	index := slices.IndexFunc(p.shelves, func(free image.Rectangle) bool { return free.Dy() == height && free.Dx() >= size.X })
	if index < 0 {
		bounds := p.texture.Pixels.Rect
		if p.bottom+height > bounds.Dy() {
			return image.Rectangle{}, false
		}
		index = len(p.shelves)
		p.shelves = append(p.shelves, image.Rect(0, p.bottom, bounds.Dx(), p.bottom+height))
		p.bottom += height
	}
	free := &p.shelves[index]
	area = image.Rectangle{Min: free.Min, Max: free.Min.Add(size)}
	free.Min.X += size.X
	return area, true
}

// copyWithBorder copies pixels to an area of a page, and repeats their edges around it.
func copyWithBorder(page *assets.Texture, area image.Rectangle, pixels *image.RGBA) {
	outer := area.Inset(-sharedBorder)
	for y := outer.Min.Y; y < outer.Max.Y; y++ {
		sourceY := min(max(y-area.Min.Y, 0), area.Dy()-1)
		from := pixels.Pix[sourceY*pixels.Stride:][:bytesPerPixel*area.Dx()]
		to := page.Pixels.Pix[page.Pixels.PixOffset(outer.Min.X, y):][:bytesPerPixel*outer.Dx()]
		copy(to, from[:bytesPerPixel])
		copy(to[bytesPerPixel:], from)
		copy(to[len(to)-bytesPerPixel:], from[len(from)-bytesPerPixel:])
	}
	page.ChangedIn(outer)
}
