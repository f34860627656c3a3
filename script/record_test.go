package script_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

type crate struct {
	pack.Rect
	At        pack.Vec
	Count     uint8
	Label     string `json:",omitempty"`
	Color     pack.Color
	Lid       *pack.Vec
	Path      []pack.Vec
	TargetIDs []int
	Inner     struct{ On bool }
}

// An argument of type any takes the way through a map, so it shows what the way through a plan must give.
func TestStructsCrossAsTheirMapsDo(t *testing.T) {
	t.Parallel()
	for _, language := range []struct {
		backend script.Backend
		file    string
		values  []string
	}{
		{lua.New(), "a.lua", []string{
			`{}`, `{x = 1.5, at = {y = 2}, count = 3, label = "a", color = "#f00", inner = {on = true}}`, `{at = {3, 4}, path = {{x = 1}, {2, 3}}}`,
			`{lid = {x = 1}, target_ids = {1, 2}}`, `{target_i_ds = {7}}`, `{lid = json.null}`, `json.decode('{"nope": null}')`,
			`{count = 300}`, `{x = 0/0}`, `{at = {x = 1, z = 2}}`, `{at = {1, 2, 3}}`, `{inner = {on = 1}}`, `{1, 2}`, `{[1.5] = 2}`, `{labl = "a"}`, `{x = print}`,
		}},
		{js.New(), "a.js", []string{
			`{}`, `{x: 1.5, at: {y: 2}, count: 3, label: "a", color: "#f00", inner: {on: true}}`, `{at: [3, 4], path: [{x: 1}, [2, 3]]}`,
			`{lid: {x: 1}, target_ids: [1, 2]}`, `{target_i_ds: [7]}`, `{lid: null, x: undefined, nope: undefined}`, `{get x() { return 4 }}`, `[]`,
			`{count: 300}`, `{x: NaN}`, `{at: {x: 1, z: 2}}`, `{inner: {on: 1}}`, `{inner: [1]}`, `[1, 2]`, `{labl: "a"}`, `{x: () => 1}`,
		}},
	} {
		var planned, mapped crate
		var mappedErr error
		var returned any
		reg := script.NewRegistry()
		group := reg.Package("test")
		script.Query1(group, "planned(c)", "", func(c crate) (crate, error) { planned = c; return c, nil })
		script.Command1(group, "mapped(c)", "", func(c any) error { mappedErr = script.Decode(c, &mapped); return nil })
		script.Command1(group, "returned(c)", "", func(c any) error { returned = c; return nil })
		vm, err := language.backend.Open(reg)
		if err != nil {
			t.Fatal(err)
		}
		defer vm.Close()
		for _, value := range language.values {
			planned, mapped, mappedErr, returned = crate{}, crate{}, nil, nil
			err := vm.Load(language.file, fmt.Appendf(nil, "mapped(%s); returned(planned(%[1]s))", value))
			if mappedErr != nil {
				if err == nil || !strings.Contains(err.Error(), mappedErr.Error()) {
					t.Errorf("%s gave the error %v, want %v", value, err, mappedErr)
				}
				continue
			}
			want, _ := script.Encode(mapped)
			if err != nil || !reflect.DeepEqual(planned, mapped) || !reflect.DeepEqual(returned, want) {
				t.Errorf("%s came as %+v and went back as %v, want %+v and %v: %v", value, planned, returned, mapped, want, err)
			}
		}
	}
}

// Programs use a vector where its bare struct is wanted, so it can have no tags.
var _ struct{ X, Y float64 } = pack.Vec{}

// cell has a vector's fields, and reads them in its own way.
type cell pack.Vec

func (c *cell) UnmarshalData(any) error {
	c.X = 16
	return nil
}

func TestAStructThatReadsItselfIsNotFilledByAPlan(t *testing.T) {
	t.Parallel()
	var got cell
	reg := script.NewRegistry()
	script.Command1(reg.Package("test"), "take(c)", "", func(c cell) error { got = c; return nil })
	vm, err := lua.New().Open(reg)
	if err != nil {
		t.Fatal(err)
	}
	defer vm.Close()
	if err := vm.Load("a.lua", []byte("take{x = 1}")); err != nil || got.X != 16 {
		t.Errorf("it came as %v: %v", got, err)
	}
}
