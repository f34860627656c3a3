package text

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// words is a string argument that also takes a number, such as a score.
type words string

func (w *words) UnmarshalData(data any) error {
	switch data.(type) {
	case string, float64:
		*w = words(appendValue(nil, data))
		return nil
	default:
		return plaindata.Mismatch("a string or a number", data)
	}
}

// textOptions is the table that a script gives with a text. Every call takes all of it, so that one table serves to
// measure a text and to draw it.
type textOptions struct {
	Style
	Paint
	Origin render.Origin `doc:"The point of the text that is at x, y. The default is top_left."`
	render.DrawOptions
}

func (s *System) registerCommands() {
	group := s.host.Commands().Namespace("Text", "text_")
	script.Command4(group, "draw(text, x, y, options?)", "Draws shaped text, for this frame.", s.drawForScript)
	s.registerLayoutQueries(group)
	s.registerLabelCommands(group)
	s.registerLanguageCommands(group)
}

func (s *System) drawForScript(text words, x, y float64, o textOptions) error {
	layout, err := s.Layout(string(text), &o.Style)
	if err := errors.Join(err, o.Paint.check()); err != nil {
		return err
	}
	box := cmp.Or(o.Origin, render.TopLeft).Place(layout.Size())
	return s.renderer.DrawWith(&o.DrawOptions, func(c render.Canvas) {
		density := c.Density()
		if o.World && o.Target == "" {
			density *= sharpnessFor(s.renderer.View.Zoom)
		}
		s.draw(&c, layout, box.Min().Add(pack.V(x, y)), &o.Paint, density)
	})
}

// ask returns the handler of a query that lays a text out, and reads one thing from that.
func ask[T any](s *System, read func(*Layout) T) func(words, textOptions) (T, error) {
	return func(text words, o textOptions) (answer T, err error) {
		layout, err := s.Layout(string(text), &o.Style)
		if err != nil {
			return answer, err
		}
		return read(layout), nil
	}
}

func (s *System) registerLayoutQueries(group *script.Group) {
	script.Query2(group, "measure(text, options?)", "The size that a text would be drawn at.", ask(s, (*Layout).Size))
	script.Query2(group, "lines(text, options?)", "The lines that a text breaks into, in reading order.", ask(s, (*Layout).Lines))
	script.Query2(group, "graphemes(text, options?)", "How many steps a typewriter takes to show a text.", ask(s, (*Layout).Graphemes))
	script.Query2(group, "missing(text, options?)", "The characters of a text that no font has, as one string.",
		ask(s, func(l *Layout) string { return string(l.missing) }))
	script.Query3(group, "caret(text, index, options?)", "The box of a caret that has some bytes of a text's UTF-8 before it.",
		func(text words, index int, o textOptions) (pack.Rect, error) {
			return ask(s, func(l *Layout) pack.Rect { return l.Caret(index) })(text, o)
		})
	script.Query4(group, "index_at(text, x, y, options?)", "How many bytes come before the caret nearest to a point, from the top left.",
		func(text words, x, y float64, o textOptions) (int, error) {
			return ask(s, func(l *Layout) int { return l.IndexAt(pack.V(x, y)) })(text, o)
		})
	script.Query4(group, "selection(text, from, to, options?)", "The boxes that cover a text between two counts of bytes.",
		func(text words, from, to int, o textOptions) ([]pack.Rect, error) {
			return ask(s, func(l *Layout) []pack.Rect { return l.AppendSelection([]pack.Rect{}, from, to) })(text, o)
		})
	script.Query1(group, "escape(text)", "Markup that shows a text as it is. Use it on all that a player has written.",
		func(text words) (string, error) { return Escape(string(text)), nil })
}

func (s *System) registerLabelCommands(group *script.Group) {
	withLabel := func(do func(ecs.Entity)) func(ecs.Entity) error {
		return func(e ecs.Entity) error {
			do(e)
			_, err := pack.Need[Label](s.host, e)
			return err
		}
	}
	script.Command2(group, "set_text(e, text)", "Changes the words of an entity's label, in place of any key.",
		func(e ecs.Entity, text words) error { return s.SetText(e, string(text)) })
	script.Command3(group, "set_key(e, key, args?)", "Has an entity's label show a translation.", s.SetKey)
	script.Query1(group, "size(e)", "The size of an entity's label.", func(e ecs.Entity) (pack.Vec, error) {
		layout, err := s.LayoutOf(e)
		if err != nil {
			return pack.Vec{}, err
		}
		return layout.Size(), nil
	})
	script.Query1(group, "typing(e)", "Whether a label's typewriter has more to show.",
		func(e ecs.Entity) (bool, error) { return s.Typing(e), nil })
	script.Command1(group, "skip(e)", "Shows the rest of a label that is being typed.", withLabel(s.Skip))
	script.Command1(group, "retype(e)", "Starts a label's typewriter again.", withLabel(s.Retype))
	script.Command2(group, "on_typed(e, fn)", "Calls fn(e) whenever a label's typewriter finishes.", func(e ecs.Entity, fn script.Func) error {
		if _, err := pack.Need[Label](s.host, e); err != nil {
			return err
		}
		owner, call := s.host.Callback(fn)
		Typed.OnEntity(owner, e, func(e ecs.Entity) { call(e) })
		return nil
	})
}

func (s *System) registerLanguageCommands(group *script.Group) {
	checked := func(do func(string, map[string]any) string) func(string, map[string]any) (string, error) {
		return func(text string, args map[string]any) (string, error) {
			if err := checkArgs(args); err != nil {
				return "", err
			}
			filled := do(text, args)
			if len(filled) > maxBytes { // it may have been cut short
				return "", fmt.Errorf("the result is longer than the limit of %d bytes", maxBytes)
			}
			return filled, nil
		}
	}
	script.Query2(group, "translate(key, args?)", "The plain text for a key, with each {name} filled. args.count picks a plural.",
		checked(s.Translate))
	script.Query2(group, "translate_markup(key, args?)", "The markup for a key, with its arguments escaped.", checked(s.TranslateMarkup))
	script.Query2(group, "format(text, args)", "A plain text with each {name} filled.", checked(s.Format))
	script.Query2(group, "format_markup(text, args)", "Markup with each {name} filled by an escaped argument.", checked(s.FormatMarkup))
	script.Query1(group, "has_key(key)", "Whether a key has a text, in this language or the source language.",
		func(key string) (bool, error) { return s.HasKey(key), nil })
	script.Query0(group, "language()", "The current language's tag.", func() (string, error) { return s.Language(), nil })
	script.Query0(group, "languages()", "The tags of the languages that have translations.",
		func() ([]string, error) { return s.Languages(), nil })
	script.Query0(group, "right_to_left()", "Whether the current language is written from right to left.",
		func() (bool, error) { return s.RightToLeft(), nil })
	script.Command1(group, "set_language(tag)", "Changes the language, as in \"fr\" or \"pt-BR\", for every scene.", s.SetLanguage)
	script.Command1(group, "on_language(fn)", "Calls fn(tag) whenever the language is changed.", func(fn script.Func) error {
		owner, call := s.host.Callback(fn)
		LanguageChanged.On(owner, func(tag string) { call(tag) })
		return nil
	})
}
