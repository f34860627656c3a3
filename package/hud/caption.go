package hud

import (
	"github.com/jengine-go/jengine/package/render"
)

// lettering is the package's [render.Lettering].
type lettering struct{ system *System }

func (l lettering) DrawCaption(c *render.Canvas, caption render.Caption) {
	box := caption.Box
	t := Text{Text: caption.Text, Font: caption.Font, Size: clampSize(caption.Size), Color: caption.Color}
	if caption.Wrap {
		t.Wrap = box.W
	}
	for t.Font == "" && t.Size > cellHeight && box.W > 0 && box.H > 0 {
		size, _ := l.system.Measure(t) // the built-in font is always there
		if size.X <= box.W && size.Y <= box.H {
			break
		}
		t.Size = max(t.Size-cellHeight, cellHeight)
	}
	_, err := l.system.draw(c, pointOf(box, caption.Align), &t, caption.Align)
	l.system.host.Report(err)
}
