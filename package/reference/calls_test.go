package reference_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/mitchellh/mapstructure"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/reference"
	"github.com/jengine-go/jengine/script"
)

type (
	reel   struct{ turns int }
	hitch  string
	flight struct {
		Length time.Duration      `mapstructure:"for" doc:"How long."`
		Notes  map[string]float64 `mapstructure:",remain"`
	}
)

func installReels(h *pack.Host) error {
	kites := h.Commands().Namespace("Kites", "kites_")
	script.Query3(kites, "async launch(flight, ...knots)", "", func(context.Context, flight, []hitch) (*reel, error) { return nil, nil })
	script.Query1(kites, "heights(any)", "", func(script.Value) (script.ReadOnlySlice[float64], error) { return nil, nil })
	script.Constant(kites, "MAX_LINE", "In metres.", 99)
	script.Enum(kites, "Knot", "How it is tied.", map[string]hitch{"BOWLINE": "bowline"})
	object := script.Object[reel](kites, "Reel", "Holds the line.")
	script.Command2(object, "wind(turns?)", "Takes in.", func(*reel, int) error { return nil })
	script.Property(object, "turns", "So far.", func(r *reel) int { return r.turns }, nil)
	return nil
}

func TestPageHasObjectsConstantsAndEveryKindOfCall(t *testing.T) {
	t.Parallel()
	h, err := pack.NewHost(pack.Config{
		Packages:    []pack.Package{pack.New(pack.Meta{Name: "kites"}, installReels)},
		DecodeHooks: []mapstructure.DecodeHookFunc{mapstructure.StringToTimeDurationHookFunc()},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	pages, err := reference.Generate(h, module(nil))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"| `async Kites.launch(flight: Flight, ...knots: Kites.Knot)` | Reel object, or nothing |",
		"| `Kites.heights(any: any)` | read-only list of number |",
		"| `Kites.MAX_LINE` | integer | `99` | In metres. |",
		"| `Kites.Knot` | enum |  | How it is tied. |\n| `Kites.Knot.BOWLINE` | Kites.Knot | `\"bowline\"` |",
		"### Reel object\n\nHolds the line.", "| `turns` | integer | read | So far. |", "| `wind(turns?: integer)` |  | Takes in. |",
		"| `length` | integer or string | How long. |", "| `for` | integer or string | Input only. How long. |",
		"| any other key | number | Input only. |",
	} {
		if !strings.Contains(pages["kites.md"], want) {
			t.Errorf("no %q in:\n%s", want, pages["kites.md"])
		}
	}
}
