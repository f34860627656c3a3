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

// textArg is a string argument that also takes a number, such as a score.
type textArg string

func (a *textArg) UnmarshalData(data any) error {
	switch v := data.(type) {
	case string:
		*a = textArg(v)
	case float64:
		*a = textArg(strconv.FormatFloat(v, 'f', -1, 64))
	default:
		return plaindata.Mismatch("a string or a number", data)
	}
	return nil
}

// textOptions is the table that a script gives to Hud.text and Hud.measure.
type textOptions struct {
	Font          pack.Asset
	Size          float64
	Color         *pack.Color
	Shadow        pack.Color
	Wrap, Spacing float64
	Origin        render.Origin `doc:"The point of the text that is at x, y. The default is top_left."`
	render.DrawOptions
}

// toText joins the options with the words to draw, and fills in the defaults.
func (o textOptions) toText(words textArg) Text {
	t := Text{Text: string(words), Font: o.Font, Size: o.Size, Shadow: o.Shadow, Wrap: o.Wrap, Spacing: o.Spacing}
	t = t.withDefaults()
	if o.Color != nil {
		t.Color = *o.Color
	}
	return t
}

func (s *System) registerCommands() {
	p := s.host.Commands().Namespace("Hud", "hud_")
	script.Command2(p, "set_text(e, text)", "Changes the words of an entity's text.", func(e ecs.Entity, words textArg) error {
		s.SetText(e, string(words))
		_, err := pack.Need[Text](s.host, e)
		return err
	})
	script.Command4(p, "text(text, x, y, options?)", "Draws text, for this frame.", func(words textArg, x, y float64, o textOptions) error {
		t := o.toText(words)
		var textErr error
		err := s.renderer.DrawWith(&o.DrawOptions, func(c render.Canvas) {
			_, textErr = s.draw(&c, pack.V(x, y), &t, cmp.Or(o.Origin, render.TopLeft))
		})
		return cmp.Or(err, textErr)
	})
	script.Query2(p, "measure(text, options?)", "The size that text would be drawn at.",
		func(words textArg, o textOptions) (pack.Vec, error) { return s.Measure(o.toText(words)) })
}
