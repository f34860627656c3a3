package realm_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/realm"
)

func Example() {
	files := fstest.MapFS{
		"maps.json":  {Data: []byte(`[{ "id": "gate", "rows": ["HHHHH", "H___H", "HHHHH"] }]`)},
		"party.json": {Data: []byte(`[{ "id": "knight", "hp": 20 }]`)},
		"people.json": {Data: []byte(`[{ "id": "guard", "schedule": ["8:gate,3,1"],
			"keywords": { "crown": "It was taken. The CAPTAIN saw it go." },
			"grants": { "crown": "heard_of_crown:1" } }]`)},
	}
	world, err := realm.Load(files, realm.Tables{Maps: "maps", Party: "party", People: "people"})
	if err != nil {
		log.Fatal(err)
	}
	game := world.NewGame(7)
	fmt.Println(game.Move(1, 0), game.Move(1, 0), game.Talk())
	reply, _ := game.Say("Crown")
	fmt.Println(reply)
	fmt.Println(game.State().Heard, game.Flag("heard_of_crown"))
	// Output:
	// <nil> the way is blocked <nil>
	// It was taken. The CAPTAIN saw it go.
	// [captain] 1
}

// A corridor with a rat, and behind it a key.
var (
	cellar = fstest.MapFS{
		"maps.json":   {Data: []byte(`[{ "id": "cellar", "rows": ["____"], "fights": ["2,0:rat:rat_dead"], "items": ["3,0:key:A key"] }]`)},
		"party.json":  {Data: []byte(`[{ "id": "knight", "hp": 20, "attack": 5 }]`)},
		"foes.json":   {Data: []byte(`[{ "id": "rat", "hp": 3, "gold": 2 }]`)},
		"config.json": {Data: []byte(`{ "realm": { "goal": "key" } }`)},
	}
	cellarTables = realm.Tables{Maps: "maps", Party: "party", Foes: "foes", Config: "config"}
)

func loadCellar(opts ...realm.Option) *realm.World {
	world, err := realm.Load(cellar, cellarTables, opts...)
	if err != nil {
		log.Fatal(err)
	}
	return world
}

func ExampleNew() {
	eng, err := jengine.New(jengine.WithAssets(cellar), jengine.WithPackages(realm.New()), jengine.WithScene("quest", func(h *pack.Host) error {
		game := realm.From(h).Game(h.Spawn(realm.Setup{Tables: cellarTables}))
		pack.Update.On(h, func(float64) {
			h.Report(game.Move(1, 0))
			fmt.Println(game.State().X, game.State().Battle != nil)
		})
		return nil
	}))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	eng.Step(pack.FixedStep)
	eng.Step(pack.FixedStep)
	// Output:
	// 1 false
	// 2 true
}

func ExampleGame_Listen() {
	game := loadCellar().NewGame(7)
	cancel := game.Listen(func(e realm.Event) {
		switch e.Kind {
		case realm.EventBattleOver:
			fmt.Println(e.Foe, e.Outcome)
		case realm.EventSpoils:
			fmt.Println(e.Gold, "gold")
		}
	})
	defer cancel()
	err := game.Apply("battle:rat")
	for err == nil && game.State().Battle != nil {
		err = game.BattleAuto()
	}
	// Output:
	// rat won
	// 2 gold
}

func ExampleGame_Save() {
	world := loadCellar()
	game := world.NewGame(7)
	if err := game.Apply("gold+30; wait:120"); err != nil {
		log.Fatal(err)
	}
	save, err := game.Save()
	if err != nil {
		log.Fatal(err)
	}
	later := world.NewGame(7)
	if err := later.Load(save); err != nil {
		log.Fatal(err)
	}
	fmt.Println(later.State().Gold, later.State().Hour)
	// Output: 30 10
}

func ExampleWithCondition() {
	dark := realm.WithCondition("dark", func(g *realm.Game, _ string) bool { return g.State().Daylight == 0 })
	game := loadCellar(dark).NewGame(7)
	fmt.Println(game.Holds("dark"))
	if err := game.Rest(14); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Holds("dark; day==1"))
	// Output:
	// false <nil>
	// true <nil>
}

func ExampleCheck() {
	fmt.Print(realm.Check(loadCellar(), realm.Search{}))
	// Output:
	// finishable:
	//   1. fight rat at 2,0 of cellar
	//   2. pick up A key at 3,0 of cellar
}
