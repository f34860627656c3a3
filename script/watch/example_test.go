package watch_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/pool"
	"github.com/jengine-go/jengine/script/watch"
)

func Example() {
	mods, err := os.MkdirTemp("", "mods")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(mods) }()

	saved := make(chan string, 8) // to the goroutine that owns the VM
	watcher, err := watch.Folder(mods, func(name string, _ error) { saved <- name })
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = watcher.Close() }()

	if err := os.WriteFile(filepath.Join(mods, "sale.lua"), []byte("print('hello')"), 0o644); err != nil {
		log.Fatal(err)
	}
	fmt.Println("reload", <-saved)
	// Output: reload sale.lua
}

// A pool may be swapped from any goroutine, so the watcher's own can do it.
func Example_pool() {
	ctx := context.Background()
	rules, err := os.MkdirTemp("", "rules")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(rules) }()
	save := func(src string) { // as an editor does, so that the file is never seen half written
		draft := filepath.Join(rules, "limit.lua~")
		if err := os.WriteFile(draft, []byte(src), 0o644); err != nil {
			log.Fatal(err)
		}
		if err := os.Rename(draft, filepath.Join(rules, "limit.lua")); err != nil {
			log.Fatal(err)
		}
	}
	save("function limit() return 10 end")

	p, err := pool.New(ctx, pool.Config{Backend: lua.New(), Registry: script.NewRegistry()}, os.DirFS(rules), "limit.lua")
	if err != nil {
		log.Fatal(err)
	}
	defer p.Close()

	swapped := make(chan error, 8) // a service would log these
	watcher, err := watch.Folder(rules, func(name string, err error) {
		if err != nil || filepath.Ext(name) == ".lua" { // an editor saves files of its own there too
			swapped <- p.Swap(ctx, os.DirFS(rules), "limit.lua")
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = watcher.Close() }()

	fmt.Println(pool.Call[int](ctx, p, "limit"))
	save("function limit() return 20 end")
	if err := <-swapped; err != nil {
		log.Print(err)
	}
	fmt.Println(pool.Call[int](ctx, p, "limit"))
	// Output:
	// 10 <nil>
	// 20 <nil>
}
