package script_test

import (
	"context"
	"fmt"
	"log"
	"net"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/mitchellh/mapstructure"
)

func ExampleEnum() {
	type Status string
	reg := script.NewRegistry()
	shop := reg.Package("shop")
	script.Enum(shop, "Status", "Where an order stands.", map[string]Status{"OPEN": "open", "PAID": "paid"})
	script.Command2(shop, "shop_mark(status, ...ids)", "Sets some orders' status.", func(status Status, ids []int) error {
		fmt.Println(status, ids)
		return nil
	})

	vm, err := lua.New().Open(reg)
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	if err := script.SetGlobal(vm, "due", script.ReadOnlySlice[int]([]int{7, 8, 9})); err != nil {
		log.Fatal(err)
	}
	err = script.LoadContext(context.Background(), vm, "pay.lua", []byte(`Shop.mark(Shop.Status.PAID, due[1], due[#due])`))
	fmt.Println(err)
	// Output:
	// paid [7 9]
	// <nil>
}

func ExampleWithDecodeHooks() {
	type Route struct {
		Network net.IPNet      `mapstructure:"cidr"`
		Others  map[string]any `mapstructure:",remain"`
	}
	reg := script.NewRegistryWith(script.WithDecodeHooks(mapstructure.StringToIPNetHookFunc()))

	vm, err := lua.New().Open(reg)
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	if err := vm.Load("route.lua", []byte(`function route() return { cidr = "10.0.0.0/8", weight = 2 } end`)); err != nil {
		log.Fatal(err)
	}
	route, err := script.Call[Route](vm.Global("route"))
	fmt.Println(&route.Network, route.Others, err)
	// Output: 10.0.0.0/8 map[weight:2] <nil>
}
