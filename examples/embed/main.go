// Embed is an ordinary Go program, a shop's till, whose prices are changed by mods in Lua and JavaScript.
// It uses jengine's scripting alone, with no engine.
package main

import (
	"embed"
	"fmt"
	"io/fs"
	"log"
	"path"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

//go:embed mods
var mods embed.FS

// item is one line of the basket. Scripts see its fields as sku, name, count and price.
type item struct {
	SKU, Name string
	Count     int
	Price     float64
}

func main() {
	basket := []item{
		{SKU: "A1", Name: "Green tea", Count: 3, Price: 4.00},
		{SKU: "B2", Name: "Teapot", Count: 1, Price: 30.00},
	}
	if err := checkOut(basket); err != nil {
		log.Fatal(err)
	}
}

// commands returns the calls that a mod can make. A mod can reach nothing else in the program.
func commands(basket []item) *script.Registry {
	reg := script.NewRegistry()
	shop := reg.Package("shop")
	script.Query0(shop, "shop_basket()", "The items being bought.", func() ([]item, error) { return basket, nil })
	script.Command2(shop, "shop_discount(sku, percent)", "Takes a percentage off an item.", func(sku string, percent float64) error {
		for i := range basket {
			if basket[i].SKU == sku {
				basket[i].Price *= 1 - percent/100
				return nil
			}
		}
		return fmt.Errorf("there is no %s in the basket", sku)
	})
	return reg
}

// checkOut lets each mod change the basket, and prints the total.
func checkOut(basket []item) error {
	reg := commands(basket)
	backends := map[string]script.Backend{".lua": lua.New(), ".js": js.New()}
	names, err := fs.Glob(mods, "mods/*")
	if err != nil {
		return err
	}
	for _, name := range names {
		// A mod that fails does not stop the sale. Its error names the file and the line.
		backend := backends[path.Ext(name)]
		if err := runMod(backend, reg, name); err != nil {
			fmt.Println("skipped:", err)
		}
	}
	total := 0.0
	for _, line := range basket {
		total += float64(line.Count) * line.Price
	}
	fmt.Printf("total: %.2f\n", total)
	return nil
}

// runMod loads a mod into a VM of its own, calls its on_checkout function, and prints what that returns.
func runMod(backend script.Backend, reg *script.Registry, name string) error {
	src, err := mods.ReadFile(name)
	if err != nil {
		return err
	}
	vm, err := backend.Open(reg)
	if err != nil {
		return err
	}
	defer vm.Close()
	if err := vm.Load(name, src); err != nil {
		return err
	}
	note, err := script.Call[string](vm.Global("on_checkout"), "Saturday")
	if err != nil {
		return err
	}
	fmt.Printf("%s: %s\n", name, note)
	return nil
}
