package lua_test

import (
	"bytes"
	"io/fs"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

var quiet = script.WithLogger(slog.New(slog.DiscardHandler))

func filesOf(sources map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, src := range sources {
		files[name] = &fstest.MapFile{Data: []byte(src)}
	}
	return files
}

func TestRequire(t *testing.T) {
	t.Parallel()
	files := script.WithFiles(filesOf(map[string]string{
		"lib/a.lua": `io.write("ran ") return ...`, "lib/b/init.lua": `return ...`, "lib/near.lua": `return require("./a")`,
		"debug.lua": `return "own"`, "vendor/deep/c.lua": `return ...`, "fails.lua": `package.loaded[...] = 1 error("no")`,
		"hen.lua": `local M = {} package.loaded[...] = M M.egg = require("egg") return M`, "egg.lua": `return {hen = require("hen")}`,
		"no.lua": `io.write("ran ") return false`,
	}))
	for src, want := range map[string]string{
		`print(require("lib.a"), require("lib/a"), package.loaded["lib/a"], require("lib.b"))`: "ran lib.a\tlib.a\tlib.a\tlib.b\n",
		`print(require("lib.near"))`:                                                                  "ran lib/a\n",
		`require("lib.a") package.loaded["lib.a"] = nil require("lib.a")`:                             "ran ran ",
		`require("lib.a") package.loaded["lib.a"] = 5 print(require"lib.a")`:                          "ran 5\n",
		`print(require("no"), require("no"))`:                                                         "ran false\tfalse\n",
		`print(require("debug"), require("os") == os)`:                                                "own\ttrue\n",
		`print(require("hen").egg.hen == require("hen"))`:                                             "true\n",
		`print((pcall(require, "fails")), package.loaded.fails)`:                                      "false\tnil\n",
		`print(package.loaders[2]("lib.b")("called"))`:                                                "called\n",
		`package.path = "./vendor/?.lua;" .. package.path print(require("deep.c"), require("lib.b"))`: "deep.c\tlib.b\n",
		`package.path = package.path .. ";v/?.lua" require("x")`:                                      `t.lua:1: require "x": file does not exist: tried x.lua, x/init.lua, v/x.lua`,
		`package.path = "../?.lua" require("x")`:                                                      `t.lua:1: require "x": file does not exist: package.path leads to [../x.lua]`,
		`package.preload.p = function() require("p") end require("p")`:                                "t.lua:1: modules require each other: p -> p",
	} {
		if got := run(t, "t.lua", src, files); got != want {
			t.Errorf("%s gave %q, want %q", src, got, want)
		}
	}
}

func TestReloadKeepsPackageLoadedInStep(t *testing.T) {
	t.Parallel()
	files := filesOf(map[string]string{"lib/z.lua": `return ... .. 1`, "a.lua": `return "a" .. require("lib/z")`})
	var out bytes.Buffer
	vm, err := lua.New().Open(script.NewRegistry(), script.WithFiles(files), script.WithOutput(&out))
	must(t, err)
	defer vm.Close()
	must(t, vm.Load("first.lua", []byte(`require("lib.z") require("a")`)))
	must(t, vm.Load("second.lua", []byte(`require("lib.z")`)))
	show := []byte(`print(package.loaded["lib.z"], package.loaded["lib/z"], package.loaded.a)`)

	files["lib/z.lua"].Data = []byte(`error("broken")`)
	if _, err := vm.Reload("lib/z.lua"); err == nil {
		t.Error("a broken module reloaded")
	}
	must(t, vm.Load("show.lua", show))
	files["lib/z.lua"].Data = []byte(`return ... .. 2`)
	users, err := vm.Reload("lib/z.lua")
	must(t, err)
	must(t, vm.Load("show.lua", show))
	if want := "lib.z1\tlib.z1\talib.z1\nlib.z2\tlib.z2\talib.z2\n"; out.String() != want {
		t.Errorf("printed %q, want %q", &out, want)
	}
	if got := strings.Join(users, " "); got != "a.lua first.lua second.lua" {
		t.Errorf("the users are %s", got)
	}
}

func TestASnapshotHoldsPackagesAndProxies(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	must(t, g.Load("t.lua", []byte(`require("one") proxy = newproxy(true)`)))
	restore := g.save()
	for range 2 {
		g.out.Reset()
		must(t, g.Load("t.lua", []byte(`print(package.loaded.two, package.path, getmetatable(proxy).x) require("one").add() require("two")
			package.loaded.one, package.path, getmetatable(proxy).x = nil, "", 1`)))
		if want := "nil\t?.lua;?/init.lua\tnil\n1\nloading\ttwo\n"; g.out.String() != want {
			t.Errorf("printed %q, want %q", &g.out, want)
		}
		restore()
	}
}

// slowFiles takes long to open a file's text, as compiling a large one does.
type slowFiles struct {
	fs.StatFS
	delay time.Duration
}

func (f slowFiles) Open(name string) (fs.File, error) {
	time.Sleep(f.delay)
	return f.StatFS.Open(name)
}

func TestLoadingAModuleTakesNoneOfTheTimeLimit(t *testing.T) {
	t.Parallel()
	const limit = 400 * time.Millisecond
	files := script.WithFiles(slowFiles{StatFS: filesOf(map[string]string{"big.lua": `for _ = 1, 1000 do end`}), delay: limit + limit/4})
	if got := run(t, "t.lua", `print(require("big"))`, files, script.WithTimeout(limit)); got != "true\n" {
		t.Error(got)
	}
	got := run(t, "t.lua", `while true do require("big") package.loaded.big = nil end`, files, script.WithTimeout(limit))
	if !strings.Contains(got, script.ErrTimeout.Error()) {
		t.Errorf("loading for ever gave %q", got)
	}
}

func TestOSReadsTheClockInUTC(t *testing.T) {
	t.Parallel()
	now := time.Unix(86400, 0).In(time.FixedZone("east", 3600))
	clock := script.WithClock(func() time.Time {
		now = now.Add(time.Second / 4)
		return now
	})
	const src = `print(os.clock(), os.time(), os.date(), os.time({year = 1970, month = 1, day = 1})) os.date("%c", 1 / 0)`
	const want = "0.25\t86400\tFri Jan  2 00:00:01 1970\t43200\nt.lua:1: bad argument #2 to date (time out of range)"
	if got := run(t, "t.lua", src, clock); got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
}

func TestStandardErrorIsTheLog(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer
	got := run(t, "t.lua", `io.stderr:write("low ", 1, "\n")`, script.WithLogger(slog.New(slog.NewTextHandler(&log, nil))))
	if got != "" || !strings.Contains(log.String(), `level=WARN msg="low 1"`) {
		t.Errorf("printed %q and logged %q", got, &log)
	}
}

func TestAScriptKeepsItsOwnUseOfALibrarysName(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`debug = debug or false print(debug)`:                                                       "false\n",
		`if debug then debug.draw() else print("off") end`:                                          "off\n",
		`local verbose = debug or "no" print(verbose, not os, io == nil)`:                           "no\ttrue\ttrue\n",
		`_G.package = _G.package or {} print(next(package))`:                                        "nil\n",
		`setmetatable({}, {}) print(module and 1, debug and 1)`:                                     "nil\tnil\n",
		`os = "linux" print(os, type(require("os").time))`:                                          "linux\tfunction\n",
		`if debug and debug.traceback then print("library") end`:                                    "library\n",
		`local d = debug or {} print(type(d.getinfo))`:                                              "function\n",
		`local get = debug and debug.getmetatable or getmetatable print(type(_G.debug))`:            "table\n",
		`print(os and os.execute, io and io.popen, type(os), type(io))`:                             "nil\tnil\ttable\ttable\n",
		`print(package and package.searchers, debug and debug.getfenv, type(package), type(debug))`: "nil\tnil\ttable\ttable\n",
		`if newproxy then print(type(newproxy())) end`:                                              "userdata\n",
	} {
		if got := run(t, "t.lua", src, quiet); got != want {
			t.Errorf("%s gave %q, want %q", src, got, want)
		}
	}
}

func TestAGoFunctionKeepsALibrarysName(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	reg := script.NewRegistry()
	for _, name := range []string{"debug", "os", "package"} {
		script.Query0(reg.Package("mine"), name+"()", "", func() (string, error) { return name, nil })
	}
	vm, err := lua.New().Open(reg, script.WithOutput(&out))
	must(t, err)
	defer vm.Close()
	must(t, vm.Load("t.lua", []byte(`if debug then print(debug(), os(), package(), require("math").floor(1.5)) end`)))
	if want := "debug\tos\tpackage\t1\n"; out.String() != want {
		t.Errorf("printed %q, want %q", &out, want)
	}
}

func TestACaughtErrorReadsAsAnUncaughtOne(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		`spwan()`:                          "attempt to call a non-function object (global 'spwan')",
		`x = "1" + sped`:                   "cannot perform add operation between number and nil (global 'sped')",
		`x = _VERSION * 2`:                 "cannot perform mul operation between string and number (global '_VERSION')",
		`x = 2 ^ sped`:                     "cannot perform pow operation between number and nil (global 'sped')",
		`for i = 1, cuont do end`:          "for statement limit must be a number (global 'cuont')",
		`for i = 1, 2, _VERSION do end`:    "for statement step must be a number (global '_VERSION')",
		`local a = {} for i = a, 2 do end`: "for statement init must be a number",
	} {
		for _, form := range []string{
			`f()`, `print((select(2, pcall(f))))`, `xpcall(f, print)`, `coroutine.wrap(f)()`,
			`print((select(2, coroutine.resume(coroutine.create(f)))))`, `error(select(2, pcall(coroutine.wrap(f))), 0)`,
		} {
			src := "local function f() " + body + " end " + form
			if got := strings.TrimSpace(run(t, "t.lua", src)); got != "t.lua:1: "+want {
				t.Errorf("%s gave %q, want %q", src, got, want)
			}
		}
	}
}

func TestNestedThreadsShareALimitOnDepth(t *testing.T) {
	t.Parallel()
	const src = `local levels, dive = 0
		function dive(n)
			if n > 0 then return 1 + dive(n - 1) end
			levels = levels + 1
			return 1 + (levels % 2 == 0 and coroutine.wrap(dive)(1900) or select(2, assert(pcall(dive, 1900))))
		end
		print((select(2, pcall(dive, 0))):match("stack overflow"), levels)`
	if got := run(t, "t.lua", src); got != "stack overflow\t31\n" {
		t.Error(got)
	}
}
