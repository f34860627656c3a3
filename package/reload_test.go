package pack_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

// savedFiles is a game whose files a test saves again.
type savedFiles struct {
	*enginetest.Game
	files fstest.MapFS
}

func startWithFiles(t *testing.T, texts map[string]string) savedFiles {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	g := enginetest.Start(t, jengine.WithAssets(files), jengine.WithScripts(lua.New()))
	g.Frames(1)
	return savedFiles{g, files}
}

func (g savedFiles) save(name, text string) error {
	g.files[name] = &fstest.MapFile{Data: []byte(text)}
	return g.Reload(name)
}

func TestEntitiesFollowASavedPrefab(t *testing.T) {
	t.Parallel()
	coin := func(radius, worth, eye int, extra string) string {
		return fmt.Sprintf(`{"components": {"transform": {}, "circle": {"radius": %d}, %s}, "custom": {"Coin": {"worth": %d}},
			"children": [{"name": "Eye", "components": {"transform": {}, "circle": {"radius": %d}}}]}`, radius, extra, worth, eye)
	}
	g := startWithFiles(t, map[string]string{
		"coin.prefab": coin(4, 1, 1, `"style": {}`),
		"big.prefab":  `{"prefab": "coin.prefab", "custom": {"Coin": {"worth": 50}}}`,
		"scenes/main.scene": `{"entities": [{"name": "Plain", "prefab": "coin.prefab"}, {"name": "Big", "prefab": "big"},
			{"name": "Own", "prefab": "coin.prefab", "components": {"circle": {"radius": 9}}}, {"name": "Spent", "prefab": "coin.prefab"}]}`,
	})
	if err := g.SetCustom(g.Find("Spent"), "Coin", "worth", 0); err != nil {
		t.Fatal(err)
	}
	describe := func(e ecs.Entity) string {
		radius, _ := g.Field(e, "circle", "radius")
		worth, _ := g.Custom(e, "Coin", "worth")
		eye, _ := g.Field(g.Children(e)[0], "circle", "radius")
		return fmt.Sprint(radius, worth, eye, g.ComponentsOf(e))
	}
	for _, size := range []int{5, 6} { // twice, since the entities must then follow the second version
		if err := g.save("coin.prefab", coin(size, size, size, `"area": {}`)); err != nil {
			t.Fatal(err)
		}
	}
	enginetest.Contains(t, g.save("coin.prefab", `{"components": {"circel": {}}}`), "coin.prefab:1", "the old prefab goes on")
	late, err := g.SpawnPrefab("big")
	if err != nil {
		t.Fatal(err)
	}
	keys := " " + fmt.Sprint(g.ComponentsOf(late))
	for e, want := range map[ecs.Entity]string{
		g.Find("Plain"): "6 6 6", g.Find("Big"): "6 50 6", g.Find("Own"): "9 6 6", g.Find("Spent"): "6 0 6", late: "6 50 6",
	} {
		if got := describe(e); got != want+keys {
			t.Errorf("%s is %s, want %s", g.Describe(e), got, want+keys)
		}
	}
}

func TestASavedTableReloadsTheScriptsThatHoldIt(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{
		"foes.json":         `[{"id": "bat", "hp": 1}]`,
		"top.lua":           `local bat = Data.get("foes", "bat"); function update() print("top", bat.hp) end`,
		"late.lua":          `print("late starts"); function update() print("late", Data.get("foes.json", "bat").hp) end`,
		"scenes/main.scene": `{"entities": [{"components": {"script": {"path": "top.lua"}}}, {"components": {"script": {"path": "late.lua"}}}]}`,
	})
	g.Output.Reset()
	if err := g.save("foes.json", `[{"id": "bat", "hp": 2}]`); err != nil {
		t.Fatal(err)
	}
	enginetest.Contains(t, g.save("foes.json", `[{"id": "bat",`), "foes.json:1", "the old table goes on")
	g.Frames(1)
	if got := g.Output.String(); got != "top\t2\nlate\t2\n" {
		t.Errorf("it printed %q", got)
	}
}

func (g savedFiles) mustSave(t *testing.T, name, text string) {
	t.Helper()
	if err := g.save(name, text); err != nil {
		t.Fatal(err)
	}
}

func (g savedFiles) mustSpawn(t *testing.T, prefab string) ecs.Entity {
	t.Helper()
	e, err := g.SpawnPrefab(prefab)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func (g savedFiles) wantRadius(t *testing.T, e ecs.Entity, want any) {
	t.Helper()
	if got, _ := g.Field(e, "circle", "radius"); got != want {
		t.Errorf("%s has the radius %v, want %v", g.Describe(e), got, want)
	}
}

func ball(radius int) string {
	return fmt.Sprintf(`{"components": {"transform": {}, "circle": {"radius": %d}}}`, radius)
}

func TestARewindTakesBackWhatAnEntityWasMadeFrom(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{"a.prefab": `{"components": {"transform": {}}}`})
	early := g.mustSpawn(t, "a")
	var before pack.Snapshot
	g.Report(g.Snapshot(&before))
	gone := g.mustSpawn(t, "a")
	g.mustSave(t, "a.prefab", ball(1))
	g.Report(g.Restore(&before))
	plain := g.Spawn(transform.At(0, 0))
	if plain != gone {
		t.Fatalf("the id %v was not used again", gone)
	}
	g.mustSave(t, "a.prefab", ball(2))
	g.wantRadius(t, plain, nil)
	g.wantRadius(t, early, 2.0)
}

func TestWhatAPrefabDropsGoesUnlessTheSceneGaveIt(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{
		"a.prefab":          `{"components": {"transform": {}, "circle": {"radius": 1}}, "custom": {"Coin": {"worth": 5}}}`,
		"scenes/main.scene": `{"entities": [{"name": "Plain", "prefab": "a"}, {"name": "Own", "prefab": "a", "components": {"circle": {"radius": 9}}}]}`,
	})
	g.mustSave(t, "a.prefab", `{"components": {"transform": {}}}`)
	g.wantRadius(t, g.Find("Plain"), nil)
	g.wantRadius(t, g.Find("Own"), 9.0)
	if worth, err := g.Custom(g.Find("Plain"), "Coin", "worth"); worth != nil || err != nil {
		t.Errorf("it is still worth %v: %v", worth, err)
	}
}

func TestAChildFollowsOnlyItsOwnEntryInItsOwnFile(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{
		"a.prefab": `{"prefab": "x"}`, "x.prefab": `{"children": [` + ball(1) + `]}`, "y.prefab": `{"children": [` + ball(99) + `]}`,
	})
	g.mustSpawn(t, "a")
	child := g.Children(g.mustSpawn(t, "x"))[0]
	g.mustSave(t, "a.prefab", `{"prefab": "y"}`)
	g.wantRadius(t, child, 1.0)
	g.mustSave(t, "a.prefab", `{}`)
	delete(g.files, "y.prefab") // which nothing includes now
	g.mustSave(t, "x.prefab", `{"children": [`+ball(2)+`]}`)
	g.wantRadius(t, child, 2.0)
	g.mustSave(t, "x.prefab", `{"children": [`+ball(7)+`,`+ball(2)+`]}`)
	g.wantRadius(t, child, 2.0)
}

func TestMendingATableStartsTheScriptThatItStopped(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{"foes.json": `[{"id": `, "a.lua": `print(Data.get("foes", "bat").hp)`})
	g.Spawn(pack.Script{Path: "a.lua"})
	g.WantError("foes.json:1")
	g.mustSave(t, "foes.json", `[{"id": "bat", "hp": 2}]`)
	if got := g.Output.String(); got != "2\n" {
		t.Errorf("it printed %q", got)
	}
}

func sprite(image string) string {
	return `{"components": {"transform": {}, "sprite": {"image": "` + image + `"}}}`
}

func TestAPrefabThatItsEntitiesCannotFollowIsRefused(t *testing.T) {
	t.Parallel()
	with := func(radius int, image string) string {
		return fmt.Sprintf(`{"components": {"transform": {}, "circle": {"radius": %d}, "sprite": {"image": %q}}}`, radius, image)
	}
	picture := enginetest.Picture("a")
	g := startWithFiles(t, map[string]string{"a.prefab": with(1, "a.png"), "a.png": picture, "b.png": picture})
	first := g.mustSpawn(t, "a")
	enginetest.Contains(t, g.save("a.prefab", with(2, "typo.png")), "a.prefab", "typo.png", "the old prefab goes on")
	second := g.mustSpawn(t, "a")
	g.wantRadius(t, first, 1.0)
	g.wantRadius(t, second, 1.0)
	g.mustSave(t, "a.prefab", with(3, "b.png"))
	for _, e := range []ecs.Entity{first, second} {
		g.wantRadius(t, e, 3.0)
		if image, _ := g.Field(e, "sprite", "image"); image != "b.png" {
			t.Errorf("it shows %v", image)
		}
	}
}

func TestWhatCouldNotStartIsTriedAgainAfterASave(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{
		"a.prefab": sprite("typo.png"),
		"scenes/main.scene": `{"entities": [{"name": "A", "children": [` + sprite("late.png") + `]}, {"name": "B", "prefab": "a"},
			{"name": "C", "prefab": "a", "components": {"sprite": {"flip_x": true}}}]}`,
	})
	g.WantError("late.png", "typo.png")
	g.mustSave(t, "notes.txt", "") // which gives no news
	for range 2 {
		enginetest.Contains(t, g.save("late.png", "no picture"), "main.scene:1", "late.png")
		enginetest.Contains(t, g.save("a.prefab", sprite("typo.png")), "typo.png")
	}
	g.mustSave(t, "late.png", enginetest.Picture("a"))
	g.mustSave(t, "a.prefab", sprite("late.png"))
	for _, e := range []ecs.Entity{g.Children(g.Find("A"))[0], g.Find("B"), g.Find("C")} {
		if image, _ := g.Field(e, "sprite", "image"); image != "late.png" {
			t.Errorf("%s shows %v", g.Describe(e), image)
		}
	}
}

func TestEverySaveReportsItsMistakeAnew(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{"a.lua": ``})
	g.Spawn(pack.Script{Path: "a.lua"})
	for range 2 {
		g.mustSave(t, "a.lua", `function update() missing() end`)
		g.Frames(1)
		g.WantError("a.lua:1")
	}
	enginetest.Contains(t, g.save("scenes/next.scene", `{"entities": [{"nam": "A"}]}`), "scenes/next.scene:1", `"name"`)
}

func TestChildrenOfOneNameFollowInOrder(t *testing.T) {
	t.Parallel()
	car := func(front, back int, more string) string {
		const wheel = `{"name": "Wheel", "components": {"transform": {}, "circle": {"radius": %d}}}`
		return fmt.Sprintf(`{"children": [%s`+wheel+`,`+wheel+`,%s]}`, more, front, back, ball(front))
	}
	g := startWithFiles(t, map[string]string{"car.prefab": car(1, 2, "")})
	parts := g.Children(g.mustSpawn(t, "car"))
	g.mustSave(t, "car.prefab", car(3, 4, `{"name": "Horn"},`))
	for i, want := range []float64{3, 4, 3} {
		g.wantRadius(t, parts[i], want)
	}
}

func TestAPrefabThatWasAwayIsFollowedWhenItIsBack(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{"a.prefab": ball(1), "b.prefab": ball(1)})
	g.mustSpawn(t, "a")
	e := g.mustSpawn(t, "b")
	delete(g.files, "b.prefab")
	g.mustSave(t, "a.prefab", ball(2))
	g.mustSave(t, "b.prefab", ball(6))
	g.wantRadius(t, e, 6.0)
}

func TestATypedBagKeepsAFieldThatItsPrefabDrops(t *testing.T) {
	t.Parallel()
	type loot struct {
		Worth, Weight int `script:"write"`
	}
	g := startWithFiles(t, map[string]string{"a.prefab": `{"custom": {"Loot": {"worth": 5, "weight": 1}}}`})
	pack.RegisterBag(g.Host, pack.Bag[loot]{Name: "Loot"})
	e := g.mustSpawn(t, "a")
	g.mustSave(t, "a.prefab", `{"custom": {"Loot": {"weight": 2}}}`)
	if got := *ecs.Get[loot](g.World(), e); got != (loot{Worth: 5, Weight: 2}) {
		t.Errorf("it has %+v", got)
	}
}

func TestARefusedPrefabChangesNothingAndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{
		"a.prefab": `{"components": {"transform": {}, "rect": {}, "circle": {"radius": 1}, "sprite": {"image": "a.png"}}}`,
		"b.prefab": ball(1), "a.png": enginetest.Picture("a"),
		"scenes/main.scene": `{"entities": [{"name": "A", "prefab": "a", "components": {"circle": {"radius": 5}}}]}`,
	})
	own, other := g.Find("A"), g.mustSpawn(t, "b")
	g.Call("Entity.set", own, "rect", "radius", 9)
	g.Call("Entity.add", own, "style")
	describe := func() string {
		rect, _ := g.Field(own, "rect", "")
		place, _ := g.Field(own, "transform", "")
		return fmt.Sprint(g.ComponentsOf(own), rect, place)
	}
	before := describe()
	refused := `{"components": {"transform": {"z": 3}, "circle": {"radius": 5}, "style": {}, "body": {}, "sprite": {"image": "typo.png"}}}`
	enginetest.Contains(t, g.save("a.prefab", refused), "the old prefab goes on")
	g.wantRadius(t, own, 5.0)
	if after := describe(); after != before {
		t.Errorf("it was %s, and is %s", before, after)
	}
	g.mustSave(t, "b.prefab", ball(2))
	g.wantRadius(t, other, 2.0)
}

func TestWhatCannotBeTakenBackWaitsUntilAPrefabIsAccepted(t *testing.T) {
	t.Parallel()
	g := startWithFiles(t, map[string]string{
		"a.prefab": `{"components": {"transform": {}, "circle": {}, "script": {"path": "a.lua"}}}`,
		"a.lua":    `print("a")`, "b.lua": `print("b")`,
	})
	e := g.mustSpawn(t, "a")
	before := fmt.Sprint(g.ComponentsOf(e))
	for want, components := range map[string]string{
		`"transform" cannot go while "circle"`: `"circle": {}`,
		"typo.wav":                             `"transform": {}, "circle": {}, "body": {}, "sound": {"path": "typo.wav"}`,
	} {
		enginetest.Contains(t, g.save("a.prefab", `{"components": {"script": {"path": "b.lua"}, `+components+`}}`), want, "the old prefab goes on")
		if after := fmt.Sprint(g.ComponentsOf(e)); after != before || g.Output.String() != "a\n" {
			t.Errorf("it has %s, and has printed %q", after, g.Output.String())
		}
	}
	enginetest.Contains(t, g.save("a.prefab", `{"components": {"script": {"path": "typo.lua"}}}`), "typo.lua", "the old prefab goes on")
	g.mustSave(t, "a.prefab", `{"components": {"script": {"path": "b.lua"}}}`)
	if keys := fmt.Sprint(g.ComponentsOf(e)); keys != "[script]" || g.Output.String() != "a\nb\n" {
		t.Errorf("it has %s, and has printed %q", keys, g.Output.String())
	}
}

func TestAPrefabMayStateAComponentThatAnotherBrought(t *testing.T) {
	t.Parallel()
	const crate = `{"components": {"transform": {}, "circle": {}, "body": {}%s}}`
	g := startWithFiles(t, map[string]string{"a.prefab": fmt.Sprintf(crate, ""), "a.lua": `print("a")`})
	e := g.mustSpawn(t, "a")
	g.mustSave(t, "a.prefab", fmt.Sprintf(crate, `, "area": {"radius": 8}, "script": {"path": "a.lua"}`))
	if radius, _ := g.Field(e, "area", "radius"); radius != 8.0 || g.Output.String() != "a\n" {
		t.Errorf("its area's radius is %v, and it has printed %q", radius, g.Output.String())
	}
}

func TestComponentsThatNeedEachOtherComeAndGoInOneSave(t *testing.T) {
	t.Parallel()
	picture := enginetest.Picture("a")
	g := startWithFiles(t, map[string]string{
		"a.prefab": `{"components": {"transform": {}, "script": {"args": 1}}}`, "a.lua": "", "a.png": picture, "b.png": picture,
		"b.json":            `{"frames": {"f": {"frame": {"w": 1, "h": 1}}}, "animations": {"run": ["f"]}}`,
		"scenes/main.scene": `{"entities": [{"name": "A", "prefab": "a", "components": {"script": {"path": "a.lua"}}}]}`,
	})
	for _, step := range [][2]string{
		{`, "outline": {}, "sprite": {"image": "a.png"}`, "outline script sprite transform"},
		{`, "style": {}, "outline": {}, "sprite": {"image": "b.png"}, "animation": {"clip": "run"}`, "animation outline script sprite style transform"},
		{``, "script transform"},
	} {
		g.mustSave(t, "a.prefab", `{"components": {"transform": {}, "script": {"args": 2}`+step[0]+`}}`)
		if got := strings.Join(slices.Sorted(slices.Values(g.ComponentsOf(g.Find("A")))), " "); got != step[1] {
			t.Errorf("it has %s, want %s", got, step[1])
		}
	}
}
