package input_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script"
)

type actions = map[input.Button][]input.Button

func TestBindingsGoThroughStorageAndBackToTheDefaults(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	defaults := in.SaveBindings()
	g.Report(in.Rebind("jump", input.MouseRight))
	g.Report(in.Player(2).Bind("jump"))
	g.Report(storage.Save(g.Host, "bindings", in.SaveBindings()))

	g.Report(in.LoadBindings(defaults))
	if got := in.SaveBindings(); !reflect.DeepEqual(got, defaults) {
		t.Errorf("the defaults came back as %v", got)
	}
	g.Report(in.Bind("dash", "d"))
	var stored input.SavedBindings
	_, err := storage.Load(g.Host, "bindings", &stored)
	g.Report(err)
	g.Report(in.LoadBindings(stored))
	if got := fmt.Sprint(in.SaveBindings()); got != "{1 map[dash:[d] jump:[mouse_right pad_a]] [{2 map[jump:[]]}]}" {
		t.Errorf("the bindings are %s", got)
	}
}

func TestBindingsOfVersion1AreRead(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	g.Call("Input.load_bindings", map[string]any{
		"version": 1, "actions": map[string]any{"jump": []any{"j"}},
		"players": []any{map[string]any{"player": 2, "actions": map[string]any{"jump": []any{"k"}}}},
	})
	if got := fmt.Sprint(in.Bindings("jump"), in.Player(2).Bindings("jump")); got != "[j] [k]" {
		t.Errorf("the bindings are %s", got)
	}
}

func TestBindingsThatWereNeverSavedLeaveTheDefaults(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	g.Report(in.Bind("jump", input.Space))
	g.Report(in.LoadBindings(input.SavedBindings{}))
	g.Call("input_load_bindings", map[string]any{})
	if got := in.Bindings("jump"); !slices.Equal(got, []input.Button{input.Space}) {
		t.Errorf("jump has %v, want only space", got)
	}
}

func TestBadBindingsAreNamedAndChangeNothing(t *testing.T) {
	t.Parallel()
	_, in := start(t)
	before := in.SaveBindings()
	good, many := actions{"jump": {"j"}}, actions{}
	for n := range 1001 {
		many[input.Button(strconv.Itoa(n))] = nil
	}
	for want, saved := range map[string]input.SavedBindings{
		"it is 2, and this game reads": {Version: 2, Actions: good},
		"it is 0":                      {Actions: good},
		`run: unknown button "spac"`:   {Version: 1, Actions: actions{"jump": {"j"}, "run": {"spac"}}},
		"no player 9":                  {Version: 1, Actions: good, Players: []input.PlayerBindings{{Player: 9}}},
		"player 2":                     {Version: 1, Actions: good, Players: []input.PlayerBindings{{Player: 2, Actions: actions{"a": {""}}}}},
		"the limit is 1000":            {Version: 1, Actions: many},
	} {
		enginetest.Contains(t, in.LoadBindings(saved), want)
		if got := in.SaveBindings(); !reflect.DeepEqual(got, before) {
			t.Errorf("after %q the bindings are %v", want, got)
		}
	}
}

func FuzzLoadBindings(f *testing.F) {
	f.Add(`{"version": 1, "actions": {"jump": ["j", "pad_a"], "left": []}, "players": [{"player": 2, "actions": {"jump": ["k"]}}]}`)
	f.Add(`{"version": 1, "actions": {"": ["space", "space"]}, "players": [{"player": 8}, {"player": 8, "actions": {"a": null}}]}`)
	f.Fuzz(func(t *testing.T, file string) {
		var data any
		var saved input.SavedBindings
		if json.Unmarshal([]byte(file), &data) != nil || script.Decode(data, &saved) != nil {
			return
		}
		g, in := start(t)
		before := in.SaveBindings()
		if err := in.LoadBindings(saved); err != nil {
			if after := in.SaveBindings(); !reflect.DeepEqual(after, before) {
				t.Fatalf("after %v, the bindings are %v", err, after)
			}
			return
		}
		for action, buttons := range saved.Actions {
			if got := in.Bindings(action); !slices.Equal(got, buttons) {
				t.Fatalf("%q has %v, want %v", action, got, buttons)
			}
		}
		in.Press(input.Space)
		g.Frames(2)
	})
}
