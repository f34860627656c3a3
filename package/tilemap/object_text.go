package tilemap

import (
	"cmp"
	"path"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// textLook is how a text object is drawn. It is private to its [Object], and not a text or a style on the entity, so that
// it changes no recording's hashes.
type textLook struct {
	font   pack.Asset
	size   float64
	color  pack.Color
	align  render.Origin
	wrap   bool
	hidden bool // until the entity has a style, which then decides
}

// textLookOf returns nil for an object that is no text.
func textLookOf(l *Layer, o *tiled.Object) *textLook {
	style := o.TextStyle
	if style == nil {
		return nil
	}
	opacity := 1 - o.Transparency
	if l.Color != nil { // the editor fades a text with its layer, but does not tint it
		opacity *= float64(l.Color.A)
	}
	look := &textLook{
		size: style.Size, color: colorOf(style.Color).Fade(opacity), align: alignmentOf(style), wrap: style.Wrap, hidden: o.Hidden || l.Hidden,
	}
	font := cmp.Or(Properties(o.Properties).Text("font"), l.Properties.Text("font"))
	if extension := strings.ToLower(path.Ext(font)); extension == ".ttf" || extension == ".otf" { // any other is the game's own business
		look.font = pack.Asset(font)
	}
	return look
}

func alignmentOf(style *tiled.TextStyle) render.Origin {
	row := [...]render.Origin{render.TopLeft, render.Top, render.TopRight}
	switch style.VAlign {
	case "center":
		row = [...]render.Origin{render.Left, render.Center, render.Right}
	case "bottom":
		row = [...]render.Origin{render.BottomLeft, render.Bottom, render.BottomRight}
	}
	switch style.HAlign {
	case "center":
		return row[1]
	case "right":
		return row[2]
	}
	return row[0]
}

// drawTexts draws the text objects, if the engine has a package that can.
func (s *System) drawTexts() {
	lettering := pack.Get[render.Lettering](s.host)
	if lettering == nil {
		return
	}
	for e, row := range s.objectQuery.All() {
		object, look := row.A, row.A.look
		if look == nil || s.isHidden(e, object) {
			continue
		}
		canvas, shown := s.renderer.CanvasOf(e, false)
		if !shown {
			continue
		}
		box := render.Center.Place(object.Size)
		s.scratchCanvas = canvas // a local one would escape to the heap
		lettering.DrawCaption(&s.scratchCanvas, render.Caption{
			Text: object.Text, Box: box, Font: look.font, Size: look.size, Color: look.color, Align: look.align, Wrap: look.wrap,
		})
		canvas.Target(box)
	}
}

// isHidden reports whether an object's entity is hidden itself, whatever its parents are.
func (s *System) isHidden(e ecs.Entity, object *Object) bool {
	if style := ecs.Get[render.Style](s.host.World(), e); style != nil {
		return style.Hidden
	}
	return object.look != nil && object.look.hidden
}
