package realm

import (
	"encoding/json"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
)

// startGuardedBattle starts an engine whose party has walked onto the wolf's square, and taken a turn there.
func startGuardedBattle(t testing.TB) (*enginetest.Game, *trial) {
	t.Helper()
	g, e := startEngine(t, valeWith(t), "", "")
	r := watch(t, From(g.Host).Game(e))
	r.do("travel:cellar,1,1")
	r.walk("e")
	must(t, r.BattleAuto())
	return g, r
}

func TestANewEngineResumesAsTheOriginalPlaysOn(t *testing.T) {
	t.Parallel()
	original := startWandering(t)
	inBattle := 0
	for range 30 {
		resumed := startWandering(t)
		must(t, resumed.LoadJSON(original.SaveJSON()))
		same(t, shown(t, resumed), shown(t, original))
		if From(original.Host).Game(original.Find("Game")).battle != nil {
			inBattle++
		}
		sameFrames(t, playTicks(t, resumed, 20), playTicks(t, original, 20))
	}
	if inBattle == 0 || inBattle == 30 {
		t.Errorf("%d of the saves were made in a battle", inBattle)
	}
}

func TestAGuardedBattleResumesWithItsWayBackAndTheEditedTiles(t *testing.T) {
	t.Parallel()
	original, r := startGuardedBattle(t)
	r.seed = math.MaxUint64
	ecs.Get[tilemap.Map](original.World(), original.Find("Ground")).Layer("ground").Tiles[0] = 5
	resumed, _ := startEngine(t, valeWith(t), "", "")
	must(t, resumed.LoadJSON(original.SaveJSON()))
	game := From(resumed.Host).Game(resumed.Find("Game"))
	same(t, game.seed, r.seed)
	same(t, game.battle.guard.flag, r.battle.guard.flag)
	same(t, game.battle.arrival.walked, true)
	game.withdraw(OutcomeDraw)
	r.withdraw(OutcomeDraw)
	same(t, game.State(), r.State())
	resumed.Tick()
	same(t, ecs.Get[tilemap.Map](resumed.World(), resumed.Find("Ground")).Layer("ground").Tiles[0], 5)
}

func TestAGameOfNoEntityIsSavedOnceItIsKept(t *testing.T) {
	t.Parallel()
	start := func() (*enginetest.Game, *trial) {
		g, r := enginetest.Start(t), newTrial(t)
		pack.Keep(g.Host, "quest", r.Game)
		g.Frames(1)
		return g, r
	}
	original, played := start()
	played.do("join:ox; travel:field,1,1; battle:wolf")
	resumed, loaded := start()
	must(t, resumed.LoadJSON(original.SaveJSON()))
	same(t, loaded.fight(), played.fight())
	same(t, loaded.State(), played.State())
}

func TestADamagedEngineSaveIsRefused(t *testing.T) {
	t.Parallel()
	g, _ := startGuardedBattle(t)
	good := g.SaveJSON()
	g.Tick()
	before := shown(t, g)
	for _, c := range []struct{ pattern, damage, want string }{
		{`"version":1`, `"version":2`, "version 2"},
		{`"seed":"7"`, `"seed":"x"`, "seed: want"},
		{`"entity":\d+,"events"`, `"entity":99,"events"`, `no component "realm_game"`},
		{`"foe":"wolf","ground"`, `"foe":"wlof","ground"`, `battle.foe: there is no foe "wlof"`},
		{`"ground":\["`, `"ground":["#`, "battle.ground: want 9 rows"},
		{`"id":"hero","party":true`, `"id":"ox","party":true`, `"ox" is not in the party`},
		{`"id":"wolf#1"`, `"id":"hero"`, "on the field twice"},
		{`"hp":\d+,"id":"wolf#1"`, `"hp":0,"id":"wolf#1"`, "battle.turn"},
		{`"turn":\d+`, `"turn":9`, "battle.turn: want"},
		{`"arrival":{"map":"cellar"`, `"arrival":{"map":"moon"`, "battle.arrival"},
	} {
		damaged := regexp.MustCompile(c.pattern).ReplaceAllString(good, c.damage)
		enginetest.Contains(t, g.LoadJSON(damaged), Name, c.want)
		same(t, shown(t, g), before)
	}
}

func TestNoNumberInASavedBattleCrashesTheGame(t *testing.T) {
	t.Parallel()
	_, r := startGuardedBattle(t)
	data, err := r.MarshalData()
	must(t, err)
	good, err := json.Marshal(data)
	must(t, err)
	for _, number := range regexp.MustCompile(`:\d+`).FindAllIndex(good, -1) {
		for damage := range strings.FieldsSeq(":-1 :0 :1 :8 :11 :1e9 :1e300") {
			must(t, json.Unmarshal([]byte(string(good[:number[0]])+damage+string(good[number[1]:])), &data))
			if loaded := watch(t, r.world.NewGame(1)); loaded.UnmarshalData(data) == nil {
				loaded.State()
				loaded.fight()
			}
		}
	}
}
