package plaindata_test

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// A package reads a file of its own, and says exactly where it is wrong.
func Example() {
	type wave struct {
		Foe   string
		Count int
	}
	foes := []string{"bat", "slime"}
	read := func(text string) error {
		file, err := plaindata.ParseJSON("waves.json", []byte(text))
		if err != nil {
			return err
		}
		var waves []wave
		if err := script.Decode(file.Data, &waves); err != nil {
			return file.Locate(err)
		}
		for i, w := range waves {
			if !slices.Contains(foes, w.Foe) {
				err := fmt.Errorf("unknown foe %q%s", w.Foe, plaindata.Hint(w.Foe, foes))
				return file.Locate(plaindata.At(strconv.Itoa(i), plaindata.At("foe", err)))
			}
		}
		return nil
	}
	fmt.Println(read(`[{"foe": "bat", "count": "ten"}]`))
	fmt.Println(read("[\n  {\"foe\": \"bat\"},\n  {\"foe\": \"slim\"}\n]"))
	// Output:
	// waves.json:1:17: 0.count: want a whole number, got "ten"
	// waves.json:3:4: 1.foe: unknown foe "slim"; did you mean "slime"?
}
