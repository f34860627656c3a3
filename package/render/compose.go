package render

import (
	"cmp"
	"image"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// composer turns a frame into passes: each camera's view of the world, then what is fixed to the screen, with the masks,
// sheets and shaders of each. It keeps its slices from frame to frame.
type composer struct {
	renderer *Renderer
	flat     bool // for a [List]: it draws only on the screen, with alpha blending and no shaders
	frame    *drawnFrame

	passWriter
	cutter cutter
	placed []Vertex // of the item in hand, in its target's pixels
	flash  []Vertex // likewise, of its flash

	// The lists of items are in drawing order.
	sorter itemSorter
	world  [][]uint32 // by view, the items in the world
	fixed  []uint32
	held   [][]uint32 // by group, the shapes of a mask or the items on a sheet

	isDrawn  map[*assets.Texture]bool // for the image of each view that has one, whether the view has been drawn yet
	surfaces surfacePool
}

func newComposer(r *Renderer) composer {
	return composer{renderer: r, isDrawn: map[*assets.Texture]bool{}}
}

// place is where items are being drawn.
type place struct {
	target  *assets.Texture // nil for the screen
	pixels  image.Rectangle // the part of it that is drawn on
	isInset bool            // that is not all of it, so items must be cut to it
	matrix  matrix          // from the frame's vertices to the target's pixels
	scale   float64         // the target's pixels to one of the screen's
	view    *frameView      // nil for what is fixed to the screen
}

// placeOn returns all of a target that has an output's pixels, in the screen's coordinates.
func placeOn(target *assets.Texture, out output) place {
	return place{target: target, pixels: image.Rectangle{Max: out.size}, matrix: out.matrix(), scale: out.scale().Y}
}

// compose returns a frame's passes. They are good until the next call.
func (c *composer) compose(frame *drawnFrame, out output) *Picture {
	c.drawFrame(frame, out)
	if atlas := &c.renderer.atlas; c.switches > maxTextureSwitches && !atlas.inUse {
		atlas.inUse = true
		c.drawFrame(frame, out)
	}
	return c.finish(out.size)
}

func (c *composer) drawFrame(frame *drawnFrame, out output) {
	c.begin(frame, out.size)
	if !c.flat {
		c.drawTargets()
	}
	screen := placeOn(nil, out)
	whole := c.beginFiltered(screen, OnFrame, 0)
	c.clear(whole, c.renderer.Background)
	if small := outputOf(out.area); c.renderer.Resolution == HUDResolution && small != out {
		c.drawEnlargedWorld(whole, small)
	} else {
		c.drawWorld(whole, out)
	}
	c.drawItems(c.fixed, 0, &whole)
	if whole.target != nil {
		c.clear(screen, pack.Color{})
	}
	c.endFiltered(whole, screen, OnFrame, 0)
}

// begin starts on a frame, whose picture has some size.
func (c *composer) begin(frame *drawnFrame, size image.Point) {
	c.frame = frame
	clear(c.isDrawn)
	c.reset(&c.renderer.atlas, c.renderer.number)
	for i := range frame.views {
		if target := frame.views[i].target; target != nil {
			c.isDrawn[target] = c.flat // a list shows it blank
			size = image.Pt(max(size.X, target.Pixels.Rect.Dx()), max(size.Y, target.Pixels.Rect.Dy()))
		}
	}
	c.surfaces.reset(size)
	c.sortItems()
}

// sortItems puts each item that is drawn in its list, in order.
func (c *composer) sortItems() {
	f := c.frame
	c.world = emptyLists(c.world, len(f.views))
	c.fixed = c.fixed[:0]
	c.held = emptyLists(c.held, len(f.groups))
	c.sorter.sort(f)
	for _, entry := range c.sorter.sorted {
		it := &f.items[entry.item]
		switch state := f.state(it.state); {
		case it.invisible && state.sheet == 0:
		case state.heldBy != 0:
			c.held[state.heldBy-1] = append(c.held[state.heldBy-1], entry.item)
		case it.fixed():
			c.fixed = append(c.fixed, entry.item)
		default:
			views := f.viewsFor(state)
			for i := range views {
				list := &c.world[views[i].number-1]
				*list = append(*list, entry.item)
			}
		}
	}
}

// emptyLists returns a number of empty lists, in the memory of some old ones.
func emptyLists(old [][]uint32, count int) [][]uint32 {
	lists := slices.Grow(old[:0], count)[:count]
	for i := range lists {
		lists[i] = lists[i][:0]
	}
	return lists
}

// drawTargets draws the views that go into images. One cannot show its own image, or that of a later one.
func (c *composer) drawTargets() {
	for i := range c.frame.views {
		view := &c.frame.views[i]
		if view.target == nil {
			continue
		}
		out := outputOf(view.area)
		at := placeOn(view.target, out)
		c.clear(at, pack.Color{})
		c.drawView(view, at, out)
		c.isDrawn[view.target] = true
	}
}

// isPending reports whether a texture is the image of a view that has yet to be drawn, and so cannot be read.
func (c *composer) isPending(texture *assets.Texture) bool {
	drawn, isTarget := c.isDrawn[texture]
	return isTarget && !drawn
}

// drawWorld draws the views that are on the screen, over the background.
func (c *composer) drawWorld(screen place, out output) {
	world := c.beginFiltered(screen, OnCamera, 0)
	if world.target != screen.target {
		c.clear(world, c.renderer.Background)
	}
	for i := range c.frame.views {
		if view := &c.frame.views[i]; view.target == nil {
			c.drawView(view, world, out)
		}
	}
	c.endFiltered(world, screen, OnCamera, 0)
}

// drawEnlargedWorld draws the world with the game's own pixels, and enlarges it to fill the screen.
func (c *composer) drawEnlargedWorld(screen place, small output) {
	world := placeOn(c.surfaces.take(), small)
	c.clear(world, c.renderer.Background)
	c.drawWorld(world, small)
	shading := c.keepShading(Shading{Shader: c.renderer.shaders.enlarge, Source: world.pixels})
	shading.setBuiltIns(0, screen.scale, 0)
	c.drawSurface(world.target, world.pixels, screen.target, screen.pixels, material{shading: shading})
	c.surfaces.release(world.target)
}

// drawView draws one view, on a place that has the pixels of an output.
func (c *composer) drawView(view *frameView, on place, out output) {
	on.view = view
	if c.frame.inWorld {
		on.matrix.multiply(&on.matrix, &view.toScreen)
	}
	if view.isMain {
		c.drawItems(c.world[view.number-1], 0, &on)
		return
	}
	on.pixels = out.pixelsOf(view.area)
	on.isInset = true
	if on.pixels.Empty() {
		return
	}
	inner := on
	if view.Entity != 0 {
		inner = c.beginFiltered(on, OnCamera, view.Entity)
	}
	c.fill(inner, cmp.Or(view.Background, c.renderer.Background))
	c.drawItems(c.world[view.number-1], 0, &inner)
	c.endFiltered(inner, on, OnCamera, view.Entity)
}

// drawItems draws items that are in one group, or in none. Neighbours that are in a group inside that one are drawn together.
func (c *composer) drawItems(items []uint32, within groupID, on *place) {
	f := c.frame
	for len(items) > 0 {
		first := &f.items[items[0]]
		group := f.outermostGroup(first, within)
		if group == 0 || c.flat {
			c.drawItem(first, on)
			items = items[1:]
			continue
		}
		count := 1
		for count < len(items) && f.outermostGroup(&f.items[items[count]], within) == group {
			count++
		}
		c.drawGroup(group, items[:count], on)
		items = items[count:]
	}
}
