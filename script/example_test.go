package script_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

func Example() {
	prices := map[string]float64{"A1": 40}
	reg := script.NewRegistry()
	shop := reg.Package("shop")
	script.Query1(shop, "shop_price(sku)", "An item's price.", func(sku string) (float64, error) { return prices[sku], nil })

	vm, err := lua.New().Open(reg)
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	if err := vm.Load("total.lua", []byte(`function total(order) return Shop.price(order.sku) * order.count end`)); err != nil {
		log.Fatal(err)
	}

	type Order struct {
		SKU   string
		Count int
	}
	fmt.Println(script.Call[float64](vm.Global("total"), Order{"A1", 3}))
	_, err = script.Call[float64](vm.Global("total"), map[string]int{"sku": 1})
	fmt.Println(err)
	// Output:
	// 120 <nil>
	// total.lua:1: Shop.price: argument "sku": want a string, got 1
}

// One source runs many times, and each instance has its own variables.
func ExampleProgram() {
	vm, err := lua.New().Open(script.NewRegistry())
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	program, err := vm.Compile("count.lua", []byte(`local n = 0 function count() n = n + 1 return n end`), []string{"count"})
	if err != nil {
		log.Fatal(err)
	}
	first, second := program.NewInstance(), program.NewInstance()
	if err := errors.Join(first.Run(), second.Run()); err != nil {
		log.Fatal(err)
	}
	for _, instance := range []script.Instance{first, first, second} {
		fmt.Println(script.Call[int](instance.Func("count")))
	}
	// Output:
	// 1 <nil>
	// 2 <nil>
	// 1 <nil>
}

func ExampleWithTimeout() {
	vm, err := lua.New().Open(script.NewRegistry(), script.WithTimeout(20*time.Millisecond))
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	err = vm.Load("spin.lua", []byte(`while true do end`))
	fmt.Println(errors.Is(err, script.ErrTimeout))
	// Output: true
}

func ExampleRegistry_CallJSON() {
	reg := script.NewRegistry()
	script.Query2(reg.Package("shop"), "shop_total(price, count)", "What several items cost.",
		func(price float64, count int) (float64, error) { return price * float64(count), nil })

	total, err := reg.CallJSON("Shop.total", []byte(`{"price": 2.5, "count": 4}`))
	fmt.Println(string(total), err)
	_, err = reg.CallJSON("shop_total", []byte(`[2.5, 0.5]`))
	fmt.Println(err)
	// Output:
	// 10 <nil>
	// Shop.total: argument "count": want a whole number, got 0.5
}
