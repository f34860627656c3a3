package text_test

import (
	"fmt"
	"image"
	"maps"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestWhereALabelGoes(t *testing.T) {
	t.Parallel()
	panel := hud.Panel{Size: pack.V(100, 60), Anchor: render.BottomRight}
	centred := text.Label{Text: "H", Anchor: render.Center}
	for name, c := range map[string]struct {
		parts []pack.Part
		want  image.Point
	}{
		"anchored":     {[]pack.Part{centred}, image.Pt(320, 180)},
		"offset":       {[]pack.Part{transform.At(-30, 20), text.Label{Text: "H", Anchor: render.TopRight, Origin: render.Center}}, image.Pt(610, 20)},
		"on a panel":   {[]pack.Part{panel, centred}, image.Pt(590, 330)},
		"in a panel":   {[]pack.Part{panel, pack.Child(centred)}, image.Pt(590, 330)},
		"in the world": {[]pack.Part{transform.At(300, 170), text.Label{Text: "H", World: true, Origin: render.Center}}, image.Pt(280, 160)},
	} {
		g := start(t, nil)
		g.Call("Camera.set_zoom", 2.0)
		g.Spawn(c.parts...)
		box := boundsOf(g.screenshot(), isInk)
		if middle := box.Min.Add(box.Max).Div(2); !middle.In(image.Rectangle{Min: c.want, Max: c.want}.Inset(-3)) {
			t.Errorf("%s: it covers %v, want it around %v", name, box, c.want)
		}
		if picked := render.From(g.Host).Pick(pack.V(float64(c.want.X), float64(c.want.Y))); !ecs.Has[text.Label](g.World(), picked) {
			t.Errorf("%s: a click there misses it", name)
		}
	}
}

func TestALabelFollowsTheLanguage(t *testing.T) {
	t.Parallel()
	g := start(t, translations())
	e := g.Spawn(text.Label{Key: "coins", Args: map[string]any{"count": 2}})
	g.speak("fr")
	if layout, err := g.text.LayoutOf(e); err != nil || layout.Lines()[0] != "2 pièces" {
		t.Fatalf("it shows %v: %v", layout, err)
	}
	inFrench := boundsOf(g.screenshot(), isInk)
	g.speak("en")
	if inEnglish := boundsOf(g.screenshot(), isInk); inEnglish.Empty() || inEnglish.Dx() >= inFrench.Dx() {
		t.Errorf("it covers %v in French, and %v in English", inFrench, inEnglish)
	}
}

func TestABadWriteToALabelChangesNothing(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	e := g.Spawn(text.Label{Text: "good", Style: text.Style{Markup: true}})
	enginetest.Contains(t, g.text.SetText(e, "[bad]"), "no such tag")
	enginetest.Contains(t, g.text.SetKey(e, "key", map[string]any{"list": []any{}}), `the argument "list"`)
	for field, value := range map[string]any{"size": -1.0, "fonts": []any{"none.ttf"}, "speed": -1.0, "outline_width": 99.0, "align": "up"} {
		if g.SetField(e, "label", field, value) == nil {
			t.Errorf("%s took %v", field, value)
		}
	}
	if layout, err := g.text.LayoutOf(e); err != nil || layout.Lines()[0] != "good" {
		t.Errorf("it shows %v: %v", layout, err)
	}
}

func TestTheTypewriter(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	e := g.Spawn(text.Label{Text: "ab[size=9]e\u0301[/size]", Style: text.Style{Markup: true}, Speed: 6})
	inPause := g.Spawn(text.Label{Text: "a", Speed: 6, RealTime: true})
	typed := 0
	text.Typed.OnEntity(g.Host, e, func(ecs.Entity) { typed++ })
	want := func(frames int, typing bool, times int) {
		t.Helper()
		g.Frames(frames)
		if g.text.Typing(e) != typing || typed != times {
			t.Fatalf("Typing is %v, and Typed has come %d times", g.text.Typing(e), typed)
		}
	}
	g.SetPaused(true)
	want(9, true, 0)
	if box := boundsOf(g.screenshot(), isInk); box.Empty() || box.Dx() > 10 || g.text.Typing(inPause) {
		t.Errorf("after a pause the two cover %v", box)
	}
	g.SetPaused(false)
	want(29, true, 0)
	want(1, false, 1)
	want(5, false, 1)
	g.Call("Text.set_text", e, "other words")
	want(0, true, 1)
	g.text.Skip(e)
	want(1, false, 2)
	g.text.Retype(e)
	want(1, true, 2)
}

func TestLabelsAndTheLanguageAreDeclared(t *testing.T) {
	t.Parallel()
	story := enginetest.Story{
		Options: []jengine.Option{enginetest.Assets(translations()), jengine.WithPackages(text.New())}, Frames: 24,
		Observe: func(h *pack.Host) string {
			return fmt.Sprint(text.From(h).Language(), text.From(h).Typing(h.Find("line")))
		},
		Scene: func(h *pack.Host) error {
			s := text.From(h)
			text.Typed.On(h, func(e ecs.Entity) {
				h.Report(s.SetLanguage(map[string]string{"en": "fr", "fr": "en"}[s.Language()]))
				h.Report(s.SetKey(e, "coins", map[string]any{"count": float64(h.Frame())}))
				s.Retype(e)
			})
			if !h.Resuming() {
				h.Spawn(pack.Name("line"), text.Label{Key: "menu.play", Speed: 70, Style: text.Style{Fonts: fonts(text.BoldFont)}})
			}
			return nil
		},
	}
	story.CheckSync(t)
	story.CheckRewinds(t)
	story.CheckResumes(t)
}

const luaCalls = `function init(e)
  local o = { size = 20, wrap = 50, fonts = { "default-bold" }, color = "#f00", outline = "#0f0", z = 1 }
  Text.on_language(function(tag) print("now " .. tag) end)
  Text.on_typed(e, function() print("typed") end)
  Text.set_language("fr")
  print(table.concat(Text.lines("one two", o), "|"), Text.measure("one two", o).y, Text.graphemes(125), Text.missing("a日"))
  print(Text.translate("coins", { count = 2 }), Text.format_markup("{a}", { a = "[" }), Text.translate("menu.play", {}), Text.has_key("x"))
  print(Text.index_at("abc", Text.caret("abc", 2).x, 0), #Text.selection("abc", 0, 2), #Text.languages(), Text.right_to_left())
  Text.set_key(e, "menu.play")
  print(Text.typing(e), Text.size(e).x == Text.measure("Jouer").x)
  Text.skip(e)
end
function update() Text.draw("H", 100, 100, { color = "#f00", origin = "bottom_right" }) end`

const jsCalls = `function init(e) {
  const o = { size: 20, wrap: 50, fonts: ["default-bold"], color: "#f00", outline: "#0f0", z: 1 };
  Text.on_language((tag) => print("now " + tag));
  Text.on_typed(e, () => print("typed"));
  Text.set_language("fr");
  print(Text.lines("one two", o).join("|"), Text.measure("one two", o).y, Text.graphemes(125), Text.missing("a日"));
  print(Text.translate("coins", { count: 2 }), Text.format_markup("{a}", { a: "[" }), Text.translate("menu.play", {}), Text.has_key("x"));
  print(Text.index_at("abc", Text.caret("abc", 2).x, 0), Text.selection("abc", 0, 2).length, Text.languages().length, Text.right_to_left());
  Text.set_key(e, "menu.play");
  print(Text.typing(e), Text.size(e).x === Text.measure("Jouer").x);
  Text.skip(e);
}
function update() { Text.draw("H", 100, 100, { color: "#f00", origin: "bottom_right" }); }`

func TestScriptsReachItAll(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{"a.lua": luaCalls, "a.js": jsCalls} {
		files := map[string]string{name: source}
		maps.Copy(files, translations())
		var printed strings.Builder
		g := startWith(t, enginetest.Assets(files), jengine.WithPackages(text.New()),
			jengine.WithScripts(lua.New(), js.New()), jengine.WithOutput(&printed))
		g.Spawn(text.Label{Speed: 1}, pack.Script{Path: pack.Asset(name)})
		if box := boundsOf(g.screenshot(), isRed); box.Empty() || !box.In(image.Rect(85, 80, 100, 100)) {
			t.Errorf("%s draws over %v", name, box)
		}
		const want = "now fr one|two 46 3 日 2 pièces [[ Jouer false 2 1 5 false true true typed"
		if got := strings.Join(strings.Fields(printed.String()), " "); got != want {
			t.Errorf("%s prints\n%s, want\n%s", name, got, want)
		}
	}
}

func TestAGamesOwnLabelComponentWins(t *testing.T) {
	t.Parallel()
	type ownLabel struct{ Caption string }
	own := pack.Func(func(h *pack.Host) error {
		pack.Register(h, pack.Component[ownLabel]{Key: "label"})
		return nil
	})
	g := startWith(t, jengine.WithPackages(text.New(), own))
	if _, err := g.SpawnData(map[string]any{"components": map[string]any{"label": map[string]any{"caption": "x"}}}); err != nil {
		t.Error(err)
	}
}
