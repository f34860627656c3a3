package js_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

// printState prints all that a script can see of its state, with the order of keys and which objects are the same.
const printState = `;
const seen = new Map()
function show(value) {
	if (typeof value === "string") return print(escape(value))
	if (typeof value !== "object" || value === null) return print(typeof value, String(value), Object.is(value, -0))
	if (seen.has(value)) return print("seen", seen.get(value))
	seen.set(value, seen.size)
	print("{", Object.getPrototypeOf(value)?.constructor.name, Object.isExtensible(value))
	if (value instanceof Map || value instanceof Set) value.forEach((item, key) => { show(key); show(item) })
	if (value instanceof Date) show(value.getTime())
	if (value instanceof ArrayBuffer) print(new Uint8Array(value))
	if (ArrayBuffer.isView(value)) { show(value.buffer); show(value.byteOffset) }
	for (const key of Reflect.ownKeys(value)) {
		const property = Object.getOwnPropertyDescriptor(value, key)
		print(escape(key), property.writable, property.enumerable, property.configurable)
		show(property.value)
	}
	print("}")
}
show(state)`

const linkedFoes = `state.foes = []; for (let i = 0; i < %d; i++) state.foes.push({hp: i, target: state.foes[i - 1]})`

var savedStates = map[string]string{
	``:             `{}`,
	`state = null`: `{"$null":true}`,
	`state.foes = [{hp: 3, name: "é"}, true, null, []]`: `{"foes":[{"hp":3,"name":"é"},true,null,[]]}`,
	`state = {y: 1, $id: 2}`:                            `{"$$id":2,"$order":["y","$id"],"y":1}`,
	`state = {a: 1, 10: 2, 9: 3}`:                       `{"10":2,"9":3,"a":1}`,
	`state = {["__proto__"]: 1}`:                        `{"__proto__":1}`,
	`state = [undefined, -0, NaN, -12n]`:                `[{"$undefined":true},-0,{"$number":"NaN"},{"$bigint":"-12"}]`,
	`state["\ud800"] = "\ufffd"`:                        `{"$entries":[[{"$utf16":"ANg="},"` + "\ufffd" + `"]]}`,
	`state = [1, , 3, ,]`:                               `{"$length":4,"0":1,"2":3}`,
	`state = []; state[4e9] = 1`:                        `{"$length":4000000001,"4000000000":1}`,
	`state = [1]; state.note = 2`:                       `{"$list":[1],"note":2}`,
	`state = new Map([[1, new Set(["a"])]])`:            `{"$map":[[1,{"$set":["a"]}]]}`,
	`state = [new Date(5), new Date(NaN)]`:              `[{"$date":5},{"$date":{"$number":"NaN"}}]`,
	`state = new Int8Array([1, -2])`:                    `{"$list":[1,-2],"$typed":"Int8Array"}`,
	`state = new BigInt64Array([-1n])`:                  `{"$list":[{"$bigint":"-1"}],"$typed":"BigInt64Array"}`,
	`state = Object.freeze([1])`:                        `{"$list":[1],"$lock":"freeze"}`,
	`state = Object.seal({a: Object.create(null)})`:     `{"$lock":"seal","a":{"$prototype":"none"}}`,
	`state.b = [state]; state.a = state.b`:              `{"$id":2,"$order":["b","a"],"a":{"$ref":1},"b":{"$id":1,"$list":[{"$ref":2}]}}`,
	`state = [new Uint8Array([0, 1])]; state.push(state[0].buffer)`: `[{"$length":2,"$offset":0,"$typed":"Uint8Array",` +
		`"$view":{"$ref":1}},{"$buffer":"AAE=","$id":1}]`,
}

var unsavableStates = map[string]string{
	`state.foes = [0, 0, {think() {}}]`:                                   "state.foes[2].think: a function cannot be saved",
	`state.a = new (class Foe {})`:                                        "state.a: an instance of Foe cannot be saved",
	`state.a = new (class Bag extends Map {})`:                            "state.a: an instance of Bag cannot be saved",
	`state.a = [/x/]`:                                                     "state.a[0]: an instance of RegExp cannot be saved",
	`state.a = new WeakMap()`:                                             "state.a: an instance of WeakMap cannot be saved",
	`state.a = Promise.resolve()`:                                         "state.a: an instance of Promise cannot be saved",
	`state.a = Object(1)`:                                                 "state.a: an instance of Number cannot be saved",
	`state.a = {get b() { print("ran") }}`:                                "state.a.b: a getter or setter cannot be saved",
	`state.a = new Proxy({}, new Proxy({}, {get: print}))`:                "state.a: a proxy cannot be saved",
	`state.a = Object.create(new Proxy({}, new Proxy({}, {get: print})))`: "state.a: an object with a prototype of its own cannot be saved",
	`state.a = new Map([["b", Symbol()]])`:                                "state.a.b: a symbol cannot be saved",
	`state[Symbol()] = 1`:                                                 "state: a property with a symbol for a key cannot be saved",
	`Object.defineProperty(state, "a", {value: 1})`:                       "state.a: a read-only property cannot be saved, unless its object is frozen",
	`for (let i = 0; i < 180; i++) state = [state]`:                       "[0]: a saved state cannot nest more than 180 deep",
}

var damagedStates = map[string]string{
	`{"a":[{"$ref":1}]}`:                                  "state.a[0].$ref: want the $id of a value in the state, got 1",
	`{"$list":[],"$map":[]}`:                              `state: the tag "$map" does not belong here`,
	`{"$list":[],"length":4000000000}`:                    "state.length: the key is given twice",
	`{"$length":-1}`:                                      "state.$length: want a whole number",
	`{"$length":1,"7":1}`:                                 "state[7]: the index is past the end",
	`{"$bigint":"1.5"}`:                                   "state.$bigint: want decimal digits",
	`{"$utf16":"AA=="}`:                                   "state.$utf16: want pairs of bytes",
	`{"$map":[[1,1],[1,2]]}`:                              "state[1]: the key is given twice",
	`{"$entries":[[{},1]]}`:                               "an object's key must be a string",
	`{"$date":"today"}`:                                   "state.$date: want a date's milliseconds",
	`{"$id":1,"$date":{"$ref":1}}`:                        "a tag holds a value of the wrong kind",
	`{"$typed":"Function"}`:                               "state.$typed: want a typed array's class",
	`{"$typed":"Int8Array","$list":[300]}`:                "state[0]: the value does not fit in this Int8Array",
	`{"$typed":"BigInt64Array","$list":[1]}`:              "state[0]: the value does not fit in this BigInt64Array",
	`{"$typed":"Int8Array","$view":4000000000}`:           "state.$view: want a $buffer",
	`{"$typed":"Int8Array","$list":[1],"$lock":"freeze"}`: "cannot take the $lock",
	`{"$lock":"keys"}`:                                    "state.$lock: want",
	`{"$typed":"Int32Array","$view":{"$buffer":"AAE="},"$offset":0,"$length":2}`: "RangeError",
}

// randomStateSource returns a script that links a few objects at random.
func randomStateSource(random *rand.Rand) string {
	keys := []string{`"b"`, `"a"`, `"$ref"`, `"$$"`, `""`, `"é"`, `"01"`, `"\udc00"`, "0", "1", "2", "10", "5000"}
	values := append([]string{
		"undefined", "null", "true", "NaN", "-0", "0.1", "-Infinity", "2 ** 60", "7n ** 40n", "new Date(-1)", "[1, [2]]", "floats",
		"floats.subarray(1)", "new Uint8Array(floats.buffer)", "new Float32Array([NaN])", "Object.preventExtensions({a: 1})",
		"t[0]", "t[1]", "t[2]", "t[3]", "t[4]", "t[1]", "t[2]", "t[3]", "t[4]",
	}, keys...)
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	src := "const floats = new Float64Array([0.1, -0, Infinity]), t = [state, {}, [], new Map(), new Set()];\n"
	for range 12 {
		src += fmt.Sprintf("state[%s] = %s;\n", pick(keys), pick(values))
		src += fmt.Sprintf("t[%d][%s] = %s;\n", random.IntN(5), pick(keys), pick(values))
		src += fmt.Sprintf("t[3].set(%s, %s); t[4].add(%s);\n", pick(values), pick(values), pick(values))
	}
	return src
}

func TestSavingStateIgnoresReplacedBuiltIns(t *testing.T) {
	t.Parallel()
	instance, out := stateScript(t, `
		state = [new Map([[1, 2]]), new Date(3), {}]
		Map.prototype.forEach = Date.prototype.getTime = Reflect.ownKeys = Object.getOwnPropertyDescriptor = print
		Object.defineProperty(Object.prototype, "value", {get: print, set: print})`)
	must(t, instance.Run())
	got := stateJSON(t, instance)
	if got != `[{"$map":[[1,2]]},{"$date":3},{}]` || out.Len() > 0 {
		t.Errorf("saved %s, and printed %q", got, out)
	}
}

// stateScript returns an instance of a source that has not run yet, in a VM of its own, and what it will print.
func stateScript(tb testing.TB, src string) (stateInstance, *bytes.Buffer) {
	var out bytes.Buffer
	vm, err := js.New().Open(script.NewRegistry(), script.WithOutput(&out), script.WithTimeout(20*time.Second))
	must(tb, err)
	tb.Cleanup(vm.Close)
	program, err := vm.Compile("t.js", []byte(src), nil)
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

// It measures the whole process, so it does not run in parallel.
func TestHolesInALoadedStateTakeNoMemory(t *testing.T) {
	const arrays, mostBytesEach = 500, 10_000
	instance, _ := stateScript(t, "")
	text := "[" + strings.Repeat(`{"$length":4096,"4095":1},`, arrays) + "0]"
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(t, loadStateJSON(instance, text))
	runtime.ReadMemStats(&after)
	each := (after.TotalAlloc - before.TotalAlloc) / arrays
	if each > mostBytesEach {
		t.Errorf("each array took %d bytes", each)
	}
}
