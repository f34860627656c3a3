package pool_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/pool"
)

func Example() {
	ctx := context.Background()
	rules := func(source string) fstest.MapFS { return fstest.MapFS{"rules.lua": {Data: []byte(source)}} }

	config := pool.Config{Backend: lua.New(), Registry: script.NewRegistry()}
	p, err := pool.New(ctx, config, rules(`function fee(cents) return cents / 10 end`), "rules.lua")
	if err != nil {
		log.Fatal(err)
	}
	defer p.Close()
	fmt.Println(pool.Call[int](ctx, p, "fee", 500)) // from any goroutine

	fmt.Println(p.Swap(ctx, rules(`error("not ready")`), "rules.lua"))
	fmt.Println(pool.Call[int](ctx, p, "fee", 500))
	// Output:
	// 50 <nil>
	// rules.lua:1: not ready
	// 50 <nil>
}

func ExampleEval() {
	ctx := context.Background()
	p, err := pool.New(ctx, pool.Config{Backend: lua.New(), Registry: script.NewRegistry()}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer p.Close()

	type Order struct{ Price, Count int }
	isLarge, err := pool.Eval[bool](ctx, p, "large", "price * count > 100", Order{Price: 40, Count: 3})
	fmt.Println(isLarge, err)
	// Output: true <nil>
}
