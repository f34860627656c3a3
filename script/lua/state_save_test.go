package lua_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

// printState prints all that a script can see of its state, with the order of keys and which tables are the same.
const printState = `
local seen, count = {}, 0
local function show(value)
	if type(value) == "number" then print(string.format("%.17g", value), value == 0 and 1 / value) return end
	if type(value) ~= "table" then print(type(value), value) return end
	if seen[value] then print("seen", seen[value]) return end
	count = count + 1
	seen[value] = count
	print("{", #value)
	for key, item in pairs(value) do show(key) show(item) end
	print("}")
end
show(state)`

const linkedFoes = `state.foes = {} for i = 1, %d do state.foes[i] = {hp = i, target = state.foes[i - 1]} end`

var savedStates = map[string]string{
	``:            `{}`,
	`state = nil`: `{"$null":true}`,
	`state.foes = {{hp = 3, name = "é"}, true}`:  `{"foes":[{"hp":3,"name":"é"},true]}`,
	`state.y = 1 state["$id"] = 2`:               `{"$$id":2,"$order":["y","$id"],"y":1}`,
	`state = {1, nil, 3, [true] = 4, ["1"] = 5}`: `{"$entries":[[1,1],[3,3],[true,4],["1",5]]}`,
	`state = {0/0, 1/0, -1/0, 2^60, 1/(-1/0)}`: `[{"$number":"NaN"},{"$number":"Infinity"},{"$number":"-Infinity"},` +
		`{"$number":"1.152921504606847e+18"},-0]`,
	`state["\255"] = "\254"`:                            `{"$entries":[[{"$bytes":"/w=="},{"$bytes":"/g=="}]]}`,
	`state.a = {1} state.b = state.a`:                   `{"a":{"$id":1,"$list":[1]},"b":{"$ref":1}}`,
	`state[state] = state`:                              `{"$entries":[[{"$ref":1},{"$ref":1}]],"$id":1}`,
	`state = {1} for i = 2, 180 do state = {state} end`: strings.Repeat("[", 180) + "1" + strings.Repeat("]", 180),
}

var unsavableStates = map[string]string{
	`state.foes = {{}, {think = print}}`:              "state.foes[2].think: a function cannot be saved",
	`state["a b"] = coroutine.create(function() end)`: `state["a b"]: a coroutine cannot be saved`,
	`state.a = setmetatable({}, {__index = print})`:   "state.a: a table with a metatable cannot be saved",
	`state[print] = 1`:                                "state[a key]: a function cannot be saved",
	`for i = 1, 180 do state = {state} end`:           "[1]: a saved state cannot nest more than 180 deep",
}

var damagedStates = map[string]string{
	`{"a":[{"$ref":1}]}`:                                "state.a[1].$ref: want the $id of a value in the state, got 1",
	`{"a":{"$id":1},"b":{"$id":1}}`:                     "state.b: another value has the $id 1 too",
	`{"$id":1,"$ref":1}`:                                "$ref must be the only key",
	`{"$id":[]}`:                                        "state.$id: want a number",
	`{"a":{"$cost":1}}`:                                 `state.a: the tag "$cost" does not belong here`,
	`{"$order":[1]}`:                                    "state.$order: want a string",
	`{"$list":1}`:                                       "state.$list: want a list",
	`{"$number":"many"}`:                                "state.$number: want a number",
	`{"$bytes":"!"}`:                                    "state.$bytes: illegal base64",
	`{"$entries":[[1]]}`:                                "state.$entries: entry 1 of 1: want [key, value]",
	`{"$entries":[[null,1]]}`:                           "a key cannot be nil or NaN",
	`{"$entries":[[{"$number":"NaN"},1]]}`:              "a key cannot be nil or NaN",
	`{"$entries":[["a",1]],"a":2}`:                      "state.a: the key is given twice",
	`{"a":{"$entries":[[60000000,1]]}}`:                 "state.a: whole-number keys leave more than",
	strings.Repeat("[", 181) + strings.Repeat("]", 181): "cannot nest more than 180 deep",
}

// randomStateSource returns a script that links a few tables at random.
func randomStateSource(random *rand.Rand) string {
	keys := []string{
		`"b"`, `"a"`, `"$ref"`, `"$$"`, `""`, `"1"`, `"\255"`, "1", "2", "3", "9", "0", "-1", "0.1", "2^60", "1/0", "true", "false",
		"t[1]", "t[2]", "t[3]", "t[4]", "t[5]",
	}
	values := append([]string{"nil", "0/0", "t[2]", "t[3]", "t[4]", "{1, 2}"}, keys...)
	src := "local t = {state, {}, {}, {}, {}}\n"
	for range 30 {
		table := random.IntN(5)
		key := keys[random.IntN(len(keys))]
		switch table {
		case 0, 1: // these stay records
			key = keys[random.IntN(6)]
		case 2: // and this a list
			key = "#t[3] + 1"
		}
		src += fmt.Sprintf("t[%d][%s] = %s\n", table+1, key, values[random.IntN(len(values))])
	}
	return src
}

// stateScript returns an instance of a source that has not run yet, in a VM of its own, and what it will print.
func stateScript(tb testing.TB, src string) (stateInstance, *bytes.Buffer) {
	var out bytes.Buffer
	vm, err := lua.New().Open(script.NewRegistry(), script.WithOutput(&out), script.WithTimeout(20*time.Second))
	must(tb, err)
	tb.Cleanup(vm.Close)
	program, err := vm.Compile("t.lua", []byte(src), nil)
	must(tb, err)
	instance, ok := program.NewInstance().(stateInstance)
	if !ok {
		tb.Fatal("an instance is no StateSaver")
	}
	return instance, &out
}

type stateInstance interface {
	script.Instance
	script.StateSaver
}

func stateJSON(tb testing.TB, instance stateInstance) string {
	data, err := instance.SaveState()
	must(tb, err)
	text, err := json.Marshal(data)
	must(tb, err)
	return string(text)
}

func loadStateJSON(instance stateInstance, text string) error {
	data, err := codec.ParseJSON([]byte(text))
	if err != nil {
		return err
	}
	return instance.LoadState(data)
}

// stateRoundTrip checks that a script sees the same state after a load as before the save, and returns the save.
func stateRoundTrip(t *testing.T, src string) string {
	saved, before := stateScript(t, src+"\n"+printState)
	must(t, saved.Run())
	text := stateJSON(t, saved)
	loaded, after := stateScript(t, printState)
	must(t, loadStateJSON(loaded, text))
	must(t, loaded.Run())
	if before.String() != after.String() || stateJSON(t, loaded) != text {
		t.Errorf("%s\nwas   %s\nis    %s\nsaved %s", src, before, after, text)
	}
	return text
}

func TestSavedStateFormat(t *testing.T) {
	t.Parallel()
	for src, want := range savedStates {
		got := stateRoundTrip(t, src)
		if got != want {
			t.Errorf("%s\nsaved %s\nwant  %s", src, got, want)
		}
	}
}

func TestRandomStatesComeBack(t *testing.T) {
	t.Parallel()
	for seed := range uint64(100) {
		stateRoundTrip(t, randomStateSource(rand.New(rand.NewPCG(seed, 1))))
	}
}

func TestStateThatCannotBeSaved(t *testing.T) {
	t.Parallel()
	for src, want := range unsavableStates {
		instance, out := stateScript(t, src)
		must(t, instance.Run())
		_, err := instance.SaveState()
		if err == nil || !strings.HasSuffix(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: got %v and the output %q, want %s", src, err, out, want)
		}
	}
}

func TestDamagedStateIsRefused(t *testing.T) {
	t.Parallel()
	for text, want := range damagedStates {
		instance, _ := stateScript(t, "")
		must(t, loadStateJSON(instance, `{"kept":1}`))
		err := loadStateJSON(instance, text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
		if stateJSON(t, instance) != `{"kept":1}` {
			t.Errorf("%s changed the state", text)
		}
	}
}

func TestMigrationNeedNotMaintainStateOrder(t *testing.T) {
	t.Parallel()
	instance, _ := stateScript(t, "")
	must(t, instance.LoadState(map[string]any{"$order": []any{"z", "gone", "y", "z"}, "y": 1, "z": int64(2), "b": 3.0, "a": true}))
	got := stateJSON(t, instance)
	if got != `{"$order":["z","y","a","b"],"a":true,"b":3,"y":1,"z":2}` {
		t.Error(got)
	}
}

// Whatever loads can be saved, and that save comes back unchanged.
func FuzzLoadState(f *testing.F) {
	for _, text := range savedStates {
		f.Add(text)
	}
	for text := range damagedStates {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		instance, _ := stateScript(t, "")
		if loadStateJSON(instance, text) != nil {
			return
		}
		_, err := instance.SaveState()
		if err != nil && strings.Contains(err.Error(), "cannot nest") { // tags may add to the depth
			return
		}
		first := stateJSON(t, instance)
		must(t, loadStateJSON(instance, first))
		second := stateJSON(t, instance)
		if first != second {
			t.Errorf("%s came back as %s", first, second)
		}
	})
}

func BenchmarkSaveAndLoadState(b *testing.B) {
	for _, foes := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(foes), func(b *testing.B) {
			saved, _ := stateScript(b, fmt.Sprintf(linkedFoes, foes))
			must(b, saved.Run())
			loaded, _ := stateScript(b, "")
			for b.Loop() {
				data, err := saved.SaveState()
				must(b, err)
				must(b, loaded.LoadState(data))
			}
		})
	}
}

// Each foe points at the last, in a chain far longer than data may nest.
func TestLinkedStateIsSavedFlat(t *testing.T) {
	t.Parallel()
	stateRoundTrip(t, fmt.Sprintf(linkedFoes, 400))
}
