package storage_test

import (
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/storage"
)

type weapon struct{ Damage, Reach int }

func TestUnknownFieldsCanBeIgnoredAtEveryDepth(t *testing.T) {
	t.Parallel()
	type hero struct {
		Held  *weapon
		Belt  [1]weapon
		Pack  []weapon
		Chest map[string]weapon
	}
	const old = `{"damage": 3, "weight": 9}`
	h := using(t, holding(t, `{"version": 1, "data": {"mana": 1, "held": `+old+`, "belt": [`+old+`], "pack": [`+old+`],
		"chest": {"a": `+old+`}}}`)).Host
	var got hero
	_, err := storage.Load(h, "p", &got)
	enginetest.Contains(t, err, `unknown field "weight"`)

	_, err = storage.LoadWith(h, "p", &got, storage.LoadOptions{IgnoreUnknown: true})
	w := weapon{Damage: 3}
	if want := (hero{&w, [1]weapon{w}, []weapon{w}, map[string]weapon{"a": w}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestMapsCanBeMergedIntoTheirDefaults(t *testing.T) {
	t.Parallel()
	type armoury struct {
		Weapons map[string]weapon
		Extra   any
		Order   []int
		Stars   int
	}
	defaults := func() armoury {
		return armoury{
			Weapons: map[string]weapon{"axe": {1, 2}, "bow": {3, 4}},
			Extra:   map[string]any{"sound": map[string]any{"music": 1.0, "voice": 1.0}, "seen": map[string]any{"intro": false}},
			Order:   []int{1, 2},
		}
	}
	const fields = `"weapons": {"axe": {"damage": 9}, "club": {"reach": 1}}, "extra": {"sound": {"music": 0}, "seen": []}, "order": [7]`
	b := holding(t, `{"version": 1, "data": {`+fields+`}}`)
	h := using(t, b).Host
	merge := storage.LoadOptions{MergeMaps: true}

	shared := defaults()
	got := shared
	_, err := storage.LoadWith(h, "p", &got, merge)
	want := armoury{
		Weapons: map[string]weapon{"axe": {9, 2}, "bow": {3, 4}, "club": {0, 1}},
		Extra:   map[string]any{"sound": map[string]any{"music": 0.0, "voice": 1.0}, "seen": map[string]any{"intro": false}},
		Order:   []int{7},
	}
	if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(shared, defaults()) {
		t.Errorf("got %+v, %v, and the defaults are now %+v", got, err, shared)
	}

	got = defaults()
	if _, err := storage.Load(h, "p", &got); !reflect.DeepEqual(got.Weapons, map[string]weapon{"axe": {9, 0}, "club": {0, 1}}) {
		t.Errorf("with no option, got %+v, %v", got, err)
	}

	must(t, b.Write("p", []byte(`{"version": 1, "data": {`+fields+`, "zest": 1}}`)))
	got = defaults()
	if _, err := storage.LoadWith(h, "p", &got, merge); err == nil || !reflect.DeepEqual(got, defaults()) {
		t.Errorf("a load that should fail left %+v, %v", got, err)
	}
}
