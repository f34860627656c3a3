package ui_test

import (
	"bytes"
	"image"
	"image/color"
	"strings"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

// pictureOf draws some widgets, with translations, an action "fire" on Space, and an image "faces" whose frame "dot" is also an image.
// It first presses the widget with a label, if one is given.
func pictureOf(t *testing.T, translations, pressed string, parts ...pack.Part) []byte {
	t.Helper()
	g := start(t)
	if err := text.From(g.Host).AddTranslations("en", []byte(translations)); err != nil {
		t.Fatal(err)
	}
	if err := input.From(g.Host).Bind("fire", input.Space); err != nil {
		t.Fatal(err)
	}
	dot := image.NewRGBA(image.Rect(0, 0, 1, 1))
	dot.Set(0, 0, color.White)
	assets.From(g.Host).Add("dot", assets.NewImage(dot))
	assets.From(g.Host).Add("faces", assets.NewImage(image.NewRGBA(dot.Rect)))
	assets.From(g.Host).AddFrame("faces", "dot", assets.NewImage(dot))
	g.Spawn(parts...)
	if pressed != "" {
		ui.NewTester(t, g.Host, input.Keyboard).Press(pressed)
	}
	g.Frames(2)
	return render.From(g.Host).Screenshot().Pix
}

func TestArgumentsAndPortraitsShowAsIfTheyWereWrittenOut(t *testing.T) {
	t.Parallel()
	name := map[string]any{"name": "[yes]"}
	saying := func(line ui.Line) pack.Part { return ui.Dialogue{Lines: []ui.Line{line}, Speed: 1e6} }
	translated := func(part pack.Part) pack.Part { return ui.With(part, ui.Box{Translate: true}) }
	for what, pair := range map[string][2]pack.Part{
		"label":              {ui.Label{Text: "Hi {name}", Args: name}, ui.Label{Text: "Hi [yes]"}},
		"markup":             {ui.Label{Text: "Hi {name}", Args: name, Markup: true}, ui.Label{Text: "Hi [yes]"}},
		"speaker":            {saying(ui.Line{Speaker: "{name}", Args: name}), saying(ui.Line{Speaker: "[yes]"})},
		"translated speaker": {translated(saying(ui.Line{Speaker: "hero", Args: name})), saying(ui.Line{Speaker: "Sir [yes]"})},
		"portrait":           {saying(ui.Line{Portrait: "faces", Frame: "dot"}), saying(ui.Line{Portrait: "dot"})},
	} {
		const words = `{"hero": "Sir {name}"}`
		if !bytes.Equal(pictureOf(t, words, "", pair[0]), pictureOf(t, words, "", pair[1])) {
			t.Errorf("the %s looks different", what)
		}
	}
}

func TestABindingTranslatesItsButtonsAndItsPrompt(t *testing.T) {
	t.Parallel()
	const (
		none   = `{"other": "words"}`
		same   = `{"buttons": {"space": "Space", "waiting": "?"}}`
		french = `{"buttons": {"space": "Espace", "waiting": "Appuyez"}}`
	)
	for _, pressed := range []string{"", "fire"} {
		picture := func(translations string, translate bool) []byte {
			return pictureOf(t, translations, pressed, ui.Binding{Action: "fire"}, ui.Box{Translate: translate})
		}
		usual := picture(none, true)
		if !bytes.Equal(usual, picture(same, true)) || bytes.Equal(usual, picture(french, true)) {
			t.Errorf("after pressing %q, it does not show its translation, or else the usual words", pressed)
		}
		if !bytes.Equal(usual, picture(french, false)) {
			t.Errorf("after pressing %q, it is translated though its box does not ask for that", pressed)
		}
	}
}

func TestAQuestionWrapsEvenInABoxOfTheCallers(t *testing.T) {
	t.Parallel()
	g := start(t)
	question := ui.Ask(strings.Repeat("Are you sure? ", 20), []string{"Yes", "No"}, nil)
	asItComes, translated := g.Spawn(question), g.Spawn(question, ui.Box{Translate: true})
	widgets := ui.From(g.Host)
	if own, replaced := widgets.Area(asItComes), widgets.Area(translated); own.W != 318 || replaced != own {
		t.Errorf("it is at %v, and with the caller's box at %v", own, replaced)
	}
}
