package text

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Label draws a text, on the screen or in the world. A click on its box is a click on its entity.
type Label struct {
	Text string         `doc:"Shown as it is, unless there is a key."`
	Key  string         `doc:"Of a translation, which is shown in place of the text."`
	Args map[string]any `doc:"Strings and numbers for each {name} in the translation, or in the text. They are never read as markup."`
	Style
	Paint
	Anchor render.Origin `doc:"The point of the parent panel, or of the screen, that the position counts from."`
	Origin render.Origin `doc:"The point of the text that is at the position. It defaults to the anchor, or else the centre."`
	World  bool          `doc:"Placed in the world instead of on the screen."`

	Speed    float64 `doc:"Graphemes a second, for a typewriter, which starts again when the text or key changes. 0 shows it all."`
	RealTime bool    `doc:"Types in a pause too, and whatever the time scale."`

	typing typewriter
}

// AddTo makes the component a [pack.Part].
func (l Label) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, l) }

func (s *System) registerLabel() {
	h := s.host
	check := func(_ ecs.Entity, l *Label) error { return s.checkLabel(l) }
	s.labels = pack.Register(h, pack.Component[Label]{
		Key: "label", Doc: "Draws shaped text, in any script.", Default: Label{Paint: Paint{Color: pack.RGB(0xffffff)}},
		OnAdd: check, CheckChange: check,
	})
	transforms := transform.From(h)
	s.labels.OnAdd(func(e ecs.Entity) { // as it arrives, so that things of equal Z are stacked as they were written
		if transforms.Of(e) == nil {
			transform.At(0, 0).AddTo(h, e)
		}
	})
	painter := labelPainter{system: s, transforms: transforms, hud: hud.From(h)}
	labels := ecs.NewQuery1[Label](h.World())
	h.System("labels", pack.PhaseRender, 0, func(float64) {
		for e, row := range labels.All() {
			painter.draw(e, row.A)
		}
	})
	pack.FrameStart.On(h, s.typist(labels, true))
	h.System("typewriters", pack.PhaseAnimation, 0, s.typist(labels, false))
}

func (s *System) checkLabel(l *Label) error {
	content := ""
	if l.Key == "" { // a bad translation is its file's fault, and is reported as it is drawn
		content = s.contentOf(l)
	}
	_, err := s.Layout(content, &l.Style)
	return errors.Join(err, checkArgs(l.Args), l.Paint.check(), plaindata.NotNegative("speed", l.Speed))
}

func (p *Paint) check() error { return checkRange("outline_width", p.OutlineWidth, maxOutlineWidth) }

// contentOf returns what a label says in the current language.
func (s *System) contentOf(l *Label) string {
	switch {
	case l.Key != "":
		return s.translate(l.Key, l.Args, l.Markup)
	case len(l.Args) > 0:
		return s.filler.fill(l.Text, l.Args, l.Markup, readsRightToLeft(l.Text, l.Direction))
	default:
		return l.Text
	}
}

// LayoutOf returns the layout of an entity's label, as it would be drawn now.
func (s *System) LayoutOf(e ecs.Entity) (*Layout, error) {
	l, err := pack.Need[Label](s.host, e)
	if err != nil {
		return nil, err
	}
	return s.Layout(s.contentOf(l), &l.Style)
}

// labelPainter draws labels.
type labelPainter struct {
	system     *System
	transforms *transform.System
	hud        *hud.System // may be nil
}

func (p *labelPainter) draw(e ecs.Entity, l *Label) {
	s := p.system
	canvas, shown := s.renderer.CanvasOf(e, !l.World)
	if !shown {
		return
	}
	content := s.contentOf(l)
	if content == "" {
		return
	}
	layout, err := s.Layout(content, &l.Style)
	if err != nil {
		s.host.Report(fmt.Errorf("%s: label: %w", s.host.Describe(e), err))
		return
	}
	placed := p.transforms.World(e)
	zoom := max(math.Abs(placed.Scale.X), math.Abs(placed.Scale.Y))
	var shift, at pack.Vec
	if !l.World {
		shift, at = p.anchor(e, l.Anchor)
	}
	if canvas.Fixed() {
		canvas.Shift(shift.Add(toWholePixel(placed.Drawn().Add(shift), canvas.Density())))
	} else {
		zoom *= s.renderer.View.Zoom
	}
	box := cmp.Or(l.Origin, l.Anchor).Place(layout.Size())
	box.X += at.X
	box.Y += at.Y
	paint := l.Paint
	paint.HideLast = max(paint.HideLast, l.untyped(layout))
	s.draw(&canvas, layout, box.Min(), &paint, canvas.Density()*sharpnessFor(zoom))
	canvas.Target(box)
}

// anchor returns how far to shift the canvas, and the point of it to draw at.
func (p *labelPainter) anchor(e ecs.Entity, anchor render.Origin) (shift, at pack.Vec) {
	if p.hud != nil {
		return p.hud.Anchor(e, anchor)
	}
	if anchor != "" {
		screen := p.system.renderer.ScreenArea()
		shift = screen.Min().Add(anchor.Fraction().Mul(screen.Size()))
	}
	return shift, at
}

// toWholePixel returns the way from a point of the screen to the nearest whole pixel of the picture, where letters are sharp.
func toWholePixel(at pack.Vec, density float64) pack.Vec {
	return pack.V(math.Round(at.X*density)/density, math.Round(at.Y*density)/density).Sub(at)
}

// sharpnessFor returns how much larger to draw glyphs that will be shown at some zoom. It goes in steps of half a
// doubling, so that a camera that is zooming does not draw each glyph anew in every frame.
func sharpnessFor(zoom float64) float64 {
	const least, most = 1.0 / 8, 16
	if !(zoom > least) {
		return least
	}
	zoom = min(zoom, most)
	if zoom == math.Round(zoom) { // as pixel art is shown
		return zoom
	}
	return portable.Exp2(math.Round(2*portable.Log2(zoom)) / 2)
}

// SetText changes the words of an entity's label, in place of any key and arguments. On an error nothing changes.
func (s *System) SetText(e ecs.Entity, text string) error { return s.setWords(e, text, "", nil) }

// SetKey has an entity's label show a translation, with a copy of some arguments. On an error nothing changes.
func (s *System) SetKey(e ecs.Entity, key string, args map[string]any) error {
	return s.setWords(e, "", key, maps.Clone(args))
}

func (s *System) setWords(e ecs.Entity, text, key string, args map[string]any) error {
	l, err := pack.Need[Label](s.host, e)
	if err != nil {
		return err
	}
	changed := *l
	changed.Text, changed.Key, changed.Args = text, key, args
	if err := s.checkLabel(&changed); err != nil {
		return err
	}
	*l = changed
	return nil
}
