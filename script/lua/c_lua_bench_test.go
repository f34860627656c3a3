package lua_test

import (
	"fmt"
	"os/exec"
	"runtime"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

// benchAgainstC times a program's run() on C's Lua 5.1, and on ours. Starting C's process is in its time, so run it for long enough.
func benchAgainstC(b *testing.B, source string) {
	interpreter, err := exec.LookPath("lua5.1")
	if err != nil {
		b.Skip(err)
	}
	b.Run("baseline", func(b *testing.B) {
		must(b, exec.CommandContext(b.Context(), interpreter, "-e", fmt.Sprintf("%s\nfor _ = 1, %d do run() end", source, b.N)).Run())
	})
	b.Run("jengine", func(b *testing.B) { benchRun(b, source) })
}

// benchRun times a program's run() on a VM with no engine.
func benchRun(b *testing.B, source string) {
	vm, err := lua.New().Open(script.NewRegistry())
	must(b, err)
	defer vm.Close()
	must(b, vm.Load("program.lua", []byte(source)))
	run := vm.Global("run")
	runtime.GC()
	for b.Loop() {
		must(b, run.Invoke(nil, nil))
	}
}

func BenchmarkCLuaSteering(b *testing.B) {
	benchAgainstC(b, fmt.Sprintf(steerAll, steerers)+"\nfunction run() update(1 / 60) end")
}

func BenchmarkCLuaTables(b *testing.B) { benchAgainstC(b, churn) }

func BenchmarkCLuaCalls(b *testing.B) {
	benchAgainstC(b, `local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end function run() fib(20) end`)
}

func BenchmarkCLuaText(b *testing.B) {
	benchAgainstC(b, `function run()
		local lines = {}
		for i = 1, 1000 do lines[i] = string.format("%s scores %d", "player" .. i, i * 7):upper() end
		assert(table.concat(lines, "\n"):find("PLAYER999 "))
	end`)
}

func BenchmarkCLuaArithmetic(b *testing.B) {
	benchAgainstC(b, `function run() local x = 0 for i = 1, 100000 do x = (x * 0.5 + i * 1.5 - 2) / 3 end end`)
}
