package released_test

import (
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/render"
)

func startFormats(t *testing.T, set string, more ...jengine.Option) *enginetest.Game {
	t.Helper()
	return enginetest.Start(t, append(project(source(set, "formats")), more...)...)
}

func TestProjectFile(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set string) {
		type lantern struct {
			Oil   float64
			Wicks []string
		}
		var own lantern
		reader := pack.Func(func(h *pack.Host) error { return pack.Setting(h, "lantern", &own) })
		g := startFormats(t, set, jengine.WithPackages(reader))
		input.From(g.Host).Press(input.Space)
		g.Frames(1)

		wantEqual(t, "the name", g.GameName(), "lantern")
		wantEqual(t, "the size", g.Size(), pack.V(200, 120))
		wantEqual(t, "the first scene", g.Scene(), "scenes/one.scene")
		wantEqual(t, "the background", render.From(g.Host).Screenshot().RGBAAt(0, 0), color.RGBA{0x10, 0x20, 0x30, 0xff})
		wantData(t, "gravity", g.Call("physics_gravity"), `{"x": 0, "y": 500}`)
		wantEqual(t, "the action jump", input.From(g.Host).Down("jump"), true)
		wantEqual(t, "the game's own setting", own, lantern{2.5, []string{"short", "long"}})
		wantEqual(t, "whether particles are on", particles.From(g.Host) != nil, true)
		wantEqual(t, "whether audio is on", audio.From(g.Host) != nil, false)

		// A running game does not show these two.
		file, err := projectfile.Read(os.DirFS(source(set, "formats")))
		must(t, err)
		wantEqual(t, "the packages", file.Packages, []projectfile.Listed{{Name: "jengine-physics"}, {Name: "jengine-net"}})
		wantEqual(t, "the web scripts", file.Engine.WebScripts, []string{"web/boot.js"})
	})
}

// Each scene says the same, in another version or encoding.
func TestScenes(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set string) {
		for _, name := range []string{"one", "two", "unversioned", "bom-crlf", "utf16"} {
			t.Run(name, func(t *testing.T) {
				g := startFormats(t, set)
				must(t, g.Go(name))
				g.Step(0) // enters the scene, and moves nothing
				wantEqual(t, "the scene", g.Scene(), name)
				wantEqual(t, "the count of entities", g.World().Len(), 6)
				checkKeeper(t, g.Host)
				checkMoth(t, g.Host)
				checkCrate(t, g.Host)
			})
		}
	})
}

func checkKeeper(t *testing.T, h *pack.Host) {
	t.Helper()
	keeper := find(t, h, "Keeper")
	wantFamily(t, h, keeper, []string{"lit", "player"}, []string{"Sign"})
	wantEqual(t, "whether Keeper is persistent", h.Persistent(keeper), true)
	wantComponent(t, h, keeper, "transform", `{"position": {"x": 40, "y": 60.5}, "rotation": 30, "scale": {"x": 2, "y": -1}, "z": 3}`)
	wantComponent(t, h, keeper, "sprite", `{"image": "atlases/lamp.png", "frame": "4", "color": "#ff8800", "origin": "bottom", "flip_x": true}`)
	wantComponent(t, h, keeper, "style", `{"opacity": 0.5, "additive": true, "hidden": false}`)
	wantComponent(t, h, keeper, "health", `{"max": 9, "current": 7, "grace": 0.25}`)
	// Its script sets awake.
	wantBag(t, h, keeper, "Pack", "", `{"gold": 5, "keys": ["brass", "iron"], "map": {"torn": true}, "awake": true}`)

	sign := find(t, h, "Sign")
	wantComponent(t, h, sign, "transform", `{"position": {"x": 0, "y": -22}, "scale": {"x": 1, "y": 1}}`)
	wantComponent(t, h, sign, "text", `{"text": "Café", "world": true}`)
}

func checkMoth(t *testing.T, h *pack.Host) {
	t.Helper()
	moth := find(t, h, "Moth")
	wantEqual(t, "whether Moth is persistent", h.Persistent(moth), false)
	wantComponent(t, h, moth, "follow", `{"target": "Keeper", "offset": {"x": 4, "y": -8}, "lag": 0.5}`)
	wantComponent(t, h, moth, "circle", `{"radius": 2, "color": "#ff00ff"}`)
	wantComponent(t, h, moth, "camera", `{"follow": "Keeper", "zoom": 2, "bounds": {"x": -10, "y": -20, "w": 400, "h": 300}}`)
}

// checkCrate checks an entity that lays its own fields over a prefab's.
func checkCrate(t *testing.T, h *pack.Host) {
	t.Helper()
	crate := find(t, h, "Crate")
	wantFamily(t, h, crate, []string{"crate", "marked", "solid"}, []string{"Lid", "Label"})
	wantComponent(t, h, crate, "transform", `{"position": {"x": 150, "y": 20}, "z": 5}`)
	wantComponent(t, h, crate, "body", `{"kind": "kinematic", "mass": 8, "drag": 0.75}`)
	wantBag(t, h, crate, "Cargo", "", `{"count": 12, "kind": "oil"}`)
}

// wantFamily checks an entity's tags, in sorted order, and the names of its children.
func wantFamily(t *testing.T, h *pack.Host, e ecs.Entity, tags, children []string) {
	t.Helper()
	wantEqual(t, h.Name(e)+"'s list of tags", slices.Sorted(slices.Values(h.Tags(e))), tags)
	var names []string
	for _, child := range h.Children(e) {
		names = append(names, h.Name(child))
	}
	wantEqual(t, h.Name(e)+"'s list of children", names, children)
}

func TestPrefabs(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set string) {
		for _, name := range []string{"one", "two", "unversioned"} {
			t.Run(name, func(t *testing.T) {
				h := startFormats(t, set).Host
				box, err := h.SpawnPrefab("prefabs/" + name + ".prefab")
				must(t, err)
				wantEqual(t, "the name", h.Name(box), "Box")
				wantFamily(t, h, box, []string{"crate", "solid"}, []string{"Lid"})
				wantComponent(t, h, box, "transform", `{"position": {"x": 1, "y": 2}, "z": 5}`)
				wantComponent(t, h, box, "rect", `{"size": {"x": 12, "y": 10}, "color": "#80402080"}`)
				wantComponent(t, h, box, "body", `{"kind": "kinematic", "mass": 3, "drag": 0.75, "gravity_scale": 1}`)
				wantComponent(t, h, box, "area", `{"size": {"x": 12, "y": 10}, "layer": "cargo", "ignore": ["moths"]}`)
				wantBag(t, h, box, "Cargo", "", `{"count": 1, "kind": "oil"}`)
				wantComponent(t, h, find(t, h, "Lid"), "transform", `{"position": {"x": 0, "y": -5}}`)
			})
		}
	})
}

func TestDataTables(t *testing.T) {
	t.Parallel()
	type foe struct {
		ID        string
		HP        int
		MoveSpeed float64
		Flies     bool
		Drops     []string
	}
	want := []foe{
		{ID: "wolf", HP: 8, MoveSpeed: 1.5, Drops: []string{"pelt", "fang"}},
		{ID: "bat", HP: 1, Flies: true},
		{ID: "7", HP: 30},
	}
	eachSet(t, func(t *testing.T, set string) {
		g := startFormats(t, set)
		for _, table := range []string{"data/list", "data/keyed", "data/unversioned"} {
			rows, err := pack.Rows(g.Host, table, foe{HP: 1})
			must(t, err)
			wantEqual(t, table, rows, want)
			wantData(t, table+"'s bat, to a script,", g.Call("data_get", table, "bat"), `{"id": "bat", "flies": true}`)
		}
	})
}

func TestGridSheet(t *testing.T) {
	t.Parallel()
	const sheet = "atlases/lamp.png"
	eachSet(t, func(t *testing.T, set string) {
		library := assets.From(startFormats(t, set).Host)
		names, err := library.Frames(sheet)
		must(t, err)
		wantEqual(t, "the list of frames", names, []string{"0", "1", "2", "3", "4", "5"})
		for i, name := range names {
			frame, err := library.Frame(sheet, name)
			must(t, err)
			wantEqual(t, "the size of frame "+name, frame.Size, pack.V(4, 3))
			// In this picture red counts the frames, green a frame's columns and blue its rows.
			red, pixels, part := uint8(40*(i+1)), frame.Texture.Pixels, frame.Source
			wantEqual(t, "the first pixel of frame "+name, pixels.RGBAAt(part.Min.X, part.Min.Y), color.RGBA{red, 0, 0, 255})
			wantEqual(t, "the last pixel of frame "+name, pixels.RGBAAt(part.Max.X-1, part.Max.Y-1), color.RGBA{red, 180, 200, 255})
		}

		// The library gives a clip as it plays: each frame with its time, and already reversed.
		for name, want := range map[string]assets.Clip{
			"burn":   {Frames: []string{"1", "2", "3"}, Durations: []float64{0.125, 0.125, 0.125}},
			"gutter": {Frames: []string{"4", "0", "5"}, Durations: []float64{1, 0.25, 0.5}, PingPong: true, Passes: 2},
		} {
			clip, err := library.Clip(sheet, name)
			must(t, err)
			wantEqual(t, "the clip "+name, clip, want)
		}
	})
}

// The oak's height comes from a prefab, a script and a table of one package, and a module of another.
func TestResolvedPackagesRun(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set string) {
		g := enginetest.Start(t, project(filepath.Join(set, "resolved"))...)
		g.Frames(1)
		wantBag(t, g.Host, find(t, g.Host, "Oak"), "Tree", "height", `42`)
	})
}
