package render

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// These methods change how a canvas draws from then on. To go back, keep a copy of the canvas.

// currentState returns a copy of the canvas's state, to be changed and given to setState.
func (c *Canvas) currentState() drawState { return *c.renderer.state(c.state) }

func (c *Canvas) setState(state *drawState) { c.state = c.renderer.addState(state) }

// SetBlend sets how what is drawn next is put on what is there. It overwrites Additive.
func (c *Canvas) SetBlend(blend Blend) {
	c.Additive = blend == BlendAdd
	state := c.currentState()
	state.blend = blend.beyondAlpha()
	c.setState(&state)
}

// beyondAlpha returns the blend, or nothing if a vertex's colour can say it.
func (b Blend) beyondAlpha() Blend {
	switch b {
	case BlendMultiply, BlendScreen, BlendErase, BlendKeep:
		return b
	default:
		return ""
	}
}

// SetFlash turns what is drawn next toward a colour, by as much as that colour's alpha. Its shape stays.
func (c *Canvas) SetFlash(color pack.Color) {
	state := c.currentState()
	state.flash = color
	c.setState(&state)
}

// SetLayer puts what is drawn next on a layer, which a camera may or may not see: see [Layers].
func (c *Canvas) SetLayer(name string) {
	state := c.currentState()
	state.layer = name
	c.setState(&state)
}

// Layer returns the name of the layer that the canvas draws on, which is empty for the default one.
func (c *Canvas) Layer() string { return c.renderer.state(c.state).layer }

// Inherit gives the canvas the layer, blend, flash, Y sorting, clips, masks and shaders of an entity, in place of its own. Its
// space, Z and opacity stay, and so does who gets its clicks. It suits what an entity leaves in the world, such as particles.
func (c *Canvas) Inherit(e ecs.Entity) {
	r := c.renderer
	style := r.inheritedStyle(e)
	c.state = 0
	c.applyLook(&style)
	if style.YSort {
		c.sortAtY(r.standingY(e))
	}
	if r.hasScopes() {
		scopes := r.scopesOf(e, c.fixed)
		scopes.own.parallax = pack.Vec{} // which moves only the entity's own space
		c.enterScopes(scopes)
	}
}

// SetEffect draws what comes next through a shader. The effect's On and Order are not used, and its uniforms are read
// when the frame is shown. A shader that cannot be read is reported, and left out.
func (c *Canvas) SetEffect(effect *Effect) {
	state := c.currentState()
	state.shading, state.group = c.renderer.shadeWith(c.entity, effect, false, state.group)
	c.setState(&state)
}

// SortAt has what is drawn next sorted by Y, as if it stood at a point: it covers what has the same Z and stands higher up.
func (c *Canvas) SortAt(at pack.Vec) {
	x, y := c.matrix.apply(at.X, at.Y)
	if c.inScreenSpace && !c.fixed && !c.renderer.inWorld {
		c.sortAtY(c.renderer.View.ToWorld(pack.V(float64(x), float64(y))).Y)
		return
	}
	c.sortAtY(float64(y))
}

// sortAtY is SortAt for a Y in the world, or on the screen for a canvas that is fixed.
func (c *Canvas) sortAtY(y float64) {
	const stepsPerPixel = 64 // coarse enough that the view's rounding cannot break a tie
	if !c.ySorted {
		c.tie = c.order
	}
	c.ySorted = true
	c.order = yOrder(math.Round(y * stepsPerPixel))
}

// YSorted reports whether the canvas is sorted by Y, through its entity's style or [Canvas.SortAt].
func (c *Canvas) YSorted() bool { return c.ySorted }

// Clip cuts off what is drawn next outside a rectangle, as well as outside any clip that the canvas has already.
// What is cut off takes no clicks.
func (c *Canvas) Clip(area pack.Rect) {
	state := c.currentState()
	state.clip = c.addClip(area, state.clip)
	c.setState(&state)
}

// addClip adds a clip in the canvas's space, inside another.
func (c *Canvas) addClip(area pack.Rect, parent clipID) clipID {
	r := c.renderer
	box := c.beginMesh()
	for _, corner := range cornersOf(area) {
		c.addVertex(corner, pack.Color{})
	}
	box.vertexCount = verticesPerQuad
	c.addMarker(box)
	r.clips = append(r.clips, clip{item: len(r.items) - 1, parent: parent})
	return clipID(len(r.clips))
}

// addMarker queues an item that is neither drawn nor clicked.
func (c *Canvas) addMarker(marker item) {
	marker.entity = 0
	marker.invisible = true
	c.renderer.items = append(c.renderer.items, marker)
}

// cornersOf returns a rectangle's corners, clockwise from the top left.
func cornersOf(area pack.Rect) [verticesPerQuad]pack.Vec {
	low, high := area.Min(), area.Max()
	return [...]pack.Vec{low, pack.V(high.X, low.Y), high, pack.V(low.X, high.Y)}
}

// Mask hides what is drawn next, except where something is drawn on the canvas that it returns. With invert, it is hidden
// only there. The mask itself is not seen, and where it is partly clear, so is what it masks.
func (c *Canvas) Mask(invert bool) (mask Canvas) {
	state := c.currentState()
	masked := c.renderer.addMask(invert, state.group)
	mask = *c
	mask.hold(masked)
	state.group = c.renderer.enterGroup(masked, c.entity)
	c.setState(&state)
	return mask
}

func (f *frameStates) addMask(invert bool, parent groupID) groupID {
	blend := BlendKeep
	if invert {
		blend = BlendErase
	}
	return f.addGroup(group{kind: maskedGroup, parent: parent, blend: blend})
}

// hold takes what is drawn next out of the picture, and gives it to a mask or a sheet.
func (c *Canvas) hold(by groupID) {
	state := c.currentState()
	state.heldBy = by
	state.group = 0 // the groups around the holder apply to its result
	state.blend = ""
	c.Additive = false
	c.setState(&state)
}

// Sheet returns a canvas on an offscreen surface of one colour, which covers each camera's view and is blended in whole.
// That happens at c's Z, and on its layer. Lighting is a dark sheet that lights add to, and that multiplies.
// Nothing on a sheet takes clicks. [Renderer.List] leaves sheets out.
func (c *Canvas) Sheet(background pack.Color, blend Blend) (sheet Canvas) {
	id := c.renderer.addGroup(group{kind: sheetGroup, blend: blend, background: background})
	state := c.currentState()
	state.sheet = id
	marker := c.beginMesh()
	marker.state = c.renderer.addState(&state)
	c.addMarker(marker)
	sheet = *c
	sheet.hold(id)
	return sheet
}

// Density returns how many pixels of the picture one pixel of the screen takes on this canvas. It is 1 unless the canvas
// is drawn at the window's [Resolution]. It depends on the window, so the game's rules must not.
func (c *Canvas) Density() float64 {
	if !c.isAtWindowResolution() {
		return 1
	}
	return c.renderer.output().scale().Y
}

func (c *Canvas) isAtWindowResolution() bool {
	r := c.renderer
	return !r.painting && (r.Resolution == WindowResolution || r.Resolution == HUDResolution && c.fixed)
}
