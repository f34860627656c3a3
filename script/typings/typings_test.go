package typings_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/typings"
)

type size string

func (size) Enum() []string { return []string{"small", "large"} }

type nested []nested

type item struct {
	SKU   string `json:"sku" doc:"Stock */ number,\nin two lines."`
	Size  size
	At    pack.Vec
	Tint  pack.Color
	Parts []item
	Next  *item
	Stock map[string]int `json:"in-stock,omitempty"`
	Host  netip.Addr
	Tree  nested
}

// preset reads a name that it knows, and nothing else.
type preset struct{ Level int }

func (p *preset) UnmarshalData(data any) error {
	name, ok := data.(string)
	if !ok {
		return fmt.Errorf("want a preset's name, got %v", data)
	}
	if name != "loud" {
		return fmt.Errorf("unknown preset %q", name)
	}
	p.Level = 11
	return nil
}

func shop() *script.Registry {
	reg := script.NewRegistry()
	p := reg.Package("shop")
	script.Command2(p, "shop_discount(sku, percent?)", "Cuts a price.", func(string, float64) error { return nil })
	script.Command1(p, "shop_new(item)", "", func(item) error { return nil })
	script.Query1(p, "shop_find(sku)", "An item, if any.", func(string) (*item, error) { return nil, nil })
	script.Command3(p, "shop_each(default?, function, end)", "", func(int, script.Func, any) error { return nil })
	script.Command1(p, "shop_play(preset)", "", func(preset) error { return nil })
	return reg
}

func wantLines(t *testing.T, text []byte, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if !strings.Contains(string(text), line) {
			t.Errorf("missing: %s", line)
		}
	}
	if t.Failed() {
		t.Log(string(text))
	}
}

func TestTypeScript(t *testing.T) {
	t.Parallel()
	wantLines(t, typings.TypeScript(shop()),
		"/** Cuts a price. */\n  discount(sku: string, percent?: number | null): void;",
		"declare function shop_find(sku: string): jengine.Item | null;",
		`"new"(item: jengine.ItemInput): void;`,
		"each(default_: number | null | undefined, function_: ((...args: any[]) => any), end: any): void;",
		"play(preset: string): void;",
		`/** Stock *\/ number, in two lines. */`,
		`size?: "small" | "large" | "";`,
		"at?: jengine.VecInput | number[];", "at: jengine.Vec;",
		"tint?: string | number[];", "tint: string;",
		"parts: jengine.Item[];", "next?: jengine.Item;", `"in-stock"?: { [key: string]: number };`,
		"host: string;", "tree: any[];",
	)
}

func TestLua(t *testing.T) {
	t.Parallel()
	text := typings.Lua(shop())
	wantLines(t, text,
		"--- Cuts a price.\n---@param sku string\n---@param percent? number\nfunction Shop.discount(sku, percent) end",
		"---@return jengine.Item|nil\nfunction shop_find(sku) end",
		"function Shop.each(default, function_, end_) end",
		"---@class jengine.ItemInput\n---@field sku? string # Stock */ number, in two lines.",
		`---@field ["in-stock"]? table<string, number>`,
	)
	vm, err := lua.New().Open(script.NewRegistry())
	if err == nil {
		err = vm.Load("typings.lua", text)
	}
	if err != nil {
		t.Errorf("the file is not Lua: %v", err)
	}
}

func ExampleLua() {
	reg := script.NewRegistry()
	script.Query1(reg.Package("shop"), "shop_price(sku)", "An item's price.", func(string) (float64, error) { return 5, nil })
	_, declared, _ := strings.Cut(string(typings.Lua(reg)), "--- From package shop.\n")
	fmt.Print(declared)
	// Output:
	// Shop = {}
	//
	// --- An item's price.
	// ---@param sku string
	// ---@return number
	// function Shop.price(sku) end
	//
	// --- An item's price.
	// ---@param sku string
	// ---@return number
	// function shop_price(sku) end
}

func ExampleTypeScript() {
	reg := script.NewRegistry()
	script.Query1(reg.Package("shop"), "shop_price(sku)", "An item's price.", func(string) (float64, error) { return 5, nil })
	_, declared, _ := strings.Cut(string(typings.TypeScript(reg)), "/** From package shop. */\n")
	fmt.Print(declared)
	// Output:
	// declare const Shop: {
	//   /** An item's price. */
	//   price(sku: string): number;
	// };
	//
	// /** An item's price. */
	// declare function shop_price(sku: string): number;
}

func TestASecondTypeOfOneNameHasItsPackageBeforeIt(t *testing.T) {
	t.Parallel()
	type Rect struct{ Side int }
	reg := script.NewRegistry()
	shapes := reg.Package("shapes")
	script.Query0(shapes, "own()", "", func() (Rect, error) { return Rect{}, nil })
	script.Query0(shapes, "theirs()", "", func() (pack.Rect, error) { return pack.Rect{}, nil })
	declared := string(typings.TypeScript(reg))
	for _, want := range []string{"own(): jengine.Rect;", "theirs(): jengine.PackRect;"} {
		if !strings.Contains(declared, want) {
			t.Errorf("no %q in:\n%s", want, declared)
		}
	}
}
