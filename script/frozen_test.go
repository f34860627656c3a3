package script_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

type sharedHandle struct{ ID int }

// openTenantVM opens a VM with a namespace, a constant and an object.
func openTenantVM(t testing.TB, backend script.Backend, opts ...script.Option) script.VM {
	t.Helper()
	reg := script.NewRegistry()
	db := reg.Package("db").Namespace("Db", "db_")
	script.Query0(db, "get()", "", func() (int, error) { return 7, nil })
	script.Query1(db, "read(size)", "", func(size int) (string, error) { return strings.Repeat("x", size), nil })
	script.Constant(db, "LIMITS", "", map[string]int{"rows": 3})
	handle := &sharedHandle{ID: 1}
	script.Query0(db, "begin()", "", func() (*sharedHandle, error) { return handle, nil })
	script.Query1(script.Object[sharedHandle](db, "Tx", ""), "id()", "", func(h *sharedHandle) (int, error) { return h.ID, nil })
	script.Query0(reg.Package("plain"), "plain_get()", "", func() (int, error) { return 1, nil })
	vm, err := backend.Open(reg, append([]script.Option{script.WithTimeout(0)}, opts...)...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(vm.Close)
	return vm
}

// runInstance runs a source as an instance of its own.
func runInstance(vm script.VM, name, src string) error {
	program, err := vm.Compile(name, []byte(src), nil)
	if err != nil {
		return err
	}
	return program.NewInstance().Run()
}

const luaIsIntact = `
assert(Db.get() == 7 and db_get() == 7 and Db.extra == nil and Db[1] == nil and Db.LIMITS.rows == 3 and Db.begin():id() == 1)
assert(("a"):rep(2) == "aa" and string.extra == nil and #table == 0 and type(print) == "function" and missing == nil)`

func TestFrozenLibrariesInLua(t *testing.T) {
	t.Parallel()
	vm := openTenantVM(t, lua.New(), script.WithFrozenLibraries())
	for _, src := range []string{
		`Db.get = print`, `Db.get = nil`, `Db.extra = 1`, `local k = "get"; Db[k] = 1`, `function Db.get() end`, `Db.LIMITS = 1`,
		`local a; a, Db.get = 1, 2`, `_G.Db = 1`, `_G.db_get = nil`, `_G._G = 1`, `_G["print"] = 1`, `getfenv(print).Db = 1`,
		`rawset(Db, "get", 1)`, `rawset(_G, "Db", 1)`, `setmetatable(Plain, nil)`, `setmetatable(_G, {})`, `setmetatable(string, {})`,
		`getmetatable(Plain).__index = print`, `getmetatable("").__index = {}`, `getmetatable("").__index.rep = 1`,
		`string.extra = 1`, `json.null = 1`, `coroutine.wrap = 1`, `table.insert(table, 1)`, `table.insert(Db, 1, 1)`,
		`table.remove(math)`, `table.sort(math)`, `setfenv(0, {})`, `setfenv(coroutine.wrap, {})`, `math.randomseed(1)`,
		`setfenv(1, string); rep = 1`, `setfenv(1, _G); Db = 1`, `loadstring("Db = 1")()`,
		`setmetatable({}, { __newindex = Db }).get = 1`, `setmetatable({}, { __newindex = _G }).Db = 1`,
		`setmetatable({}, { __newindex = rawset }).x = 1; Db.x = 1`, `coroutine.wrap(function() Db.get = 1 end)()`,
		`assert(pcall(function() Db.get = 1 end))`, `module("Db")`, `module("string.extra")`, `package.seeall(Db)`, `package.seeall(_G)`,
		`package.loaded.string = {}`, `package.preload.x = print`, `package.path = ""`, `table.insert(package.loaders, print)`,
		`io.stdout.write = print`, `os.time = print`, `debug.getmetatable("").__add = print`,
		`local u = newproxy(true); getmetatable(u).__newindex = Db; u.get = 1`, `local k = "get"; Db[k] = nil`,
		`local u = newproxy(true); getmetatable(u).__newindex = _G; setmetatable({}, { __newindex = u }).Db = 1`,
		`_G.os = nil`, `debug.traceback = nil`, `io.write = print`, `require("os").time = print`, `package.loaded.io.stderr.write = print`,
	} {
		for _, err := range []error{vm.Load("t.lua", []byte(src)), runInstance(vm, "t.lua", src)} {
			if err == nil || !strings.HasPrefix(err.Error(), "t.lua:1: ") && !strings.Contains(src, "loadstring") || !strings.Contains(err.Error(), "frozen") {
				t.Errorf("%s: got %v", src, err)
			}
		}
	}
	if runInstance(vm, "t.lua", `getmetatable(getfenv()).__index = {}`) == nil {
		t.Error("an instance changed what the others inherit")
	}
	for _, src := range []string{
		`Db, print, string = 1, 2, 3; assert(Db == 1)`, // an instance's own variables
		`local n = 0; for _ in pairs(string) do n = n + 1 end; assert(n > 10 and rawget(Db, "get") and next(Db))`,
		`local mock = setmetatable({}, { __index = Db }); mock.get = 1; assert(mock.get == 1)`,
		`_G.shared = 1; rawset(_G, "shared", 2); _G.shared = nil`,
		`local t = {}; table.insert(t, 2); table.insert(t, 1, 3); table.sort(t); assert(table.remove(t) == 3)`,
		`local function f() return x end; assert(setfenv(f, { x = 1 })() == 1)`,
		`package.loaded.own = 1; assert(require("own") == 1 and require("string") == string)`,
		luaIsIntact,
	} {
		if err := runInstance(vm, "t.lua", src); err != nil {
			t.Errorf("%s: %v", src, err)
		}
	}
}

// jsIsIntact also finds any object of the library that is not frozen.
const jsIsIntact = `
check(Db.get() === 7 && db_get() === 7 && !("extra" in Db) && Db.LIMITS.rows === 3 && Db.begin().id() === 1 && !("extra" in []))
const seen = new Set([globalThis, Db.LIMITS, Object.getPrototypeOf(Db), Object.getPrototypeOf(Plain)])
function visit(value, path) {
  if (Object(value) !== value || seen.has(value)) return
  seen.add(value)
  if (!Object.isFrozen(value)) throw new Error(path + " is not frozen")
  visit(Object.getPrototypeOf(value), path + ".__proto__")
  for (const key of Reflect.ownKeys(value)) {
    const { get, set } = Object.getOwnPropertyDescriptor(value, key)
    let member
    try { member = value[key] } catch {}
    for (const part of [get, set, member]) visit(part, path + "." + String(key))
  }
}
for (const name of libraryNames) visit(globalThis[name], name)
const made = [
  function* () {}, async function () {}, [].values(), new Map().keys(), new Set().keys(), ""[Symbol.iterator](), "".matchAll(/x/g),
  [].values().map(String), Iterator.from({ next() {} }), Db.begin(), new Float32Array(1), Promise.resolve(),
]
made.forEach((value, i) => visit(Object.getPrototypeOf(value), "the prototype of value " + i))
check(seen.size > 500)`

func TestFrozenLibrariesInJavaScript(t *testing.T) {
	t.Parallel()
	for name, backend := range map[string]script.Backend{"t.js": js.New(), "t.ts": ts.New()} {
		// The memory limit replaces parts of the library, which must be frozen too.
		vm := openTenantVM(t, backend, script.WithFrozenLibraries(), script.WithMaxMemory(64<<20))
		setUp := `globalThis.libraryNames = Object.getOwnPropertyNames(globalThis).filter((name) => name !== "module" && name !== "exports")
			globalThis.check = (ok) => { if (!ok) throw new Error("failed") }`
		if err := vm.Load("setup.js", []byte(setUp)); err != nil {
			t.Fatal(err)
		}
		for _, src := range []string{
			`Db.get = print`, `Db.extra = 1`, `Db["get"] += 1`, `Db.get++`, `Db.get **= 2`, `delete Db.get`, `Db.LIMITS = 1`, `Db.get.extra = 1`,
			`[Db.extra] = [1]`, `({ a: Db.extra = 1 } = {})`, `[...Db.extra] = []`, `for (Db.extra of [1]);`, `Db = 1`, `db_get = 1`, `[Db] = [1]`,
			`globalThis.Db = 1`, `globalThis["print"] = 1`, `delete globalThis.Db`, `globalThis.globalThis = 1`, `(0, eval)("Db = 1")`,
			`Object.defineProperty(Db, "get", { value: 1 })`, `Object.defineProperty(globalThis, "Db", { value: 1 })`,
			`Object.assign(Db, { get: 1 })`, `Reflect.set(Db, "get", 1)`, `Object.setPrototypeOf(Db, null)`, `Db.__proto__ = {}`,
			`Object.setPrototypeOf(Object.getPrototypeOf(Db), null)`, `Object.prototype.extra = 1`, `Array.prototype.extra = 1`,
			`Array.prototype.push(1)`, `[].constructor.prototype.map = 1`, `Object.prototype.toString = 1`, `JSON.parse = 1`, `Math.random = 1`,
			`console.log = 1`, `RegExp.prototype.exec = 1`, `Promise.prototype.then = 1`, `Object.getPrototypeOf([].values()).next = 1`,
			`Db.begin().id = 1`, `Db.begin().id.extra = 1`, `Object.setPrototypeOf(Db.begin(), {})`, `Db.begin().__proto__ = {}`,
			`Object.freeze(globalThis)`, `Reflect.preventExtensions(new Proxy(globalThis, {}))`, `Object.setPrototypeOf(globalThis, {})`,
			`Db.__defineGetter__("get", print)`, `setTimeout = print`, `URL.prototype.toString = print`, `TextEncoder.prototype.encode = 1`,
			`performance.now = print`, `require.cache = {}`, `Object.getPrototypeOf(new URLSearchParams().keys()).next = 1`,
		} {
			for _, err := range []error{vm.Load(name, []byte(src)), runInstance(vm, name, src)} {
				if err == nil || !strings.HasPrefix(err.Error(), name+":1: ") && !strings.Contains(src, "eval") {
					t.Errorf("%s: %s: got %v", name, src, err)
				}
			}
		}
		for _, src := range []string{`var Db`, `function print() {}`, `let Db`, `class Map {}`, `delete Db`} {
			if err := vm.Load(name, []byte(src)); err == nil || !strings.HasPrefix(err.Error(), name+":1: ") {
				t.Errorf("%s: %s: got %v", name, src, err)
			}
		}
		for _, src := range []string{
			`const o = {}; o.toString = () => "mine"; o.constructor = 1; o.valueOf = 2; check(String(o) === "mine" && Object.keys(o).length === 3)`,
			`class Refusal extends Error { constructor() { super(); this.name = "Refusal"; this.message = "no" } }
			 check(String(new Refusal()) === "Refusal: no")`,
			`function Old() {}; Old.prototype = Object.create(Array.prototype); Old.prototype.push = () => 1; Old.prototype.constructor = Old
			 Old.call = 2; check(new Old().push() === 1 && Old.call === 2)`,
			`const mock = Object.create(Db); mock.get = () => 1; mock.extra = 2; check(mock.get() === 1 && mock.extra === 2)`,
			`class List extends Array {}; List.from = 1; check(new List(1, 2).map(String) instanceof List && [] instanceof Array)`,
			`globalThis.shared = 1; globalThis.shared++; check(shared === 2); delete globalThis.shared; check(!("shared" in globalThis))`,
			`{ const Db = {}; let print = 1; Db.get = print = 2; check(Db.get === 2) }`,
			`check(Object.keys(Db).includes("get") && "a-b".replace(/-/g, "+") === "a+b" && Object.isFrozen(Object.freeze({})))`,
			`{ const local = 1; check(eval("local") === 1) }`,
			`const url = new URL("http://a/?b=1"); url.searchParams.append("c", 2); url.hash = "d"; check(url.href === "http://a/?b=1&c=2#d")`,
			`check(new TextDecoder().decode(structuredClone(new TextEncoder().encode("é"))) === "é"); clearTimeout(setTimeout(print))`,
			`try { atob("!") } catch (error) { check(error.name === "InvalidCharacterError") }`,
			jsIsIntact,
		} {
			for _, err := range []error{vm.Load(name, []byte(src)), runInstance(vm, name, src)} {
				if err != nil {
					t.Errorf("%s: %s: %v", name, src, err)
				}
			}
		}
		if err := vm.Load(name, []byte(`Db.gte()`)); !strings.Contains(fmt.Sprint(err), `did you mean "get"?`) {
			t.Errorf("%s: want a hint for a misspelt name, got %v", name, err)
		}
	}
}

func TestArgsIsNoPartOfTheLibraries(t *testing.T) {
	t.Parallel()
	for name, backend := range map[string]script.Backend{"t.lua": lua.New(), "t.js": js.New()} {
		vm := openTenantVM(t, backend, script.WithFrozenLibraries())
		if err := script.SetGlobal(vm, "args", 1); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if err := vm.Load(name, []byte(map[string]string{"t.lua": `args = {}`, "t.js": `const args = []`}[name])); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFrozenGlobalDoesNotGiveWay(t *testing.T) {
	t.Parallel()
	reg := script.NewRegistry()
	script.Query0(reg.Package("room").GivingWay(), "room_size()", "", func() (int, error) { return 2, nil })
	vm, err := lua.New().Open(reg, script.WithFrozenLibraries())
	if err != nil {
		t.Fatal(err)
	}
	defer vm.Close()
	for _, src := range []string{`Room = {}`, `assert(Room.size() == 2)`} {
		if err := runInstance(vm, "t.lua", src); err != nil {
			t.Error(err)
		}
	}
}
