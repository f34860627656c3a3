package portability_test

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

var recordAgain = flag.Bool("record", false, "write the recording again")

const (
	recordingFile = "testdata/everything.replay"
	frames        = 240
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func game() []jengine.Option {
	return []jengine.Option{
		jengine.WithAssets(os.DirFS("testdata")),
		jengine.WithScripts(lua.New(), js.New()),
		jengine.WithPackages(scaler.New()),
		jengine.WithScene("everything", func(h *pack.Host) error {
			spawnBodies(h)
			h.Spawn(pack.Name("Lua"), pack.Script{Path: "maths.lua"})
			h.Spawn(pack.Name("JavaScript"), pack.Script{Path: "maths.js"})
			return startDrive(h)
		}),
	}
}

// spawnBodies throws 200 bodies with drag about a box, where a difference in the last bit soon grows.
func spawnBodies(h *pack.Host) {
	wall := physics.Body{Kind: physics.Static}
	for _, edge := range []float64{-20, 320} {
		h.Spawn(transform.At(150, edge), physics.Area{Size: pack.V(360, 20)}, wall)
		h.Spawn(transform.At(edge, 150), physics.Area{Size: pack.V(20, 360)}, wall)
	}
	dice := h.Rand()
	for i := range 200 {
		velocity := pack.V(300, 0).Rotate(360 * dice.Float64())
		body := physics.Body{Velocity: velocity, Drag: 3 * dice.Float64(), Bounce: 0.9, Friction: dice.Float64()}
		area := physics.Area{Size: pack.V(10, 10), Radius: float64(i % 6)}
		h.Spawn(transform.At(300*dice.Float64(), 300*dice.Float64()), area, body)
	}
}

func startDrive(h *pack.Host) error {
	stage := scaler.Stage{ID: "bay", Seconds: 60, Traffic: 6, Recipe: "c:3:40 ch:-4:5:80 c:2:200 s:100"}
	car := h.Spawn(transform.At(320, 180), scaler.Autopilot{}, scaler.Drive{Stages: []scaler.Stage{stage}})
	return scaler.From(h).Start(car)
}

func record(t *testing.T) {
	var tape bytes.Buffer
	g := enginetest.Start(t, append(game(), jengine.WithSeed(15), jengine.WithPackages(replay.Record(&tape)))...)
	for range frames / 3 {
		for _, seconds := range []float64{pack.FixedStep, 0.007, 0.041} {
			g.Step(seconds)
		}
	}
	g.Close()
	must(t, os.WriteFile(recordingFile, tape.Bytes(), 0o666))
}

func TestTheRecordingPlaysHere(t *testing.T) {
	if *recordAgain {
		record(t)
	}
	h := jengine.Replay(t, recordingFile, game()...).Host()
	if h.Frame() != frames || h.Rules() < pack.RulesPortable {
		t.Errorf("it played %d frames under rules %d", h.Frame(), h.Rules())
	}
	for _, language := range []string{"Lua", "JavaScript"} {
		if bags := h.BagsOf(h.Find(language)); len(bags) < 15 {
			t.Errorf("%s gave results only for %q", language, bags)
		}
	}
}
