package watch_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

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
