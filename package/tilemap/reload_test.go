package tilemap_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// watched is load for a game whose files change. save writes one, and tells the game.
func watched(t *testing.T, level string, more ...string) (g *enginetest.Game, e ecs.Entity, save func(name, text string)) {
	project := fstest.MapFS{}
	write := func(name, text string) { project["assets/"+name] = &fstest.MapFile{Data: []byte(text)} }
	write("tiles.png", threeTiles)
	write("maps/level", level)
	for i := 0; i < len(more); i += 2 {
		write(more[i], more[i+1])
	}
	g = enginetest.Start(t, jengine.WithProject(project))
	render.From(g.Host).Background = pack.RGB('.' << 16)
	return g, g.Spawn(transform.At(0, 0), tilemap.Map{Path: "maps/level"}), func(name, text string) {
		write(name, text)
		check(t, g.Reload(name))
	}
}

func rowLayer(name, cells string) string {
	return fmt.Sprintf(`<layer name=%q width="%d" height="1"><data encoding="csv">%s</data></layer>`, name, strings.Count(cells, ",")+1, cells)
}

func TestASavedMapKeepsWhatTheGameHasSet(t *testing.T) {
	g, e, save := watched(t, tmx(tmxTileset+rowLayer("a", "1,1,1")+rowLayer("roof", "2,2,2")+rowLayer("gone", "0")))
	s := tilemap.From(g.Host)
	check(t, s.SetHidden(e, "roof", true))
	check(t, s.SetTile(e, "a", 0, 0, 0))
	check(t, s.SetTile(e, "a", 1, 0, 0))
	check(t, s.SetLayer(e, "own", 5, []tilemap.Tile{0, 0, 0, 0, 1}))
	check(t, g.SetField(e, "tilemap", "solid", []any{3.0}))
	var before pack.Snapshot
	check(t, g.Snapshot(&before))
	var changed []pack.Rect
	pack.SolidsChanged.On(g.Host, func(area pack.Rect) { changed = append(changed, area) })

	save("other.txt", "")
	if len(changed) > 0 {
		t.Error("a file that the map does not use has rebuilt it")
	}
	save("maps/level", tmx(tmxTileset+rowLayer("a", "1,3,2,2")+rowLayer("roof", "2,2,2,2")))
	wantScreen(t, g, "..ooXXXXab")
	wantSolids(t, g, everywhere, "2,0 2x2")
	if len(changed) == 0 || ecs.Get[tilemap.Map](g.World(), e).Layer("gone") != nil {
		t.Errorf("solids changed in %v, and the deleted layer may be left", changed)
	}
	check(t, g.Restore(&before))
	wantScreen(t, g, "....ab..ab")
}

func TestASavedMapReplacesOnlyTheObjectsThatChanged(t *testing.T) {
	const same = `<object id="1" name="hero"/><object id="2" name="coin"/>`
	g, e, save := watched(t, tmx(`<objectgroup>`+same+`<object id="3" name="door"/><object id="4" name="deleted"/>
		<object id="5" name="pet"/></objectgroup>`))
	transforms := transform.From(g.Host)
	hero, door, pet := g.Find("hero"), g.Find("door"), g.Find("pet")
	transforms.Move(hero, pack.V(7, 0))
	g.Destroy(g.Find("coin"))
	g.SetPersistent(pet, true)
	save("maps/level", tmx(`<objectgroup>`+same+`<object id="3" name="door" x="9"/><object id="5" name="pet" x="1"/>
		<object id="6" name="new"/></objectgroup><objectgroup name="front"/>`))
	g.Frames(1)
	if at := transforms.World(hero); g.Find("hero") != hero || at.Position.X != 7 || at.Z != -0.002 {
		t.Errorf("the hero is %v at %+v", g.Find("hero"), at)
	}
	if g.World().Alive(door) || transforms.World(g.Find("door")).Position.X != 9 {
		t.Error("the door has not moved")
	}
	objects := ecs.NewQuery1[tilemap.Object](g.World())
	if g.Find("coin") != 0 || g.Find("deleted") != 0 || g.Find("new") == 0 || objects.Len() != 4 {
		t.Errorf("there are %d objects, want the hero, the door, the pet and the new one", objects.Len())
	}
	g.Destroy(e)
	g.Frames(1)
	if objects.Len() != 1 {
		t.Errorf("%d objects outlast the map, want only the pet", objects.Len())
	}
}

func TestSceneryStaysInOrderAndFollowsItsLayer(t *testing.T) {
	level := func(layer string, x int) string {
		return tmx(tmxTileset + fmt.Sprintf(`<objectgroup %s><object id="1" gid="2" x="%d" y="2"/><object id="2" gid="3" y="2"/></objectgroup>`, layer, x))
	}
	g, _, save := watched(t, level("", 4))
	save("maps/level", level("", 1))
	wantScreen(t, g, "ooX...")
	save("maps/level", level(`visible="0"`, 1))
	wantScreen(t, g, "...")
	save("maps/level", level(`offsetx="1"`, 1))
	wantScreen(t, g, ".ooX.")
}

func TestSavedTilesetsTemplatesAndImagesShow(t *testing.T) {
	template := func(gid string) string {
		return `<template><tileset firstgid="1" source="set.tsx"/><object gid="` + gid + `"/></template>`
	}
	g, _, save := watched(t, tmx(`<tileset firstgid="1" source="set.tsx"/>`+rowLayer("a", "1")+
		`<objectgroup><object id="1" template="thing.tx" x="2" y="2"/></objectgroup>`), "maps/set.tsx", tmxTileset, "maps/thing.tx", template("2"))
	g.Spawn(transform.At(4, 0), small(tilemap.Layer{Width: 1, Tiles: []tilemap.Tile{1}}))
	wantScreen(t, g, "abXXab")
	save("maps/thing.tx", template("3"))
	wantScreen(t, g, "abooab")
	save("maps/set.tsx", strings.Replace(tmxTileset, "<image", `<image trans="610000"`, 1))
	wantScreen(t, g, ".booab")
	save("tiles.png", enginetest.Picture("qaXXrs", "cdXXoo"))
	wantScreen(t, g, "q.rsqa")
}

func TestABadSaveLeavesTheOldMap(t *testing.T) {
	const thing = `<objectgroup><object id="1" name="thing"/></objectgroup>`
	const withPrefab = `<objectgroup><object id="2" name="new"/><object id="3"><properties><property name="prefab" value="/late"/></properties></object></objectgroup>`
	g, _, save := watched(t, tmx(tmxTileset+rowLayer("a", "1")+thing))
	old := g.Find("thing")
	for _, bad := range [][2]string{
		{tmx("<layer>"), "closed by"},
		{tmx(tmxTileset + rowLayer("a", "9")), "tile 9"},
		{tmx(tmxTileset + rowLayer("a", "2") + withPrefab), "object 3"},
		{tmx(strings.Replace(tmxTileset, "tiles.png", "late.png", 1) + rowLayer("a", "1")), "late.png"},
	} {
		save("maps/level", bad[0])
		g.WantError("maps/level", bad[1], "the old map stays")
		wantScreen(t, g, "ab")
		if g.Find("thing") != old || g.Find("new") != 0 {
			t.Errorf("%s: the entities have changed", bad[1])
		}
	}
	save("late.png", enginetest.Picture("zz", "zz"))
	wantScreen(t, g, "zz")
}
