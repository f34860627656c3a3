package hud

import (
	"cmp"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// words is a string argument that also takes a number, as a score is.
type words string

func (w *words) UnmarshalData(data any) error {
	switch v := data.(type) {
	case string:
		*w = words(v)
	case float64:
		*w = words(strconv.FormatFloat(v, 'f', -1, 64))
	default:
		return plaindata.Mismatch("a string or a number", data)
	}
	return nil
}

type textOptions struct {
	Font          pack.Asset
	Size          float64
	Color, Shadow pack.Color
	Wrap, Spacing float64
	Origin        render.Origin `doc:"The point of the text that is at x, y. The default is top_left."`
	Z             float64
	World         bool
}

func (o textOptions) text(w words) Text {
	return Text{Text: string(w), Font: o.Font, Size: o.Size, Color: o.Color, Shadow: o.Shadow, Wrap: o.Wrap, Spacing: o.Spacing}.withDefaults()
}

func (s *System) registerCommands() {
	p := s.host.Commands().Namespace("Hud", "hud_")
	script.Command2(p, "set_text(e, text)", "Changes the words of an entity's text.", func(e ecs.Entity, w words) error {
		s.SetText(e, string(w))
		_, err := pack.Need[Text](s.host, e)
		return err
	})
	script.Command4(p, "text(text, x, y, options?)", "Draws text, for this frame.", func(w words, x, y float64, o textOptions) error {
		c := s.renderer.Screen(o.Z)
		if o.World {
			c = s.renderer.World(o.Z)
		}
		_, err := s.draw(&c, pack.V(x, y), new(o.text(w)), cmp.Or(o.Origin, render.TopLeft))
		return err
	})
	script.Query2(p, "measure(text, options?)", "The size that text would be drawn at.",
		func(w words, o textOptions) (pack.Vec, error) { return s.Measure(o.text(w)) })
}
