package realm

import (
	"errors"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

var valeTables = Tables{Maps: "maps", People: "people", Party: "party", Foes: "foes", Tiles: "tiles", Config: "config"}

// valeWith is the realm in testdata/vale, with each pair of texts swapped in its files.
// They stand for users' tables of version 1, so they may gain fields but never lose or rename one.
func valeWith(t testing.TB, swaps ...string) fstest.MapFS {
	t.Helper()
	files, vale := fstest.MapFS{}, os.DirFS("testdata/vale")
	names, _ := fs.Glob(vale, "*.json")
	changed := false
	for _, name := range names {
		data, err := fs.ReadFile(vale, name)
		must(t, err)
		text := strings.NewReplacer(swaps...).Replace(string(data))
		files[name], changed = &fstest.MapFile{Data: []byte(text)}, changed || text != string(data)
	}
	if len(swaps) > 0 && !changed {
		t.Fatalf("the vale has none of %q", swaps)
	}
	return files
}

// trial is a game under test, and the events that it has raised.
type trial struct {
	*Game
	t      testing.TB
	events []Event
}

func newTrial(t testing.TB, swaps ...string) *trial {
	t.Helper()
	w, err := Load(valeWith(t, swaps...), valeTables)
	must(t, err)
	return watch(t, w.NewGame(1))
}

func watch(t testing.TB, g *Game) *trial {
	r := &trial{Game: g, t: t}
	g.Listen(func(e Event) { r.events = append(r.events, e) })
	return r
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func (r *trial) do(effects string) {
	r.t.Helper()
	must(r.t, r.Apply(effects))
}

// walk takes steps written as the letters n, e, s and w.
func (r *trial) walk(way string) {
	r.t.Helper()
	for _, letter := range way {
		d := directions[strings.IndexRune("nesw", letter)]
		must(r.t, r.Move(d.x, d.y))
	}
}

func (r *trial) says(word, want string) {
	r.t.Helper()
	reply, err := r.Say(word)
	must(r.t, err)
	same(r.t, reply, want)
}

// raised takes the events so far, and checks their kinds.
func (r *trial) raised(kinds string) []Event {
	r.t.Helper()
	var got []string
	for _, e := range r.events {
		got = append(got, string(e.Kind))
	}
	same(r.t, strings.Join(got, " "), kinds)
	taken := r.events
	r.events = nil
	return taken
}

// refuses checks that an action is forbidden, and changes nothing.
func (r *trial) refuses(action func() error) {
	r.t.Helper()
	before := r.Clone().progress
	if err := action(); !errors.Is(err, ErrRefused) {
		r.t.Fatalf("want a refusal, got %v", err)
	}
	same(r.t, r.progress, before)
}

// fight plays a battle out, and returns how it ended.
func (r *trial) fight() (outcome Outcome) {
	r.t.Helper()
	for turns := 0; r.battle != nil; turns++ {
		if must(r.t, r.BattleAuto()); turns > 5000 {
			r.t.Fatal("the battle does not end")
		}
	}
	for _, e := range r.events {
		if e.Kind == "battle_over" {
			outcome = e.Outcome
		}
	}
	return outcome
}
