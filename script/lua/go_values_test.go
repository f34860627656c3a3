package lua_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

type counter struct{ count int }

var errGone = errors.New("it is gone")

func goValuesVM(tb testing.TB, src string, opts ...script.RegistryOption) script.VM {
	reg := script.NewRegistryWith(opts...)
	p := reg.Package("host").Namespace("Host", "host_")
	script.Query1(p, "echo(value?)", "", func(v any) (any, error) { return v, nil })
	script.Query1(p, "pass(value?)", "", func(v script.Value) (script.Value, error) { return v, nil })
	script.Query1(p, "id(digits)", "", func(n int64) (int64, error) { return n, nil })
	script.Query2(p, "sum(point, more)", "", func(p struct{ X int }, more map[string]int) (int, error) { return p.X + len(more), nil })
	script.Query0(p, "view()", "", func() (script.ReadOnlySlice[any], error) { return []any{"a", nil, "c"}, nil })
	script.Query0(p, "counter()", "", func() (*counter, error) { return &counter{}, nil })
	script.Command0(p, "coded()", "", func() error { return script.Coded("gone", errGone) })
	script.Command0(p, "uncoded()", "", func() error { return errGone })
	script.Query1(p, "upper(text)", "", func(text string) (string, error) { return strings.ToUpper(text), nil })
	script.Constant(p, "SIZES", "", []int{3, 1})
	script.Constant(p, "NAMES", "", map[string]string{"a": "Ann"})
	script.Query1(script.Object[counter](p, "Counter", ""), "async add()", "", func(c *counter) (int, error) { c.count++; return c.count, nil })
	vm, err := lua.New().Open(reg, script.WithTimeout(0))
	must(tb, err)
	tb.Cleanup(vm.Close)
	must(tb, vm.Load("a.lua", []byte(src)))
	return vm
}

// wantTexts runs each body as a function. Its result, or else its error, must end with the text.
func wantTexts(t *testing.T, cases map[string]string, opts ...script.RegistryOption) {
	t.Helper()
	for body, want := range cases {
		result, err := script.Call[any](goValuesVM(t, "function run() "+body+" end", opts...).Global("run"))
		got := fmt.Sprint(result)
		if err != nil && strings.HasSuffix(err.Error(), ": "+want) {
			continue
		}
		if got != want {
			t.Errorf("%s\n\tgave %s, %v\n\twant %s", body, got, err, want)
		}
	}
}

func TestTablesRememberTheirJSON(t *testing.T) {
	t.Parallel()
	edit := func(text, change string) string {
		return "local t = json.decode('" + text + "') " + change + " return json.encode(Host.echo(t))"
	}
	wantTexts(t, map[string]string{
		edit(`{"a":1}`, `t.a = nil`):                 `{}`,
		edit(`{"a":null,"b":null}`, `t.a = 1`):       `{"a":1,"b":null}`,
		edit(`{}`, `table.insert(t, 5)`):             `[5]`,
		edit(`[]`, `t.a = 1`):                        `{"a":1}`,
		edit(`[1,null,3]`, `table.insert(t, 4)`):     `[1,null,3,4]`,
		edit(`[1,null,3]`, `table.remove(t, 1)`):     `[null,3]`,
		edit(`[1,2,null]`, `t[1] = 5`):               `[5,2,null]`,
		edit(`[1,2,null]`, `table.remove(t)`):        `[1]`,
		edit(`[1,null]`, `t[9] = 9`):                 `{"1":1,"9":9}`,
		edit(`[1,2,3]`, `t[2] = nil`):                `{"1":1,"3":3}`,
		edit(`{"a":null}`, `t = json.object(t)`):     `{}`,
		edit(`{}`, `t.a = json.null t.b = {t.a, 1}`): `{"a":null,"b":[null,1]}`,

		`return json.encode({a = {}, b = json.object(), c = json.object({d = 1})})`:                           `{"a":[],"b":{},"c":{"d":1}}`,
		`return Host.echo(json.null) == nil and tostring(json.null)`:                                          `null`,
		`local t = json.decode('{"a":null}') return t.a == nil and next(t) == nil and getmetatable(t) == nil`: `true`,
		`return setmetatable(json.decode('{}'), {__index = {a = 1}}).a`:                                       `1`,
		`return Host.sum(json.decode('{"x":1,"y":null}'), json.decode('{"a":1,"b":null}'))`:                   `2`,
	})
}

func TestLargeIntegers(t *testing.T) {
	t.Parallel()
	const id = `local id = Host.id("9007199254740993") `
	wantTexts(t, map[string]string{
		id + `return string.format("%d %s %x %20d", id, id, id, Host.id("-" .. id))`: `9007199254740993 9007199254740993 20000000000001    -9007199254740993`,
		id + `return tostring(id) .. table.concat({id, 1}, ",")`:                     `90071992547409939007199254740993,1`,
		id + `return tonumber(id) == 2^53 and id <= id and not (id > id)`:            `true`,
		id + `return (("<x>"):gsub("x", id))`:                                        `<9007199254740993>`,
		id + `return Host.pass({[id] = "found"})[id]`:                                `found`,
		id + `return json.decode("[9007199254740993]")[1] == id`:                     `true`,
		id + `return json.encode({id, {[id] = 1}, 2^60})`:                            `[9007199254740993,{"9007199254740993":1},1.152921504606847e+18]`,
		id + `local t = {2^60, id, 2^53, 1} table.sort(t) return t[3] == id`:         `true`,
		id + `return 2 * id`: `attempt to perform arithmetic on 9007199254740993, an exact integer past 2^53: tonumber gives it rounded`,
		id + `return id > 0`: `attempt to compare number with userdata; to compare an integer past 2^53 with a number, give it to tonumber first`,
	}, script.WithRichValues())
}

func TestViewsServeAsTables(t *testing.T) {
	t.Parallel()
	const refusal = `the constant Host.SIZES cannot be changed: copy what you need`
	wantTexts(t, map[string]string{
		`local s = "" for k, v in pairs(Host.view()) do s = s .. k .. v end return s`:                        `1a3c`,
		`local v = Host.view() return type(v) .. table.find(v, "c") .. select("#", unpack(v)) .. next(v, 1)`: `table333`,
		`local v = Host.view() return v[0] or v[1.5] or v[0/0] or v["1"] or v[4] or "none"`:                  `none`,
		`return getmetatable(Host.SIZES) or getmetatable(Host) or getmetatable(Host.counter())`:              `false`,
		`Host.extra = 1 return Host.extra + rawget(Host.SIZES, 1)`:                                           `4`,
		`return table.getn(Host.SIZES) .. table.maxn(Host.view()) .. ("a b"):gsub("%a", Host.NAMES)`:         `23Ann b`,
		`local copy = json.object(Host.NAMES) copy.b = 1 return json.encode(copy)`:                           `{"a":"Ann","b":1}`,
		`table.sort(Host.SIZES)`:        refusal,
		`table.remove(Host.SIZES)`:      refusal,
		`rawset(Host.SIZES, 1, 0)`:      refusal,
		`rawset(Host, "SIZES", {})`:     `Host.SIZES is read-only`,
		`Host.eco()`:                    `Host has no "eco"; did you mean "echo"?`,
		`return Host.counter()[1]`:      `Counter has no "1"; the nearest is "add"`,
		`return {[Host.counter()] = 1}`: `a table with a Counter object for a key cannot be given to Go`,
	})
}

func TestACodedErrorServesAsItsMessage(t *testing.T) {
	t.Parallel()
	const caught = `local _, e = pcall(Host.coded) `
	wantTexts(t, map[string]string{
		caught + `return "<" .. e .. ">" .. tostring(e)`:                    `<Host.coded: it is gone>Host.coded: it is gone`,
		caught + `return e:match("is (%a+)") .. string.find(e, "it") .. #e`: `gone1322`,
		caught + `return json.encode(e)`:                                    `"Host.coded: it is gone"`,
		caught + `return Host.upper(e) .. Host.echo({error = e}).error`:     `HOST.CODED: IT IS GONEHost.coded: it is gone`,
		`local _, e = pcall(function() Host.uncoded() end) return e`:        `a.lua:1: Host.uncoded: it is gone`,
	})
	for _, body := range []string{
		`assert(pcall(Host.coded))`,
		caught + `error("while saving: " .. e)`,
		caught + `e.message = "other" error(e)`,
		`coroutine.wrap(function() Host.coded() end)()`,
	} {
		err := script.Do(goValuesVM(t, "function run() "+body+" end").Global("run"))
		if failure, ok := errors.AsType[*script.Error](err); !ok || failure.Code != "gone" || !errors.Is(err, errGone) {
			t.Errorf("%s: got %#v", body, err)
		}
	}
}

func TestAMethodMayBeAsync(t *testing.T) {
	t.Parallel()
	vm := goValuesVM(t, `function run(c) c:add() return coroutine.all(function() return c:add() end) end`)
	if count, err := script.CallContext[int](t.Context(), vm.Global("run"), &counter{}); count != 2 || err != nil {
		t.Errorf("got %d, %v", count, err)
	}
}

func TestSavedShapes(t *testing.T) {
	t.Parallel()
	program, err := goValuesVM(t, "").Compile("b.lua", []byte(`
		state = {json.null, json.decode('{"a":null}'), json.decode('[1,null]'), json.decode('{"b":1}')}
		function text() return json.encode(state) end`), nil)
	must(t, err)
	in := program.NewInstance()
	must(t, in.Run())
	saver := in.(script.StateSaver)
	saved, err := saver.SaveState()
	must(t, err)
	if text, _ := json.Marshal(saved); string(text) != `[{"$json":"null"},{"$nulls":["a"]},{"$length":2,"$list":[1]},{"b":1}]` {
		t.Errorf("saved %s", text)
	}
	must(t, saver.LoadState(saved))
	if text, err := script.Call[string](in.Func("text")); text != `[null,{"a":null},[1,null],{"b":1}]` {
		t.Errorf("loaded %s, %v", text, err)
	}
	for tag, bad := range map[string]any{"$json": "nil", "$bigint": "1.5", "$nulls": []any{1.0}, "$length": -1.0} {
		if err := saver.LoadState(map[string]any{tag: bad}); err == nil || !strings.Contains(err.Error(), tag) {
			t.Errorf("loading a bad %s: %v", tag, err)
		}
	}
}
