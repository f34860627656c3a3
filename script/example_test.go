package script_test

import (
	"fmt"
	"log"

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
