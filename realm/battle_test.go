package realm

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

// stage rearranges the battle as drawn: # is a wall, and a digit is the fighter at that place in the initiative.
func (r *trial) stage(rows ...string) {
	r.battle.walls = obstacleGrid{}
	for y, row := range rows {
		for x, c := range row {
			if c == '#' {
				r.battle.walls[y][x] = true
			} else if c != '.' {
				f := &r.battle.fighters[c-'0']
				f.X, f.Y = x, y
			}
		}
	}
}

func TestInitiativeAndTurns(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.refuses(r.BattleAuto)
	r.do("join:wren; battle:rat")
	var order []string
	for _, f := range r.State().Battle.Fighters {
		order = append(order, f.ID)
	}
	same(t, order, []string{"wren", "hero", "rat#1", "rat#2", "rat#3"})
	for _, forbidden := range []func() error{
		r.BattleAI, r.Talk, func() error { return r.Move(1, 0) }, func() error { return r.Rest(1) },
		func() error { return r.Travel("field", 1, 1) }, func() error { return r.BattleMove(1, 1) },
		func() error { return r.BattleMove(0, 1) }, func() error { return r.BattleAttack("hero") },
		func() error { return r.BattleAttack("rat#1") },
	} {
		r.refuses(forbidden)
	}
	enginetest.Contains(t, r.BattleAttack("rat"), `no fighter "rat"; did you mean "rat#1"?`)
	for range 3 {
		must(t, r.BattleMove(1, 0))
	}
	r.refuses(func() error { return r.BattleMove(1, 0) })
	b := r.State().Battle
	same(t, []any{b.Turn, b.CanAct, b.Nearest, b.InReach}, []any{"wren", true, "rat#2", []string{"rat#1", "rat#2"}})
	must(t, r.BattleAttack("rat#1"))
	must(t, r.BattleEndTurn())
	b = r.State().Battle
	same(t, []any{b.Turn, b.CanAct}, []any{"rat#2", false}) // the first is down
	r.refuses(r.BattleGuard)
	r.SetPaused(true)
	r.refuses(r.BattleAI)
}

func TestDamage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		attack string
		guard  bool
		want   map[int]bool
	}{
		{"9", false, map[int]bool{8: true, 9: true, 10: true}},
		{"9", true, map[int]bool{4: true, 5: true}},
		{"0", false, map[int]bool{1: true}},
	} {
		r := newTrial(t, `"attack": 99`, `"attack": `+c.attack, `"hp": 30`, `"hp": 900`)
		r.do("battle:dragon")
		r.stage("01")
		for range 40 {
			if c.guard {
				must(t, r.BattleGuard())
			} else {
				must(t, r.BattleEndTurn())
			}
			must(t, r.BattleAI())
		}
		got := map[int]bool{}
		for _, e := range r.events[1:] {
			got[e.Damage] = true
		}
		same(t, got, c.want)
	}
}

func TestWallsBlockShotsFromEitherEnd(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.do("join:wren; battle:dragon")
	r.stage("0.#.2", "1")
	r.refuses(func() error { return r.BattleAttack("dragon#1") })
	r.stage("0.1.2")
	must(t, r.BattleAttack("dragon#1"))
	walls := obstacleGrid{3: {4: true}, 5: {5: true, 7: true}}
	for i := range 99 * 99 {
		p, q := point{i % 11, i / 11 % 9}, point{i / 99 % 11, i / 99 / 11}
		same(t, walls.hasLineOfSight(p, q), walls.hasLineOfSight(q, p))
	}
}

func TestPathsGoRoundWalls(t *testing.T) {
	t.Parallel()
	r := newTrial(t, `"defense": 1,`, `"move": 50,`)
	r.do("battle:dragon")
	r.stage("....", ".###", "..0#1", ".###")
	steps := 0
	for ; r.BattleApproach("dragon#1") == nil; steps++ {
	}
	same(t, steps, 9)
	must(t, r.BattleAttack("dragon#1"))
}

func TestAFoeThatCannotBeReached(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.do("battle:rat")
	r.stage("1#0", "##", "", "", "", "", "", "", ".........23")
	same(t, r.State().Battle.Nearest, "rat#2")
	r.refuses(func() error { return r.BattleApproach("rat#1") })
	same(t, r.fight(), "draw")
	downed := 0
	for _, e := range r.events {
		if e.Kind == "down" {
			downed++
		}
	}
	same(t, []int{downed, r.gold}, []int{2, 10})

	r = newTrial(t, `"hp": `, `"move": 0, "hp": `)
	r.do("battle:wolf")
	same(t, r.fight(), "draw")
}

func TestFieldsAreFair(t *testing.T) {
	t.Parallel()
	r := newTrial(t, `"count": 3`, `"count": 14`)
	must(t, r.Travel("field", 2, 2))
	for range 50 {
		r.do("battle:rat")
		b := r.battle
		if b.walls == (obstacleGrid{}) || !b.walls.isConnected() {
			t.Fatalf("want clutter that walls nothing in, got %q", b.walls.rows())
		}
		for i := range b.fighters {
			if f := &b.fighters[i]; onEdge(f.at()) || b.blocked(f)[f.Y][f.X] {
				t.Fatalf("%s starts at %v on %q", f.ID, f.at(), b.walls.rows())
			}
		}
		r.battle = nil
	}
}

func TestDefeatAndRevival(t *testing.T) {
	t.Parallel()
	r := newTrial(t)
	r.do("battle:dragon")
	same(t, r.fight(), "lost")
	same(t, r.events[len(r.events)-1].Kind, "over")
	same(t, r.State().Over, true)
	r.refuses(func() error { return r.Move(1, 0) })
	must(t, r.Rest(8))
	r.walk("e")

	r.do("join:wren")
	r.party[1].hp = 0
	r.do("battle:wolf")
	same(t, r.fight(), "won")
	same(t, []int{r.party[0].level, r.party[0].maxHP(), r.party[1].level, r.party[1].xp}, []int{2, 35, 1, 0})
}
