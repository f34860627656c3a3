package ts_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/ts"
)

func Example() {
	files := fstest.MapFS{"tax.ts": {Data: []byte(`export const rate: number = 0.25`)}}
	vm, err := ts.New().Open(script.NewRegistry(), script.WithFiles(files))
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	err = vm.Load("price.ts", []byte(`
		import { rate } from "./tax"
		export const gross = (net: number): number => net * (1 + rate)`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(script.Call[float64](vm.Global("gross"), 80))
	// Output: 100 <nil>
}

// A script awaits an async function, and CallContext waits for the script. An error has the line of the TypeScript.
func Example_async() {
	reg := script.NewRegistry()
	script.Query1(reg.Package("staff"), "async staff_on_call(team)", "Who is on call.", func(team string) (string, error) {
		if team != "ops" {
			return "", script.Coded("not_found", errors.New("no such team"))
		}
		return "the night shift", nil
	})
	vm, err := ts.New().Open(reg)
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	err = vm.Load("alert.ts", []byte(`interface Alert {
			team: string
		}
		export async function recipient(alert: Alert): Promise<string> {
			return await Staff.on_call(alert.team)
		}`))
	if err != nil {
		log.Print(err)
	}
	type Alert struct{ Team string }
	fmt.Println(script.CallContext[string](context.Background(), vm.Global("recipient"), Alert{Team: "ops"}))
	_, err = script.CallContext[string](context.Background(), vm.Global("recipient"), Alert{Team: "sales"})
	fmt.Println(script.CodeOf(err), err)
	// Output:
	// the night shift <nil>
	// not_found alert.ts:5: Staff.on_call: no such team
}
