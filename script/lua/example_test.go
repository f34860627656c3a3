package lua_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

func Example() {
	reg := script.NewRegistry()
	script.Query1(reg.Package("greeter"), "greeter_hello(name)", "A greeting.", func(name string) (string, error) { return "Hello, " + name, nil })
	vm, err := lua.New().Open(reg)
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	if err := vm.Load("main.lua", []byte(`print(Greeter.hello("Lua"), table.concat(string.split("a,b"), " "))`)); err != nil {
		log.Print(err)
	}
	// Output: Hello, Lua	a b
}

// A script requires modules from the files that its VM is given.
func Example_modules() {
	files := fstest.MapFS{"lib/tax.lua": {Data: []byte(`return { rate = 0.25 }`)}}
	vm, err := lua.New().Open(script.NewRegistry(), script.WithFiles(files))
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	err = vm.Load("price.lua", []byte(`
		local tax = require("lib.tax")
		function gross(net) return net * (1 + tax.rate) end`))
	if err != nil {
		log.Print(err)
	}
	fmt.Println(script.Call[float64](vm.Global("gross"), 80))
	// Output: 100 <nil>
}

// An async function gives its result in place. coroutine.all has several in flight, and pcall catches an error with its code.
func Example_async() {
	reg := script.NewRegistry()
	script.Query1(reg.Package("staff"), "async staff_on_call(team)", "Who is on call.", func(team string) (string, error) {
		if team != "ops" {
			return "", script.Coded("not_found", errors.New("no such team"))
		}
		return "the night shift", nil
	})
	vm, err := lua.New().Open(reg)
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	err = vm.Load("alert.lua", []byte(`
		local function on_call(team)
			local ok, result = pcall(Staff.on_call, team)
			if ok then return result end
			if result.code == "not_found" then return "nobody" end
			error(result)
		end
		function recipients(a, b)
			return { coroutine.all(function() return on_call(a) end, function() return on_call(b) end) }
		end`))
	if err != nil {
		log.Print(err)
	}
	fmt.Println(script.CallContext[[]string](context.Background(), vm.Global("recipients"), "ops", "sales"))
	// Output: [the night shift nobody] <nil>
}
