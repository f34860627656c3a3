//go:build js

// Visits counts page loads in a save, and then tries a save that is too large for a browser.
package main

import (
	"fmt"
	"log"
	"strings"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/storage"
)

func main() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	h := eng.Host()
	visits := 0
	if _, err := storage.Load(h, "visité", &visits); err != nil {
		log.Fatal(err)
	}
	countErr := storage.Save(h, "visité", visits+1)
	saveErr := storage.Save(h, "gone", 1)
	deleteErr := storage.From(h).Delete("gone")
	fmt.Println(countErr, saveErr, deleteErr)
	fmt.Println(storage.Save(h, "visité", strings.Repeat("x", 12<<20)))
	keys, err := storage.From(h).Keys()
	fmt.Println("visit", visits+1, keys, err)
}
