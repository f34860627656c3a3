package render

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// maxRepeats bounds the copies that Repeat draws, for a tiny image or a view zoomed far out.
const maxRepeats = 1 << 16

// Repeat draws copies of a quad, edge to edge, across the screen, down it, or both. It leaves out the quad
// itself, and draws at most 65,536 copies for each camera.
func (c *Canvas) Repeat(q Quad, across, down bool) {
	for one := range c.PerCamera() {
		one.repeat(q.Area, across, down, func(area pack.Rect) {
			copied := q
			copied.Area = area
			one.Quad(copied)
		})
	}
}

// RepeatSprite draws copies of an entity's sprite across the screen, down it, or both, as package parallax does. It is
// [Canvas.Repeat] with the sprite's palette, and all else that changes how it looks.
func (r *Renderer) RepeatSprite(e ecs.Entity, across, down bool) {
	sprite := ecs.Get[Sprite](r.host.World(), e)
	canvas, shown := r.CanvasOf(e, false)
	if sprite == nil || !shown || sprite.Color.A == 0 {
		return
	}
	img := r.imageToDraw(e, &sprite.cache, sprite.Image, sprite.Frame)
	if img == nil {
		return
	}
	changed := r.looks.changesSprite(e)
	for one := range canvas.PerCamera() {
		one.repeat(flipped(r.spriteArea(sprite, img), sprite.FlipX, sprite.FlipY), across, down, func(area pack.Rect) {
			if changed {
				r.drawChangedSprite(&one, img, area, sprite.Color)
			} else {
				one.addQuad(img, area, sprite.Color)
			}
		})
	}
}

// repeat calls draw with each copy of an area that one camera needs.
func (c *Canvas) repeat(original pack.Rect, across, down bool, draw func(area pack.Rect)) {
	visible := c.Visible()
	area := original
	left, columns := repeatRange(across, original.X, original.W, visible.X, visible.W)
	top, rows := repeatRange(down, original.Y, original.H, visible.Y, visible.H)
	for row := range min(rows, maxRepeats/columns) {
		for column := range columns {
			x, y := left+float64(column), top+float64(row)
			if x == 0 && y == 0 { // the quad itself
				continue
			}
			area.X = original.X + float64(x*math.Abs(original.W))
			area.Y = original.Y + float64(y*math.Abs(original.H))
			draw(area)
		}
	}
}

// repeatRange returns the copies of a quad that cover what is visible along one axis: the number of the first, where
// the quad itself is 0, and how many there are.
func repeatRange(repeat bool, start, size, visibleStart, visibleSize float64) (first float64, count int) {
	size = math.Abs(size)
	usable := size > 0 && !math.IsInf(size, 0)
	if !repeat || !usable {
		return 0, 1
	}
	// One more for the copies that are only partly in view, and one for a quad that is flipped, and so reaches back
	// from its corner.
	const spares = 2
	return math.Floor((visibleStart - start) / size), int(min(math.Ceil(visibleSize/size)+spares, maxRepeats))
}
