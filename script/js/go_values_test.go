package js_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

type counter struct{ count int }

func TestGoValues(t *testing.T) {
	t.Parallel()
	reg := script.NewRegistryWith(script.WithRichValues())
	p := reg.Package("host").Namespace("Host", "host_")
	script.Query0(p, "list()", "", func() (script.ReadOnlySlice[int], error) { return []int{3, 1, 2}, nil })
	script.Query0(p, "map()", "", func() (script.ReadOnlyMap[string, int], error) { return map[string]int{"a": 1, "__proto__": 2}, nil })
	script.Query0(p, "counter()", "", func() (*counter, error) { return &counter{count: 4}, nil })
	script.Constant(p, "KEYS", "", map[string]any{"secret": []byte{1}, "sizes": []int{1}})
	class := script.Object[counter](p, "Counter", "")
	script.Command1(class, "add()", "", func(c *counter) error { c.count++; return nil })
	script.Property(class, "count", "", func(c *counter) int { return c.count }, nil)

	const refusal = " cannot be changed: copy what you need"
	for body, want := range map[string]string{
		`const l = Host.list(); return [Array.isArray(l), l.map(n => n * 2), l.includes(2), l.slice(1), [...l].sort(), l.at(-1)]`: `[true [6 2 4] true [1 2] [1 2 3] 2]`,
		`const m = Host.map(); return [Object.entries(m), "a" in m, "b" in m, {...m}.a]`:                                          `[[[__proto__ 2] [a 1]] true false 1]`,
		`const c = Host.counter(); c.add(); return [{...c}, "add" in c, String(c), c.missing]`:                                    `[map[count:5] true Counter <nil>]`,
		`const c = Host.counter(); return new WeakMap([[c, 1]]).get(c)`:                                                           `1`,
		`const c = Host.counter(); c.add.x = 1; Object.getPrototypeOf(c).x = 1; return [c.add.x, c.x]`:                            `[<nil> <nil>]`,
		`Host.list().sort()`:                         "a read-only list" + refusal,
		`Host.list().length = 0`:                     "a read-only list" + refusal,
		`delete Host.map().a`:                        "a read-only map" + refusal,
		`delete Host.counter().count`:                "Counter.count cannot be deleted",
		`delete Host.KEYS.sizes`:                     "the constant Host.KEYS" + refusal,
		`Object.setPrototypeOf(Host.KEYS.sizes, {})`: "the constant Host.KEYS" + refusal,
		`Host.KEYS.secret[0] = 9; return [Host.KEYS, Host.KEYS.sizes === Host.KEYS.sizes]`: `[map[secret:[1] sizes:[1]] true]`,

		`return new Uint8Array([1, 2]).buffer`:                              `[1 2]`,
		`const b = new Uint8Array(2); b.buffer.transfer(); return b`:        `[]`,
		`return new Int16Array([300])`:                                      `[300]`,
		`return Object.assign([new Uint8Array(1 << 18)], {length: 999999})`: `the value holds more than 1000000 items`,
		`return [2n ** 63n, -(2n ** 63n), 5n]`:                              `[9223372036854775808 -9223372036854775808 5]`,
		`return 2n ** 64n`:                                                  `a BigInt that does not fit in 64 bits cannot be given to Go`,
		`return new Date(NaN)`:                                              `an invalid Date cannot be given to Go`,
		`throw { message: "odd", get code() { throw 1 } }`:                  `odd`,
	} {
		vm, err := js.New().Open(reg, script.WithTimeout(0))
		if err != nil {
			t.Fatal(err)
		}
		if err := vm.Load("a.js", []byte("function run() { "+body+" }")); err != nil {
			t.Fatal(err)
		}
		result, err := script.Call[any](vm.Global("run"))
		if fmt.Sprint(result) != want && (err == nil || !strings.HasSuffix(err.Error(), ": "+want)) {
			t.Errorf("%s\n\tgave %v, %v\n\twant %s", body, result, err, want)
		}
		vm.Close()
	}
}

func TestSetGlobalReachesALetAndNotAConst(t *testing.T) {
	t.Parallel()
	vm, err := js.New().Open(script.NewRegistry())
	if err != nil {
		t.Fatal(err)
	}
	defer vm.Close()
	if err := vm.Load("a.js", []byte(`let limit = 1; const fixed = 2; function sum() { return limit + fixed }`)); err != nil {
		t.Fatal(err)
	}
	limitErr, fixedErr := script.SetGlobal(vm, "limit", 10), script.SetGlobal(vm, "fixed", 20)
	if sum, err := script.Call[int](vm.Global("sum")); sum != 12 || limitErr != nil || fixedErr == nil {
		t.Errorf("got %d, %v, after %v and %v", sum, err, limitErr, fixedErr)
	}
}
