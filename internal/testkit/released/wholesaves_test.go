package released_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
)

// wholeSave says when one of the games is saved whole.
type wholeSave struct {
	since  string // the first set that has it
	game   string
	frames int           // that are played before it
	hands  []input.Event // what the player is doing then, which no save holds
}

// wholeSaves has each save by its key in storage.
var wholeSaves = map[string]wholeSave{
	"yard":          {since: "v0.2.0", game: "yard", frames: 100, hands: append(point(510, 190), press(input.Right)...)},
	"warren":        {since: "v0.2.0", game: "warren", frames: 180, hands: append(plugIn(1), plugIn(2)...)},
	"shop-dropdown": {since: "v0.2.0", game: "shop", frames: 19},
	"shop-keyboard": {since: "v0.2.0", game: "shop", frames: 100, hands: plugIn(1)},
	"shop-dialogue": {since: "v0.2.0", game: "shop", frames: 130},
	"fair":          {since: "v0.2.0", game: "fair", frames: 90, hands: press(input.Right)},
	"orchard":       {since: "v0.2.0", game: "orchard", frames: 95},
	"road":          {since: "v0.2.0", game: "road", frames: 600, hands: append(point(215, 90), press(input.Up)...)},
	"tour":          {since: "v0.2.0", game: "tour", frames: 60},
	"vale":          {since: "v0.2.0", game: "vale", frames: 74},
}

// start returns a new game of the save's, with every package, whose storage is in a folder.
func (s wholeSave) start(t *testing.T, set, folder string, dice uint64) *enginetest.Game {
	t.Helper()
	options := append(fullProject(source(set, s.game)), games[s.game].inGo...)
	return enginetest.Start(t, append(options, jengine.WithSeed(dice), jengine.WithPackages(storage.Use(storage.Folder(folder))))...)
}

func wholeSaveFile(set, key string) string { return filepath.Join(set, "whole-saves", key+".json") }

// writeWholeSaves is the recorder's side of TestWholeSaves.
func writeWholeSaves(t *testing.T, set string) {
	t.Helper()
	for key, s := range wholeSaves {
		folder := t.TempDir()
		g := s.start(t, set, folder, seed)
		games[s.game].play(g.Host, 0, s.frames-1)
		must(t, snapshot.From(g.Host).Save(key)) // as the next frame ends
		games[s.game].play(g.Host, s.frames-1, s.frames)
		copyFile(t, wholeSaveFile(set, key), filepath.Join(folder, key+".json"))
	}
}

func copyFile(t *testing.T, to, from string) {
	t.Helper()
	content, err := os.ReadFile(from)
	must(t, err)
	must(t, os.WriteFile(to, content, 0o666))
}

// A game that is resumed must hold all that was saved, and then end as the recording that never stopped does.
func TestWholeSaves(t *testing.T) {
	t.Parallel()
	eachSetSince(t, "v0.2.0", func(t *testing.T, set string) {
		for key, s := range wholeSaves {
			if !isSince(set, s.since) {
				continue
			}
			t.Run(key, func(t *testing.T) {
				t.Parallel()
				folder := t.TempDir()
				copyFile(t, filepath.Join(folder, key+".json"), wholeSaveFile(set, key))
				g := s.start(t, set, folder, seed+1) // other dice, which the save must replace
				input.From(g.Host).Inject(s.hands...)
				loadWhole(t, g, key)
				wantHeld(t, "the save", readSave[any](t, wholeSaveFile(set, key)), savedAgain(t, g))

				played := games[s.game]
				played.play(g.Host, s.frames, played.frames)
				played.check(t, g.Host)
			})
		}
	})
}

// loadWhole loads a save strictly, so that a field, a component or a kept variable that has been renamed is an error.
func loadWhole(t *testing.T, g *enginetest.Game, key string) {
	t.Helper()
	found, err := snapshot.From(g.Host).Load(key, storage.LoadOptions{})
	must(t, err)
	wantEqual(t, "whether there is a save", found, true)
	g.Step(pack.FixedStep) // it loads as the frame ends
	for _, err := range g.Errors() {
		t.Fatal(err)
	}
}

// readSave returns the data in a file of storage's.
func readSave[T any](t *testing.T, file string) T {
	t.Helper()
	content, err := os.ReadFile(file)
	must(t, err)
	var stored struct{ Data T }
	must(t, json.Unmarshal(content, &stored))
	return stored.Data
}

func savedAgain(t *testing.T, g *enginetest.Game) (data any) {
	t.Helper()
	must(t, json.Unmarshal([]byte(g.SaveJSON()), &data))
	return data
}

// changedByLoading gives the reason for each key of a save whose value need not come back.
var changedByLoading = map[string]string{
	"listened": "a save holds no listener, and notes this only to warn",
	"package jengine-online: replicas_are_stale": "the room has gone on meanwhile",
}

// wantHeld checks that each value of a stored save is at the same place in a new one, which is free to gain fields.
func wantHeld(t *testing.T, path string, stored, now any) {
	t.Helper()
	if fields, ok := stored.(map[string]any); ok {
		nowFields, _ := now.(map[string]any)
		for key, field := range fields {
			if changedByLoading[key] == "" {
				wantHeld(t, path+"/"+key, field, nowFields[key])
			}
		}
		return
	}
	items, _ := stored.([]any)
	nowItems, _ := now.([]any)
	if len(items) > 0 && len(items) == len(nowItems) {
		for i, item := range items {
			wantHeld(t, fmt.Sprint(path, "/", i), item, nowItems[i])
		}
		return
	}
	if !reflect.DeepEqual(stored, now) {
		t.Errorf("%s is %v once it is loaded, and was stored as %v", path, now, stored)
	}
}

// notYetSaved gives the reason for each component or kept variable that is in no save of the newest set.
// One that is new since the last release belongs here until the next set is made.
var notYetSaved = map[string]string{}

// Only what is in a stored save is guarded against being renamed.
func TestTheNewestSavesHoldEveryComponentAndKeptVariable(t *testing.T) {
	t.Parallel()
	all := sets()
	newest := all[len(all)-1]
	type names struct {
		Kept     map[string]any
		Entities []struct{ Components map[string]any }
	}
	files, err := filepath.Glob(wholeSaveFile(newest, "*"))
	must(t, err)
	isSaved := map[string]bool{}
	for _, file := range files {
		save := readSave[names](t, file)
		for key := range save.Kept {
			isSaved[key] = true
		}
		for _, e := range save.Entities {
			for key := range e.Components {
				isSaved[key] = true
			}
		}
	}

	g := enginetest.Start(t, fullProject(source(newest, "heap"))...) // which has none of its own
	// An engine does not list the components that were given to pack.KeepComponent.
	keys := []string{"jengine-transform/mover", "jengine-swarm/costs", "jengine-ui/list_row", "jengine-ui/pad_key", "jengine-online/replica"}
	for _, component := range g.Components() {
		keys = append(keys, component.Key)
	}
	for _, variable := range g.Kept() {
		keys = append(keys, variable.Key)
	}
	for _, key := range keys {
		switch isListed := notYetSaved[key] != ""; {
		case !isSaved[key] && !isListed:
			t.Errorf("%q is in no save of %s: list it in notYetSaved, and put it in a game of the next set", key, newest)
		case isSaved[key] && isListed:
			t.Errorf("%q is in a save of %s: take it out of notYetSaved", key, newest)
		}
	}
}
