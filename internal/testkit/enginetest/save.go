package enginetest

import (
	"encoding/json"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// SaveJSON returns the whole game as the text of a file, and fails the test if it cannot be saved.
func (g *Game) SaveJSON() string {
	g.t.Helper()
	save, err := pack.SaveGame(g.Host)
	if err != nil {
		g.t.Fatal(err)
	}
	file, err := json.Marshal(save)
	if err != nil {
		g.t.Fatal(err)
	}
	return string(file)
}

// LoadJSON loads what SaveJSON gave, and returns the engine's refusal if there is one. Text that is not JSON fails the test.
func (g *Game) LoadJSON(file string) error {
	g.t.Helper()
	var save any
	if err := json.Unmarshal([]byte(file), &save); err != nil {
		g.t.Fatal(err)
	}
	return pack.LoadGame(g.Host, save, script.DecodeOptions{})
}
