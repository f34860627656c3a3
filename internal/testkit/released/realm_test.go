package released_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine/realm"
)

func newVale(t *testing.T, set string, seed uint64) *realm.Game {
	t.Helper()
	tables := realm.Tables{Maps: "data/maps", People: "data/people", Party: "data/party", Foes: "data/foes", Config: "data/config"}
	world, err := realm.Load(os.DirFS(filepath.Join(source(set, "vale"), "assets")), tables)
	must(t, err)
	return world.NewGame(seed)
}

// fightBoars plays a battle to its end, and returns the damage of each blow, which the dice decide.
func fightBoars(t *testing.T, g *realm.Game) (blows []int) {
	t.Helper()
	cancel := g.Listen(func(event realm.Event) {
		if event.Kind == "hit" {
			blows = append(blows, event.Damage)
		}
	})
	defer cancel()
	must(t, g.Apply("battle:boar"))
	for g.State().Battle != nil {
		must(t, g.BattleAuto())
	}
	return blows
}

// writeRealmSave is the recorder's side of TestRealmSave. It saves after a battle, in the middle of a conversation.
func writeRealmSave(t *testing.T, set string) {
	t.Helper()
	g := newVale(t, set, seed)
	must(t, g.Move(1, 0))
	must(t, g.Move(1, 0))
	must(t, g.Apply("join:dog; flag:debt=4; virtue.courage+11; wait:1500"))
	fightBoars(t, g)
	must(t, g.Talk())
	_, err := g.Say("job")
	must(t, err)
	g.SetPaused(true)
	save, err := g.Save()
	must(t, err)
	must(t, os.WriteFile(filepath.Join(set, "realm.json"), save, 0o666))
}

func TestRealmSave(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set string) {
		save, err := os.ReadFile(filepath.Join(set, "realm.json"))
		must(t, err)
		g := newVale(t, set, seed+1) // other dice, which the save must replace
		must(t, g.Load(save))

		state := g.State()
		wantEqual(t, "the place", fmt.Sprintf("%s %d,%d", state.Map, state.X, state.Y), "mill 3,1")
		wantEqual(t, "the day, hour and minute", []int{state.Day, state.Hour, state.Minute}, []int{2, 9, 2})
		wantEqual(t, "the count of steps", state.Steps, 2)
		wantEqual(t, "the gold", state.Gold, 21)
		wantEqual(t, "the flags", state.Flags, map[string]int{"sack": 1, "debt": 4})
		wantEqual(t, "the virtues", state.Virtues, []realm.Virtue{{Name: "thrift", Value: 50}, {Name: "courage", Value: 61}})
		wantEqual(t, "what was heard", state.Heard, []string{"lamp"})
		wantEqual(t, "paused", state.Paused, true)
		var party []string
		for _, m := range state.Party {
			party = append(party, fmt.Sprintf("%s: hp %d/%d, level %d, xp %d", m.ID, m.HP, m.MaxHP, m.Level, m.XP))
		}
		wantEqual(t, "the party", party, []string{"carter: hp 34/46, level 2, xp 4", "dog: hp 0/20, level 1, xp 0"})
		if state.Talking == nil {
			t.Fatal("the conversation was lost")
		}
		wantEqual(t, "the speaker", state.Talking.ID, "miller")
		wantEqual(t, "the last reply", state.Talking.Last, "I grind, and I have a LAMP to sell.")

		g.SetPaused(false)
		g.EndTalk()
		wantEqual(t, "the next battle", fightBoars(t, g), []int{2, 2, 5, 4, 3, 5, 2, 2, 6, 2, 5, 2, 7, 2, 5})
	})
}
