package released_test

import (
	"image/color"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net/online"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/debug"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui"
)

// startQuietly runs a project's first frame. The log must be empty, since it warns of a setting that nothing reads.
func startQuietly(t *testing.T, folder string) *enginetest.Game {
	t.Helper()
	g := enginetest.Start(t, fullProject(folder)...)
	g.Frames(1)
	wantEqual(t, "the log", g.Logged.String(), "")
	return g
}

// The settings plugins, rigid_substeps and actions, and a plugin's own, show in the recordings.
func TestSettingsOfThePicture(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		h := startQuietly(t, source(set, "fair")).Host
		wantEqual(t, "the resolution", render.From(h).Resolution, "hud")
		wantEqual(t, "fill_window", render.From(h).FillWindow, true)
		wantEqual(t, "debug_keys", debug.From(h).Keys, false)
		wantEqual(t, "the lighting's z", light.From(h).Z, 50)
	})
}

func TestSettingsOfRooms(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		startQuietly(t, source(set, "street"))
		s := startSession(t, set) // a server refuses a kind of room with a field that it does not know
		player := s.addPlayer(t)
		s.play(t, 30, timeline{0: tap("1")})
		room, _ := online.From(player.Host).Room()
		wantEqual(t, "the kind of room", room.Kind, "street")
		wantEqual(t, "the count of seats", room.Seats, 3)
	})
}

func TestTheme(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		g := startQuietly(t, source(set, "shop"))
		wantEqual(t, "the settings", ui.From(g.Host).Settings, ui.Settings{Theme: "ui/wood.json", Z: 500})
		title, buy := ui.From(g.Host).Area(find(t, g.Host, "Title")), ui.From(g.Host).Area(find(t, g.Host, "Buy"))
		wantEqual(t, "the panel's padding", pack.V(title.X, title.Y), pack.V(8, 6))
		wantEqual(t, "the gap", buy.Y-title.Y-title.H, 4)

		wantPixel := func(what string, x, y float64, want color.RGBA) {
			t.Helper()
			wantEqual(t, "the colour of "+what, render.From(g.Host).Screenshot().RGBAAt(int(x), int(y)), want)
		}
		wantPixel("the panel's border", 0, 50, color.RGBA{0xc0, 0x90, 0x50, 0xff})
		wantPixel("the panel", 3, 100, color.RGBA{0x40, 0x28, 0x10, 0xff})
		wantPixel("the corner of the plaque's image", title.X, title.Y, color.RGBA{120, 0, 0, 0xff})
		wantPixel("the button", buy.X+10, buy.Y+10, color.RGBA{0x6b, 0x4a, 0x2b, 0xff})
		input.From(g.Host).Inject(point(buy.X+10, buy.Y+10)...)
		g.Frames(20)
		wantPixel("the button under the pointer", buy.X+10, buy.Y+10, color.RGBA{0x8a, 0x62, 0x38, 0xff})
	})
}

func TestTranslations(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		g := startQuietly(t, source(set, "shop"))
		none := map[string]any{"name": "[guest]", "count": 0}
		wantData(t, "the list of languages", g.Call("text_languages"), `["en", "fr"]`)
		wantData(t, "a nested key", g.Call("text_translate", "shop.title"), `"L’Huilerie {1902}"`)
		wantData(t, "a key that is empty in French", g.Call("text_translate", "shop.closed"), `"Closed on Sundays"`)
		wantData(t, "0 in French", g.Call("text_translate_markup", "purse", none), `"[color=#fd4][[guest][/color] a 0 pièce."`)
		g.Call("text_set_language", "en")
		wantData(t, "0 in English", g.Call("text_translate_markup", "purse", none), `"[color=#fd4][[guest][/color] has 0 coins."`)
	})
}

// The kite's speed comes from a component of a resolved package, a module of that package, and a setting of the project.
func TestResolvedPluginsRun(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		g := startQuietly(t, filepath.Join(set, "resolved-plugins"))
		wantEqual(t, "the kite's place after a step", position(t, g.Host, "Kite"), pack.V(30, 0))
	})
}
