package tilemap_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/klauspost/compress/zstd"
)

const (
	tmxTileset  = `<tileset firstgid="1" name="set" tilewidth="2" tileheight="2"><image source="../tiles.png"/></tileset>`
	jsonTileset = `{"firstgid": 1, "name": "set", "tilewidth": 2, "tileheight": 2, "image": "../tiles.png"}`
)

func tmx(body string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<map orientation="orthogonal" tilewidth="2" tileheight="2">` + "\n" + body + "\n</map>"
}

func tmj(tileset, layers string) string {
	return `{"type": "map", "orientation": "orthogonal", "tilewidth": 2, "tileheight": 2, "tilesets": [` + tileset + "],\n" + `"layers": [` + layers + `]}`
}

// load starts a game with the map in maps/level, and more files as pairs of a name and a text.
func load(t testing.TB, level string, more ...string) (*enginetest.Game, ecs.Entity) {
	files := map[string]string{"maps/level": level}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = more[i+1]
	}
	g := start(t, files)
	return g, g.Spawn(transform.At(0, 0), tilemap.Map{Path: "maps/level"})
}

func packed(compression string, tiles ...uint32) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zlib":
		w = zlib.NewWriter(&out)
	case "zstd":
		w, _ = zstd.NewWriter(&out, zstd.WithWindowSize(1<<16), zstd.WithEncoderConcurrency(1))
	default:
		_ = binary.Write(&out, binary.LittleEndian, tiles)
	}
	if w != nil {
		_ = binary.Write(w, binary.LittleEndian, tiles)
		_ = w.Close()
	}
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

func TestEveryEncodingGivesTheSameMap(t *testing.T) {
	const turned = 0xb0000001 // a quarter turn clockwise, with the hexagonal bit left set
	inTMX := func(data string) string { return tmx(tmxTileset + `<layer width="2" height="2">` + data + `</layer>`) }
	inJSON := func(data string) string {
		return tmj(jsonTileset, `{"type": "tilelayer", "width": 2, "height": 2, `+data+`}`)
	}
	levels := map[string]string{
		"csv":  inTMX(fmt.Sprintf("<data encoding=\"csv\">\r\n%d,0,\r\n2,3\r\n</data>", uint32(turned))),
		"xml":  inTMX(fmt.Sprintf(`<data><tile gid="%d"/><tile/><tile gid="2"/><tile gid="3"/></data>`, uint32(turned))),
		"list": inJSON(fmt.Sprintf(`"data": [%d, 0, 2, 3]`, uint32(turned))),
	}
	for _, how := range []string{"", "gzip", "zlib", "zstd"} {
		data := packed(how, turned, 0, 2, 3)
		levels["tmx "+how] = inTMX(fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n  %s\n </data>", how, data))
		levels["json "+how] = inJSON(fmt.Sprintf(`"encoding": "base64", "compression": %q, "data": %q`, how, data))
	}
	for name, level := range levels {
		t.Run(name, func(t *testing.T) {
			g, _ := load(t, level)
			wantScreen(t, g, "ca...", "db...", "XXoo.")
		})
	}
}

func TestAnInfiniteMap(t *testing.T) {
	for _, level := range []string{
		strings.Replace(tmx(tmxTileset+`<layer name="a" width="9" height="9"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">2,3</chunk>
		 <chunk x="1" y="0" width="1" height="1">1</chunk></data></layer><layer width="9" height="9"><data encoding="csv"/></layer>`), "<map", `<map infinite="1"`, 1),
		tmj(jsonTileset, `{"type": "tilelayer", "name": "a", "encoding": "base64", "compression": "zstd", "chunks": [
		 {"x": -2, "y": -1, "width": 2, "height": 1, "data": "`+packed("zstd", 2, 3)+`"}, {"x": 1, "y": 0, "width": 1, "height": 1, "data": "`+packed("zstd", 1)+`"}]}`),
	} {
		g, e := load(t, level)
		g.Call("transform_set_position", e, 4, 2)
		wantScreen(t, g, "XXoo....", "XXoo....", "......ab")
		if got := g.Call("tilemap_tile", e, "a", -1, -1); got != 3.0 {
			t.Errorf("cell (-1, -1) holds %v", got)
		}
	}
}

const richTileset = `<tileset name="rich" tilewidth="2" tileheight="2"><image source="../tiles.png" trans="620000"/>
 <tile id="0"><objectgroup><object x="0" y="0" width="2" height="1"/></objectgroup></tile>
 <tile id="1" type="lava"><properties><property name="one_way" type="bool" value="true"/><property name="heat" type="int" value="9"/></properties>
  <animation><frame tileid="1" duration="50"/><frame tileid="2" duration="50"/></animation></tile>
</tileset>`

func TestAnEmptyLayerMayHaveAnEmptyObjectAsItsData(t *testing.T) {
	g, e := load(t, tmj(jsonTileset, `{"type": "tilelayer", "name": "L", "width": 0, "height": 0, "data": {}}`))
	if tile, err := tilemap.From(g.Host).Tile(e, "L", 0, 0); tile != 0 || err != nil {
		t.Errorf("got tile %d and the error %v, want an empty layer", tile, err)
	}
}

func TestTilesets(t *testing.T) {
	g, e := load(t, tmj(`{"firstgid": 1, "source": "..\\sets\\rich.tsx"}, {"firstgid": 10, "source": "../sets/loose.json"}`,
		`{"type": "tilelayer", "width": 3, "height": 2, "data": [1, 2684354561, 0, 2, 0, 15]}`),
		"sets/rich.tsx", richTileset, "sets/tall.png", enginetest.Picture("?p", "?q", "?r"),
		"sets/loose.json", `{"tileoffset": {"x": 1, "y": 0}, "tiles": [{"id": 5, "image": "tall.png", "x": 1, "y": 0, "width": 1, "height": 3}]}`)
	wantScreen(t, g, "a.ca..", "cdd..p", "XX...q", "XX...r")
	wantSolids(t, g, everywhere, "0,0 2x1; 3,0 1x2; 0,2 2x2 one-way")
	g.Frames(2)
	wantScreen(t, g, "a.", "cd", "oo")
	if heat := tilemap.From(g.Host).TileProperties(e, 2|tilemap.FlipX).Number("heat"); heat != 9 {
		t.Errorf("the heat is %g", heat)
	}
	// The tall tile's cell is below the screen, and its top still shows.
	g.Call("transform_set_position", e, 0, 357.5)
	g.Frames(1)
	if got := render.From(g.Host).Screenshot().RGBAAt(5, 358).R; got != 'p' {
		t.Errorf("the top of the tall tile shows as %q", got)
	}
}

func TestGroupsAndImageLayers(t *testing.T) {
	g, e := load(t, tmx(tmxTileset+`
	<imagelayer repeatx="1" offsetx="1" parallaxx="0"><image source="sky.png"/></imagelayer>
	<group offsetx="1" opacity="0.5"><properties><property name="solid" type="bool" value="true"/></properties>
	 <group offsety="1" tintcolor="#ff0000"><layer name="deep" offsetx="1" width="1" height="1"><data encoding="csv">3</data></layer></group>
	</group>
	<group visible="0"><layer width="1" height="1"><data encoding="csv">2</data></layer></group>`), "maps/sky.png", enginetest.Picture("uvw"))
	wantScreen(t, g, "uvwuvw", "..OO..") // half of o over half of the background
	wantSolids(t, g, everywhere, "2,1 2x2")
	if tint := ecs.Get[tilemap.Map](g.World(), e).Layer("deep").Color; *tint != (pack.Color{R: 1, A: 0.5}) {
		t.Errorf("the tint is %v", tint)
	}
	g.System("view", pack.PhasePreRender, 0, func(float64) { render.From(g.Host).View.Center = pack.V(321, 180) })
	wantScreen(t, g, "uvwuvw", ".OO...")
}

const objectsTMX = `<tileset firstgid="1" name="unused" tilewidth="2" tileheight="2"><image source="../tiles.png"/></tileset>
<tileset firstgid="4" source="../sets/rich.tsx"/>
<properties><property name="song" type="file" value="../sounds/a.ogg"/><property name="sky" type="color" value="#80102030"/>
 <property name="note">one
two</property><property name="boss" type="class"><properties><property name="hp" type="int" value="3"/></properties></property></properties>
<objectgroup name="things" offsetx="2" draworder="index">
 <object id="1" name="Door" class="exit" x="10" y="10" width="4" height="2" rotation="90"><properties><property name="solid" type="bool" value="true"/></properties></object>
 <object id="2" name="Path" x="1" y="2"><polyline points="0,0 3,-4.5"/></object>
 <object id="3" name="Pool" template="../sets/pool.tx" x="0" y="2"><properties><property name="depth" type="float" value="2.5"/></properties></object>
 <object id="4" x="7" y="8"><properties><property name="prefab" type="file" value="../hero.prefab"/></properties><point/></object>
</objectgroup>`

const objectsJSON = `{"orientation": "orthogonal", "tilewidth": 2, "tileheight": 2,
"tilesets": [` + jsonTileset + `, {"firstgid": 4, "source": "../sets/rich.tsx"}],
"properties": [{"name": "song", "type": "file", "value": "../sounds/a.ogg"}, {"name": "sky", "type": "color", "value": "#80102030"},
 {"name": "note", "type": "string", "value": "one\ntwo"}, {"name": "boss", "type": "class", "value": {"hp": 3}}],
"layers": [{"type": "objectgroup", "name": "things", "offsetx": 2, "draworder": "index", "objects": [
 {"id": 1, "name": "Door", "type": "exit", "x": 10, "y": 10, "width": 4, "height": 2, "rotation": 90, "properties": [{"name": "solid", "type": "bool", "value": true}]},
 {"id": 2, "name": "Path", "x": 1, "y": 2, "polyline": [{"x": 0, "y": 0}, {"x": 3, "y": -4.5}]},
 {"id": 3, "name": "Pool", "template": "../sets/pool.tx", "x": 0, "y": 2, "properties": [{"name": "depth", "type": "float", "value": 2.5}]},
 {"id": 4, "x": 7, "y": 8, "point": true, "properties": [{"name": "prefab", "type": "file", "value": "../hero.prefab"}]}]}]}`

func objectFiles() []string {
	return []string{
		"sets/rich.tsx", richTileset, "hero.prefab", `{"name": "Hero"}`, "maps/empty", tmx(""),
		"sets/pool.tx", `<template><tileset firstgid="1" source="rich.tsx"/><object gid="2" width="4" height="2"><properties>
		 <property name="depth" type="float" value="1"/><property name="wet" type="bool" value="true"/></properties></object></template>`,
	}
}

func TestObjectsBecomeEntities(t *testing.T) {
	for _, level := range []string{tmx(objectsTMX), objectsJSON} {
		g, e := load(t, level, objectFiles()...)
		for name, want := range map[string]struct {
			at     pack.Vec
			object tilemap.Object
		}{
			"Door": {pack.V(11, 12), tilemap.Object{ID: 1, Class: "exit", Shape: "rectangle", Size: pack.V(4, 2), Properties: tilemap.Properties{"solid": true}}},
			"Path": {pack.V(3, 2), tilemap.Object{ID: 2, Shape: "polyline", Points: []pack.Vec{{}, {X: 3, Y: -4.5}}, Properties: tilemap.Properties{}}},
			"Pool": {pack.V(4, 1), tilemap.Object{
				ID: 3, Class: "lava", Shape: "tile", Size: pack.V(4, 2), Tile: 5,
				Properties: tilemap.Properties{"depth": 2.5, "wet": true, "heat": 9.0, "one_way": true},
			}},
			"Hero": {pack.V(9, 8), tilemap.Object{ID: 4, Shape: "point", Properties: tilemap.Properties{"prefab": "hero.prefab"}}},
		} {
			want.object.Layer = "things"
			got, at := ecs.Get[tilemap.Object](g.World(), g.Find(name)), transform.From(g.Host).World(g.Find(name)).Position
			if !reflect.DeepEqual(got, &want.object) || at.Sub(want.at).Len() > 1e-9 {
				t.Errorf("%s is %+v at %v", name, got, at)
			}
		}
		if got := g.Call("entity_get", g.Tagged("lava")[0], "map_object", "properties.depth"); got != 2.5 {
			t.Errorf("a script reads the depth as %v", got)
		}
		p := tilemap.From(g.Host).Properties(e)
		if p.Text("song") != "sounds/a.ogg" || p.Text("sky") != "#10203080" || p.Text("note") != "one\ntwo" || p.Class("boss").Number("hp") != 3 {
			t.Errorf("the map's properties are %v", p)
		}
		wantScreen(t, g, "..XXXX.")
		g.Frames(2)
		wantScreen(t, g, "..oooo.")
		if err := g.SetField(e, "tilemap", "solid", []any{1.0}); err != nil {
			t.Fatal(err)
		}
		wantSolids(t, g, everywhere, "10,10 2x4; 2,0 4x2 one-way")

		enginetest.Contains(t, g.SetField(e, "tilemap", "path", "maps/lost"), "maps/lost")
		if g.Find("Door") == 0 {
			t.Error("a failed write took the level away")
		}
		if err := g.SetField(e, "tilemap", "path", "maps/empty"); err == nil {
			t.Error("tile 1 is still listed as solid, and the new map has no tiles")
		}
		if g.Add(e, tilemap.Map{Path: "maps/empty"}); g.Find("Door") != 0 {
			t.Error("the old level's objects are still there")
		}
	}
}

func TestAServerFindsTheSameWallsWithNoImages(t *testing.T) {
	g := enginetest.Start(t, jengine.WithCore(transform.New(), tilemap.New()), enginetest.Assets(map[string]string{
		"sets/rich.tsx": richTileset,
		"level.tmx": tmx(`<tileset firstgid="1" source="sets/rich.tsx"/><layer name="a" width="2" height="1"><data encoding="csv">1,3</data></layer>
		 <layer name="walls" width="1" height="2"><data encoding="csv">0,3</data></layer>`),
	}))
	g.Spawn(tilemap.Map{Path: "level.tmx", Layers: []tilemap.Layer{{Name: "walls", Solid: true}}})
	wantSolids(t, g, everywhere, "0,0 2x1; 0,2 2x2")
	g.Spawn(tilemap.Map{Path: "level.tmx", Layers: []tilemap.Layer{{Name: "wals", Solid: true}}})
	g.WantError("level.tmx", `did you mean "walls"`)
}

func TestBadMapsNameThePlaceAndTheCause(t *testing.T) {
	layer := func(attributes, data string) string {
		return tmx(tmxTileset + "\n" + `<layer name="L" ` + attributes + `>` + data + `</layer>`)
	}
	const one = `width="1" height="1"`
	for _, c := range [][]string{
		{strings.Replace(tmx(""), "orthogonal", "oblique", 1), "level:2:", "the map is oblique"},
		{strings.Replace(tmx(""), `"orthogonal"`, `"staggered" staggeraxis="z"`, 1), "level:2:", "staggeraxis", `"z"`},
		{strings.Replace(tmx(""), `"orthogonal"`, `"hexagonal" hexsidelength="4"`, 1), "the hex side is 4"},
		{strings.Replace(tmj("", ""), `"orthogonal"`, `"hexagonal", "staggerindex": "all"`, 1), "level:1:", `"odd" or "even"`},
		{"", "the file is empty"},
		{"{}", "no Tiled map"},
		{richTileset, `a "tileset", not a "map"`},
		{tmx("<layer>"), "level:4:", "closed by </map>"},
		{tmx(strings.Repeat("<group>", 300)), "nested more than 200"},
		{tmx(strings.Repeat("<group/>", 1025)), "more than 1024 layers"},
		{
			tmx(shapedTileset(strings.Repeat("<object><ellipse/></object>", 250)) + "<objectgroup>" + strings.Repeat(`<object gid="1"/>`, 250) + "</objectgroup>"),
			"more than 4194304 properties and points",
		},
		{tmx(strings.Repeat(" ", 16<<20)), "limit of 16 MiB"},
		{strings.Replace(tmx(""), `tilewidth="2"`, `tilewidth="0"`, 1), "tiles are 0 by 2"},
		{layer(`width="wide"`, ""), "level:4:", "width", `"wide"`},
		{layer(`opacity="NaN"`, ""), "level:4:", "opacity"},
		{layer(`tintcolor="red"`, ""), "level:4:", "a colour"},
		{layer(`width="-1" height="-1"`, `<data encoding="csv">1</data>`), "negative"},
		{layer(one, `<data encoding="csv">1,2</data>`), "level:4:", `layer "L"`, "there are 2 tiles, and 1 by 1 needs 1"},
		{layer(one, `<data encoding="csv">x</data>`), "level:4:", "a tile's number"},
		{layer(one, `<data encoding="csv">4</data>`), `layer "L"`, "tile 4 is in no tileset"},
		{layer(one, `<data encoding="hex">1</data>`), `"hex"`},
		{layer(one, `<data encoding="base64">!</data>`), "base64"},
		{layer(one, `<data encoding="base64">AAAA</data>`), "3 bytes"},
		{layer(one, `<data encoding="base64" compression="lzma">AAAA</data>`), `"lzma"`},
		{layer(one, `<data encoding="base64" compression="zlib">`+packed("gzip", 1)+`</data>`), "unpacked as zlib"},
		{layer(one, `<properties><property name="solid" value="true"/></properties><data encoding="csv">1</data>`), `"solid" must be of type bool`},
		{tmj(jsonTileset, `{"type": "tilelayer", "name": "L", "width": 2, "height": 1, "data": [1,`+"\n"+`-1]}`), "level:3:1:", "a tile's number"},
		{tmx(`<tileset firstgid="1" source="lost.tsx"/>`), "level:3:", "maps/lost.tsx"},
		{tmx(`<tileset firstgid="1" source="../../out.tsx"/>`), "leads out of the project"},
		{tmx(`<tileset firstgid="1" source="level"/>`), `a "map", not a "tileset"`},
		{tmx(strings.Replace(tmxTileset, "tiles.png", "lost.png", 1)), `tileset "set"`, "lost.png"},
		{tmx(`<objectgroup><object template="level"/></objectgroup>`), "no template"},
		{tmx(`<objectgroup><object gid="7"/></objectgroup>`), "tile 7 is in no tileset"},
		{tmx(`<objectgroup><object id="8"><properties><property name="prefab" value="lost"/></properties></object></objectgroup>`), "object 8", "lost.prefab"},
	} {
		g, _ := load(t, c[0])
		g.WantError(append(c[1:], "maps/level")...)
	}
}

func TestHugeMapsAreRefusedBeforeTheyTakeMemory(t *testing.T) {
	cases := map[string]string{
		`"width": 100000, "height": 100000, "data": []`: "limit of 16777216 cells",
		`"chunks": [{"width": 1, "height": 1, "data": [0]}, {"x": 9999999, "y": 9999999, "width": 1, "height": 1, "data": [0]}]`: "limit of 16777216 cells",
	}
	zeros := make([]uint32, 2<<20)
	for _, how := range []string{"gzip", "zlib", "zstd"} {
		bomb := fmt.Sprintf(`"width": 2, "height": 2, "encoding": "base64", "compression": %q, "data": %q`, how, packed(how, zeros...))
		cases[bomb] = "more than the 4 tiles"
	}
	for fields, want := range cases {
		g := start(t, map[string]string{"level": tmj("", `{"type": "tilelayer", `+fields+`}`)})
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		g.Spawn(tilemap.Map{Path: "level"})
		runtime.ReadMemStats(&after)
		g.WantError(want)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 2<<20 {
			t.Errorf("%.70s: it took %d bytes", fields, taken)
		}
	}
}

func FuzzTiled(f *testing.F) {
	f.Add(tmx(objectsTMX))
	f.Add(objectsJSON)
	f.Add(tmx(tmxTileset + `<layer width="1" height="1"><data encoding="base64" compression="zlib">` + packed("zlib", 1) + `</data></layer>`))
	f.Add(tmj(jsonTileset, `{"type": "tilelayer", "chunks": [{"x": -1, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]}`))
	f.Add(oriented(isometric, shapedTileset(`<object width="2" height="1"><ellipse/></object><object><polyline points="0,0 2,2"/></object>`)+
		sixCells+`<objectgroup><object gid="1" opacity="0.5"/><object width="9"><text wrap="1" halign="right">a b</text></object></objectgroup>`))
	f.Add(oriented(`orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="2" tilewidth="5" tileheight="3" backgroundcolor="#123456"`,
		tilesetWith(`tilerendersize="grid" fillmode="preserve-aspect-fit"`)+sixCells))
	f.Add(oriented(`orientation="staggered" tilewidth="4" tileheight="2" infinite="1"`, tmxTileset+
		`<layer><data encoding="csv"><chunk x="-1" y="-1" width="1" height="2">1,2</chunk></data></layer>`))
	f.Fuzz(func(t *testing.T, level string) {
		g, e := load(t, level, objectFiles()...)
		if e != 0 {
			g.Add(e, tilemap.Map{Path: "maps/level", Slopes: true, EditorLook: true})
			check(t, g.Reload("maps/level"))
		}
		for _, err := range g.Errors() {
			if !strings.Contains(err.Error(), "maps/level") || strings.Contains(err.Error(), "panic at") {
				t.Fatal(err)
			}
		}
		g.Frames(1)
		tilemap.From(g.Host).AppendSolids(nil, pack.Rect{W: 50, H: 50})
	})
}
