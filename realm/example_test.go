package realm_test

import (
	"fmt"
	"log"
	"testing/fstest"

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
