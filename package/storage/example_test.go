package storage_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script"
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

// A patch replaces the hero's gold with coins, ten to the piece.
func ExampleStore_SetMigration() {
	eng, err := jengine.New(jengine.WithPackages(storage.Use(storage.Memory())))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()

	// The first version of the game left this save.
	type heroV1 struct{ Gold int }
	if err := storage.Save(h, "hero", heroV1{Gold: 7}); err != nil {
		log.Print(err)
	}

	// The second version does this as it starts.
	type hero struct{ Coins int }
	goldToCoins := func(key string, data any) (any, error) {
		if key != "hero" {
			return data, nil
		}
		var old heroV1
		err := script.Decode(data, &old)
		return hero{Coins: old.Gold * 10}, err
	}
	store := storage.From(h)
	if err := store.SetVersion(2); err != nil {
		log.Print(err)
	}
	if err := store.SetMigration(1, goldToCoins); err != nil {
		log.Print(err)
	}

	var loaded hero
	found, err := storage.Load(h, "hero", &loaded)
	fmt.Println(loaded.Coins, found, err)
	// Output: 70 true <nil>
}

// A patch drops one setting and adds a volume, and the player's old settings still load.
func ExampleLoadWith() {
	eng, err := jengine.New(jengine.WithPackages(storage.Use(storage.Memory())))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	type oldSettings struct {
		Volumes map[string]float64
		Bloom   bool
	}
	h.Report(storage.Save(h, "settings", oldSettings{Volumes: map[string]float64{"music": 0.2}}))
	fmt.Println(storage.From(h).Exists("settings"))

	settings := struct{ Volumes map[string]float64 }{Volumes: map[string]float64{"music": 1, "voices": 1}}
	_, err = storage.LoadWith(h, "settings", &settings, storage.LoadOptions{IgnoreUnknown: true, MergeMaps: true})
	fmt.Println(settings.Volumes, err)
	// Output:
	// true <nil>
	// map[music:0.2 voices:1] <nil>
}
