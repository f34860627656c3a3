package scaler_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/scaler"
)

func Example() {
	eng, err := jengine.New(jengine.WithPackages(scaler.New()), jengine.WithScene("race", func(h *pack.Host) error {
		car := h.Spawn(transform.At(320, 180), scaler.Autopilot{Route: "R"}, scaler.Drive{Route: true, Stages: []scaler.Stage{
			{ID: "bay", Seconds: 20, Recipe: "s:100 c:3:100", Left: "dunes", Right: "pines"},
			{ID: "dunes", Seconds: 10, Recipe: "s:120 h:20:150"},
			{ID: "pines", Seconds: 10, Recipe: "s:120 t:100"},
		}})
		scaler.Happened.On(h, func(e scaler.Event) { fmt.Println(e.Kind, e.Stage) })
		return scaler.From(h).Start(car)
	}))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	for range 20 * 15 {
		eng.Step(1.0 / 15)
	}
	// Output:
	// started bay
	// fork pines
	// checkpoint pines
	// extended pines
	// finished pines
}

func ExampleCheck() {
	fmt.Println(scaler.Check(nil, scaler.Drive{Stages: []scaler.Stage{{ID: "bay", Seconds: 14, Recipe: "s:450 c:6:200"}}}))
	// Output: stage "bay": seconds: nobody can finish in time: par is 16.1 s, the clock 14
}

func ExamplePar() {
	par, err := scaler.Par("s:450 c:6:200")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f s\n", par)
	// Output: 16.1 s
}

func ExampleWithTuning() {
	tuning := scaler.DefaultTuning()
	tuning.Centrifugal = 0.15 // twice the grip, so a hard bend can be taken flat out
	par, err := scaler.Par("s:450 c:6:200", scaler.WithTuning(tuning))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f s\n", par)
	// Output: 13.3 s
}

func ExampleSystem_SetControls() {
	eng, err := jengine.New(jengine.WithPackages(scaler.New()), jengine.WithScene("race", func(h *pack.Host) error {
		car := h.Spawn(transform.At(320, 180), scaler.Drive{Stages: []scaler.Stage{{ID: "bay", Seconds: 10, Recipe: "s:150 c:2:120"}}})
		road := scaler.From(h)
		status := road.Status(car)
		pack.FixedUpdate.On(h, func(float64) {
			h.Report(road.SetControls(car, scaler.Controls{Throttle: 1, Steer: status.Push})) // a game would read its input here
		})
		scaler.Happened.OnEntity(h, car, func(e scaler.Event) { fmt.Printf("%s with %.0f s left\n", e.Kind, status.Clock) })
		return road.Start(car)
	}))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	for range 10 * 15 {
		eng.Step(1.0 / 15)
	}
	// Output:
	// started with 10 s left
	// finished with 3 s left
}
