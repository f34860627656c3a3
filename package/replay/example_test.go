package replay_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/package/transform"
)

// A race is recorded, and replayed on the same game and on one whose car is faster.
func Example() {
	start := func(speed float64, tape pack.Package) *jengine.Engine {
		eng, err := jengine.New(jengine.WithPackages(tape), jengine.WithScene("race", func(h *pack.Host) error {
			car := h.Spawn(transform.At(0, 0))
			h.After(1, func() { transform.From(h).Of(car).Position.X += speed })
			return nil
		}))
		if err != nil {
			log.Fatal(err)
		}
		return eng
	}

	var file bytes.Buffer
	eng := start(5, replay.Record(&file))
	for range 100 {
		eng.Step(pack.FixedStep)
	}
	eng.Close()

	recording, err := replay.Read(&file)
	if err != nil {
		log.Fatal(err)
	}
	for _, speed := range []float64{5, 6} {
		eng := start(speed, replay.Play(recording))
		fmt.Println(replay.From(eng.Host()).Run(context.Background(), nil))
		eng.Close()
	}
	// Output:
	// <nil>
	// the replay differs from the recording at frame 60, in component "transform"
}
