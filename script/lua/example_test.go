package lua_test

import (
	"log"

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
