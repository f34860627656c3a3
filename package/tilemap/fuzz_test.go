package tilemap_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
)

// playFuzzed draws and searches a game's maps. Each error must be an ordinary one that names a place.
func playFuzzed(t *testing.T, g *enginetest.Game, place string) {
	t.Helper()
	for _, err := range g.Errors() {
		if !strings.Contains(err.Error(), place) || strings.Contains(err.Error(), "panic at") {
			t.Fatal(err)
		}
	}
	g.Frames(1)
	tilemap.From(g.Host).AppendSolids(nil, pack.Rect{W: 50, H: 50})
}

// The files that a map refers to: a tileset, a template, and an LDtk level that is saved apart.
func FuzzFilesBesideAMap(f *testing.F) {
	f.Add(richTileset)
	f.Add(`{"name": "set", "tilewidth": 2, "tileheight": 2, "image": "../tiles.png",
		"tiles": [{"id": 1, "animation": [{"tileid": 0, "duration": 9}], "objectgroup": {"objects": [{"width": 1, "height": 2}]}}]}`)
	f.Add(`<template><tileset firstgid="1" source="rich.tsx"/><object gid="2" width="4" height="2"/></template>`)
	f.Add(`{"type": "template", "object": {"polygon": [{"x": 0, "y": 0}, {"x": 3, "y": 0}, {"x": 0, "y": 3}]}}`)
	f.Add(ldtkLevel("B", walls("0,2,0,1")))
	f.Fuzz(func(t *testing.T, file string) {
		g := start(t, map[string]string{
			"maps/file": file, "maps/rich.tsx": richTileset,
			"maps/tileset.tmx":  tmx(`<tileset firstgid="1" source="file"/><layer width="2" height="1"><data encoding="csv">1,2</data></layer>`),
			"maps/template.tmx": tmx(`<objectgroup><object id="1" template="file" x="2" y="2"/></objectgroup>`),
			"maps/level.ldtk":   ldtkProject(`{"identifier": "B", "pxWid": 8, "pxHei": 2, "externalRelPath": "file"}`),
		})
		for _, path := range []pack.Asset{"maps/tileset.tmx", "maps/template.tmx", "maps/level.ldtk"} {
			g.Spawn(tilemap.Map{Path: path, Slopes: true})
		}
		playFuzzed(t, g, "maps/")
	})
}

// A map as a scene gives it, with no file: rows and a legend, or lists.
func FuzzTextLevel(f *testing.F) {
	f.Add(`{"tileset": "tiles.png", "tile_size": [2, 2], "rows": ["#/é", " ."], "legend": {"#": {"tile": 1, "solid": true},
		"/": {"color": "#f00", "points": [[0, 1], [1, 0], [1, 1]]}, "é": {"entity": {"name": "Coin"}}}}`)
	f.Add(`{"orientation": "hexagonal", "tile_size": [7, 8], "hex_side": 3, "stagger_x": true, "solid": [2],
		"layers": [{"name": "a", "width": 2, "column": -1, "tiles": [1, 2, 0, 536870914]}]}`)
	f.Fuzz(func(t *testing.T, fields string) {
		var data any
		if json.Unmarshal([]byte(fields), &data) != nil {
			return
		}
		g := start(t, nil)
		_, err := g.SpawnData(map[string]any{"components": map[string]any{"tilemap": data}})
		g.Report(err)
		playFuzzed(t, g, "tilemap")
	})
}
