package tilemap_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

const square = `orientation="orthogonal" tilewidth="2" tileheight="2" `

func tilesetWith(attributes string) string {
	return strings.Replace(tmxTileset, `name="set"`, attributes, 1)
}

func TestAnObjectHasItsOwnOpacityAndLeavesItsTemplateAlone(t *testing.T) {
	g, _ := load(t, tmx(tmxTileset+`<objectgroup><object gid="3" y="2" opacity="0.5"/><object gid="3" x="2" y="2" opacity="0"/>
		<object template="half.tx" x="4" y="2" opacity="1" visible="0"/><object template="half.tx" x="6" y="2"/></objectgroup>`),
		"maps/half.tx", `<template><tileset firstgid="1" source="set.tsx"/><object gid="3" opacity="0.5" visible="1"/></template>`,
		"maps/set.tsx", tmxTileset)
	wantScreen(t, g, "OO....OO.")
}

func TestATileMayKeepItsShapeInABox(t *testing.T) {
	g, _ := load(t, oriented(`orientation="orthogonal" tilewidth="4" tileheight="2"`,
		tilesetWith(`tilerendersize="grid" fillmode="preserve-aspect-fit"`)+`<layer width="1" height="1"><data encoding="csv">1</data></layer>
		<objectgroup><object gid="1" x="4" y="4" width="2" height="4"/></objectgroup>`))
	wantScreen(t, g, ".ab....", ".cd.ab.", "....cd.", ".......")
}

func TestAnOblongTileIsTurnedAndNotSquashed(t *testing.T) {
	g, _ := load(t, oriented(`orientation="orthogonal" tilewidth="2" tileheight="1"`, strings.Replace(tmxTileset, `height="2"`, `height="1"`, 1)+
		fmt.Sprintf(`<layer width="1" height="2"><data encoding="csv">0,%d</data></layer>`, 1|tilemap.FlipDiagonal)))
	wantScreen(t, g, "a.", "b.")
}

func TestObjectsAreHiddenAndShownWithTheirLayer(t *testing.T) {
	g, e := load(t, tmx(tmxTileset+`<objectgroup name="a" visible="0"><object gid="2" y="2"/><object gid="2" x="2" y="2" visible="0"/></objectgroup>
		<objectgroup name="a"><object gid="3" x="4" y="2"/></objectgroup>`))
	wantScreen(t, g, "....oo")
	g.Call("Tilemap.set_hidden", e, "a", false)
	wantScreen(t, g, "XX..oo")
	ecs.Get[tilemap.Map](g.World(), e).Layers[1].Hidden = true
	wantScreen(t, g, "XX....")
	g.Call("Tilemap.set_hidden", e, "a", true)
	check(t, g.SetField(e, "tilemap", "slopes", true))
	ecs.Get[tilemap.Map](g.World(), e).Layers[1].Hidden = false
	wantScreen(t, g, "....oo")
}

// inked runs a frame, and returns the rectangle around the screen's pure green pixels.
func inked(g *enginetest.Game) (ink image.Rectangle) {
	g.Frames(1)
	screen := render.From(g.Host).Screenshot()
	for i := range 200 * 100 {
		if x, y := i%200, i/200; screen.RGBAAt(x, y).G == 255 {
			ink = ink.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return ink
}

func textMap(layer, text string) string {
	return tmx(`<objectgroup name="a" ` + layer + `><object name="sign" x="10" y="10" width="100" height="60"><text color="#00ff00" ` + text +
		`</text></object></objectgroup>`)
}

func TestTextsAreDrawnInTheirBoxes(t *testing.T) {
	for text, within := range map[string]image.Rectangle{
		`pixelsize="10">HH`: image.Rect(10, 10, 22, 20),
		`pixelsize="20" halign="right" valign="bottom">HH`:  image.Rect(86, 50, 110, 70),
		`pixelsize="20" halign="center" valign="center">HH`: image.Rect(48, 30, 72, 50),
		`pixelsize="20" wrap="1">HHHHH HHHHH`:               image.Rect(10, 10, 70, 50),
		`pixelsize="20">HHHHH HHHHH`:                        image.Rect(10, 10, 76, 20), // made to fit
	} {
		g, _ := load(t, textMap("", text))
		if ink := inked(g); !ink.In(within) || ink.Dx() < within.Dx()-4 || ink.Dy() < within.Dy()/2 {
			t.Errorf("%s covers %v, want most of %v", text, ink, within)
		}
		if picked := render.From(g.Host).Pick(pack.V(50, 50)); picked != g.Find("sign") {
			t.Errorf("%s: a click is on %v", text, picked)
		}
	}
	g, e := load(t, textMap(`visible="0"`, ">H"))
	if !inked(g).Empty() || slices.Contains(g.ComponentsOf(g.Find("sign")), "style") {
		t.Error("a hidden text is drawn, or has a style that released recordings lack")
	}
	g.Call("Tilemap.set_hidden", e, "a", false)
	if inked(g).Empty() {
		t.Error("a text is not shown with its layer")
	}
}

func TestHiddenLayersTextsAndSlopesRewindAndResume(t *testing.T) {
	level := oriented(isometric, tmxTileset+sixCells+`<objectgroup name="things"><object gid="2" y="2"/><object><text>Hi</text></object>
		<object width="4" height="4"><ellipse/><properties><property name="solid" type="bool" value="true"/></properties></object></objectgroup>`)
	scene := func(h *pack.Host) error {
		if !h.Resuming() {
			h.Spawn(pack.Name("level"), transform.At(0, 0), tilemap.Map{Path: "maps/level"})
		}
		pack.Update.On(h, func(float64) {
			ecs.Get[tilemap.Map](h.World(), h.Find("level")).Layer("things").Hidden = h.Frame()%4 > 1
		})
		return nil
	}
	observe := func(h *pack.Host) string {
		h.Draw()
		var corners []pack.Vec
		for _, solid := range tilemap.From(h).AppendSolids(nil, everywhere) {
			corners = solid.AppendCorners(corners)
		}
		return fmt.Sprint(corners, len(render.From(h).List().Runs))
	}
	assets := enginetest.Assets(map[string]string{"tiles.png": threeTiles, "maps/level": level})
	story := enginetest.Story{Scene: scene, Frames: 12, Observe: observe, Options: []jengine.Option{assets}}
	story.CheckSync(t)
	story.CheckRewinds(t)
	story.CheckResumes(t)
}

func TestMembersOfAClassAreReadAsOtherProperties(t *testing.T) {
	inTMX := tmx(`<properties><property name="look" type="class"><properties><property name="name" value="#1"/>
		<property name="inner" type="class"><properties><property name="tint" type="color" value="#80102030"/></properties></property>
		<property name="all" type="list"><item type="file" value="../a.png"/></property></properties></property></properties>`)
	inJSON := strings.Replace(tmj("", ""), "{", `{"properties": [{"name": "look", "type": "class",
		"value": {"name": "#1", "inner": {"tint": "#80102030"}, "all": [{"type": "file", "value": "../a.png"}]}}],`, 1)
	for _, level := range []string{inTMX, inJSON} {
		g, e := load(t, level)
		if got := fmt.Sprint(tilemap.From(g.Host).Properties(e).Class("look")); got != "map[all:[a.png] inner:map[tint:#10203080] name:#1]" {
			t.Errorf("the class is %s", got)
		}
	}
}

func TestParallaxCountsFromTheOriginAsInTheEditor(t *testing.T) {
	// The view is centred on (320, 180), so with this origin a layer at half speed is moved by (2, 0).
	level := oriented(square+`parallaxoriginx="-316" parallaxoriginy="-180"`, tmxTileset+`<group parallaxx="0.5" parallaxy="0.5">
		<layer width="1" height="1"><data encoding="csv">2</data></layer><objectgroup><object gid="3" y="4"/></objectgroup></group>`)
	g, e := load(t, level)
	wantScreen(t, g, "..XX..", "..XX..", "oo....")
	g.Add(e, tilemap.Map{Path: "maps/level", EditorLook: true})
	wantScreen(t, g, "..XX..", "..XX..", "..oo..")
	g.System("view", pack.PhasePreRender, 50, func(float64) { render.From(g.Host).View.Center = pack.V(322, 180) })
	wantScreen(t, g, ".XX...", ".XX...", ".oo...")
}

func TestTheEditorsLookIsAnOption(t *testing.T) {
	g, e := load(t, oriented(`orientation="orthogonal" tilewidth="1" tileheight="1" renderorder="left-up" backgroundcolor="#200000"`,
		tmxTileset+`<layer width="5" height="2"><data encoding="csv">2,0,0,0,0,3,2,0,0,0</data></layer>
		<layer width="5" height="2" mode="add"><data encoding="csv">0,0,0,0,0,0,0,0,0,2</data></layer>`))
	wantScreen(t, g, "oXX.XX.", "oXX.XX.")
	check(t, g.SetField(e, "tilemap", "editor_look", true))
	const onSpace, onStop = string(rune('X' + ' ')), string(rune('X' + '.'))
	g.Frames(1)
	screen, got := render.From(g.Host).Screenshot(), ""
	for i := range 14 {
		got += string(rune(screen.RGBAAt(i%7, i/7).R))
	}
	if want := "XXX " + onSpace + onStop + "." + "ooX " + onSpace + onStop + "."; got != want {
		t.Errorf("the screen shows %q, want %q", got, want)
	}
}

func TestAMapWithNoTileLayerHasItsSizeAsBounds(t *testing.T) {
	for attributes, want := range map[string]pack.Rect{square + `width="3" height="4"`: {W: 6, H: 8}, isometric: {W: 20, H: 10}} {
		g, e := load(t, oriented(attributes, `<objectgroup/>`))
		if got := tilemap.From(g.Host).Bounds(e); got != want {
			t.Errorf("%s: the bounds are %v, want %v", attributes, got, want)
		}
	}
}
