package realm

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// The game comes before its ground, which is therefore not yet built when the game starts.
const valeScene = `{"version": 2, "entities": [
	{"name": "Game", "components": {"realm_game": {"map_entity": "Ground", "map_layer": "ground", "seed": 7, "tables":
		{"maps": "maps", "people": "people", "party": "party", "foes": "foes", "tiles": "tiles", "config": "config"}} SCRIPT}},
	{"name": "Ground", "components": {"transform": {}, "tilemap": {"tileset": "tiles.png"}}}]}`

func startEngine(t testing.TB, files fstest.MapFS, script, source string) (*enginetest.Game, ecs.Entity) {
	t.Helper()
	var tiles bytes.Buffer
	must(t, png.Encode(&tiles, image.NewRGBA(image.Rect(0, 0, 48, 48))))
	component := ""
	if script != "" {
		component, files[script] = `, "script": {"path": "`+script+`"}`, &fstest.MapFile{Data: []byte(source)}
	}
	files["tiles.png"] = &fstest.MapFile{Data: tiles.Bytes()}
	files["scenes/main.scene"] = &fstest.MapFile{Data: []byte(strings.Replace(valeScene, "SCRIPT", component, 1))}
	opts := []jengine.Option{jengine.WithAssets(files), jengine.WithStartScene("main"), jengine.WithPackages(New())}
	if script != "" {
		opts = append(opts, jengine.WithScripts(lua.New(), js.New()))
	}
	g := enginetest.Start(t, opts...)
	g.Frames(1)
	return g, g.Find("Game")
}

func TestScriptsPlay(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{
		"game.lua": `
			local frame = 0
			function update(e)
				frame = frame + 1
				local function read(field) return Entity.get_custom(e, "RealmState", field) end
				for _, v in ipairs(Entity.get_custom(e, "RealmEvents", "events")) do print(frame, v.kind, v.known, v.x == nil) end
				if frame > 1 then return end
				Realm.move(e, 0, -1)
				print(read("talking") == nil, read("battle") == nil, read("party")[1].max_hp)
				realm_talk(e)
				Realm.say(e, "moon")
				print(read("talking").name, Entity.get_custom(e, "RealmPeople", "people")[1].awake, Entity.get_custom(e, "RealmMap", "rows")[1])
			end`,
		"game.js": `
			let frame = 0;
			function update(e) {
				frame++;
				const read = field => Entity.get_custom(e, "RealmState", field);
				for (const v of Entity.get_custom(e, "RealmEvents", "events")) print(frame, v.kind, v.known, v.x == null);
				if (frame > 1) return;
				Realm.move(e, 0, -1);
				print(read("talking") == null, read("battle") == null, read("party")[0].max_hp);
				realm_talk(e);
				Realm.say(e, "moon");
				print(read("talking").name, Entity.get_custom(e, "RealmPeople", "people")[0].awake, Entity.get_custom(e, "RealmMap", "rows")[0]);
			}`,
	} {
		g, _ := startEngine(t, valeWith(t), name, source)
		g.Frames(3)
		same(t, g.Output.String(), "true\ttrue\t30\nMiller\ttrue\tHHHHHHHH\n2\treply\tfalse\ttrue\n")
	}
}

func TestEveryCommand(t *testing.T) {
	t.Parallel()
	g, e := startEngine(t, valeWith(t), "", "")
	save, called := g.Call("realm_save", e), map[string]bool{"realm_save": true}
	for _, c := range []struct {
		name  string
		args  []any
		field string
		want  any
	}{
		{"talk", nil, "talking.id", "miller"},
		{"say", []any{"grain"}, "flags.told", 2.0},
		{"end_talk", nil, "talking", nil},
		{"move", []any{1, 0}, "x", 3.0},
		{"rest", []any{11}, "hour", 19.0},
		{"pause", []any{true}, "paused", true},
		{"new_game", nil, "hour", 8.0},
		{"travel", []any{"cellar", 1, 1}, "map", "cellar"},
		{"effect", []any{[]any{"gold+1", "battle:wolf"}}, "battle.can_act", false},
		{"battle_ai", nil, "battle.turn", "hero"},
		{"battle_approach", []any{"wolf#1"}, "battle.moves", 2.0},
		{"battle_move", []any{1, 0}, "battle.moves", 1.0},
		{"battle_flee", nil, "battle.turn", "hero"},
		{"battle_attack", []any{"wolf#1"}, "battle.turn", "wolf#1"},
		{"battle_auto", nil, "battle.turn", "hero"},
		{"battle_guard", nil, "battle.round", 3.0},
		{"battle_ai", nil, "battle.nearest", "wolf#1"},
		{"battle_end_turn", nil, "battle.round", 4.0},
		{"load", []any{save}, "gold", 10.0},
	} {
		g.Call("realm_"+c.name, append([]any{e}, c.args...)...)
		called["realm_"+c.name] = true
		if got, err := g.Custom(e, "RealmState", c.field); got != c.want || err != nil {
			t.Fatalf("after %s, %s is %v, not %v: %v", c.name, c.field, got, c.want, err)
		}
	}
	for _, f := range g.Registry().GoFuncs() {
		if f.Package == Name && (!called[f.Name] || f.String() != "Realm."+strings.TrimPrefix(f.Name, "realm_")) {
			t.Errorf("%s (%s) is misnamed or was not called", f.Name, f)
		}
	}
	same(t, len(called), 19)
	_, err := g.Registry().Call("realm_load", e, "{}")
	enginetest.Contains(t, err, "Realm.load", "no version")
	_, err = g.Registry().Call("realm_talk", g.Find("Ground"))
	enginetest.Contains(t, err, `no component "realm_game"`)
}

func TestTheTilemapFollowsTheParty(t *testing.T) {
	t.Parallel()
	g, e := startEngine(t, valeWith(t), "", "")
	shows := func(width, height int, second tilemap.Tile) {
		t.Helper()
		l := ecs.Get[tilemap.Map](g.World(), g.Find("Ground")).Layer("ground")
		same(t, []int{l.Width, l.Height(), int(l.Tiles[1])}, []int{width, height, int(second)})
	}
	shows(8, 5, 1)
	game := From(g.Host).Game(e)
	save := saved(t, game)
	watch(t, game).walk("sws")
	shows(6, 4, 9)
	must(t, game.Load(save))
	shows(8, 5, 1)

	must(t, g.SetField(e, "realm_game", "map_entity", "Nowhere"))
	g.Frames(3)
	g.WantError("map_entity", `no entity "Nowhere"`)
	same(t, From(g.Host).Game(e) == game, true)
	enginetest.Contains(t, g.SetField(e, "realm_game", "tables.foes", "lost"), "lost.json")
	same(t, From(g.Host).Game(e) == game, true)
	g.Destroy(e)
	same(t, From(g.Host).Game(e), nil)
}

func TestBadTablesFailTheScene(t *testing.T) {
	t.Parallel()
	g, _ := startEngine(t, valeWith(t, "1,4>field,1,1", "1,4>field,0,0", "wolves+1", "dance"), "", "")
	g.WantError("realm_game", `row "town": doors.0`, `row "wolf": on_win.0`)
}

func TestAnIdleFrameAllocatesNothing(t *testing.T) {
	g, _ := startEngine(t, valeWith(t), "", "")
	g.Frames(2)
	same(t, testing.AllocsPerRun(50, func() { g.Frames(1) }), 0)
}
