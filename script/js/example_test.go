package js_test

import (
	"log"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

func Example() {
	reg := script.NewRegistry()
	script.Query1(reg.Package("greeter"), "greeter_hello(name)", "A greeting.", func(name string) (string, error) { return "Hello, " + name, nil })
	vm, err := js.New().Open(reg)
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	if err := vm.Load("main.js", []byte(`console.log(Greeter.hello("JavaScript"), [1, 2].map(n => n * 2))`)); err != nil {
		log.Print(err)
	}
	// Output: Hello, JavaScript [2,4]
}
