package storage_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/storage"
)

func Example() {
	eng, err := jengine.New(jengine.WithPackages(storage.Use(storage.Memory())))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()

	type best struct{ Seconds float64 }
	if err := storage.Save(eng.Host(), "best", best{41.5}); err != nil {
		log.Print(err)
	}
	var loaded best
	found, err := storage.Load(eng.Host(), "best", &loaded)
	fmt.Println(loaded.Seconds, found, err)
	// Output: 41.5 true <nil>
}
