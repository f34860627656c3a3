package js_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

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

// A script requires CommonJS modules and JSON from the files that its VM is given.
func Example_modules() {
	files := fstest.MapFS{
		"lib/tax.js":     {Data: []byte(`exports.on = net => net * require("./rates.json").standard`)},
		"lib/rates.json": {Data: []byte(`{"standard": 0.25}`)},
	}
	vm, err := js.New().Open(script.NewRegistry(), script.WithFiles(files))
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	err = vm.Load("price.js", []byte(`
		const tax = require("./lib/tax")
		function gross(net) { return net + tax.on(net) }`))
	if err != nil {
		log.Print(err)
	}
	fmt.Println(script.Call[float64](vm.Global("gross"), 80))
	// Output: 100 <nil>
}

// An async function gives a promise, and CallContext waits for the one that the script returns.
func Example_async() {
	reg := script.NewRegistry()
	script.Query1(reg.Package("staff"), "async staff_on_call(team)", "Who is on call.", func(team string) (string, error) {
		if team != "ops" {
			return "", script.Coded("not_found", errors.New("no such team"))
		}
		return "the night shift", nil
	})
	vm, err := js.New().Open(reg)
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	err = vm.Load("alert.js", []byte(`
		function orNobody(error) {
			if (error.code !== "not_found") throw error
			return "nobody"
		}
		function recipients(...teams) {
			return Promise.all(teams.map(team => Staff.on_call(team).catch(orNobody)))
		}`))
	if err != nil {
		log.Print(err)
	}
	fmt.Println(script.CallContext[[]string](context.Background(), vm.Global("recipients"), "ops", "sales"))
	// Output: [the night shift nobody] <nil>
}
