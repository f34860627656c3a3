package released_test

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// game says how the recorder plays one of the sources, and what a replay of it must show.
type game struct {
	frames int
	input  timeline
	online bool // it talks to the chat server
	check  func(t *testing.T, h *pack.Host)
}

// timeline has the input that comes before each frame, counted from 0.
type timeline map[int][]input.Event

// games has each game by the name of its folder and of its recording.
var games = map[string]game{
	"heap": {frames: 300, check: checkHeap, input: timeline{
		20: press(input.Right), 60: click(input.MouseLeft, 200, 10), 75: release(input.Right),
		100: click(input.MouseRight, 160, 160), 110: click(input.MouseLeft, 90, 20), 130: tap(input.Space),
		150: press(input.Left), 190: click(input.MouseLeft, 250, 0), 215: release(input.Left),
		230: click(input.MouseRight, 240, 160), 240: click(input.MouseLeft, 30, 100), 250: tap(input.Space),
	}},
	"hills": {frames: 420, check: checkHills, input: timeline{
		5: press(input.Right), 30: point(250, 60), 50: press(input.Space), 62: release(input.Space),
		100: press(input.Space), 125: release(input.Space), 140: release(input.Right), 150: wheel(3),
		170: tap(input.Down), 190: tilt(input.StickRight, 0.85), 200: point(40, 120),
		275: press(input.PadA), 285: release(input.PadA), 292: press(input.Space), 310: release(input.Space),
		320: wheel(-1), 400: tilt(input.StickRight, 0),
	}},
	"tweens": {frames: 240, check: checkTweens, input: timeline{
		15: click(input.MouseLeft, 300, 20), 40: click(input.MouseLeft, 230, 170),
		70: tap("p"), 82: tap(input.Enter), 120: click(input.MouseLeft, 280, 140),
	}},
	"lua": {frames: 180, check: checkMaths, input: mathsInput},
	"js":  {frames: 180, check: checkMaths, input: mathsInput},
	"road": {frames: 900, check: checkRoad, input: timeline{
		0: point(160, 90), 3: tap(input.Enter), 5: tap("z"), 8: press(input.Up), 110: tap("x"),
		150: point(20, 90), 230: point(150, 90), 330: press(input.Down), 340: release(input.Down), 400: point(215, 90),
	}},
	"vale": {frames: 300, check: checkVale, input: timeline{
		5: tap(input.Right), 10: tap(input.Right), 15: tap("t"), 20: write("job"), 25: write("Lamp"), 30: tap(input.Escape),
		35: tap(input.Right), 40: tap(input.Right), 45: tap(input.Right), 70: tap(input.Right),
		120: tap("s"), 125: tap(input.Right), 150: tap(input.Right), 175: tap("l"),
		180: tap(input.Right), 205: tap(input.Right), 230: tap(input.Right), 255: tap(input.Right),
		290: click(input.MouseLeft, 100, 100),
	}},
	"chat": {frames: 120, online: true, check: checkChat, input: timeline{
		15: write("hello"), 30: click(input.MouseLeft, 10, 10), 45: write("grüße"), 60: tap(input.Space), 90: write("bye"),
	}},
}

var mathsInput = timeline{
	0: point(10, 170), 25: tap(input.Space), 40: point(301.5, 12.25), 55: write("π≈3"),
	70: tap(input.Space), 100: point(100, 50), 140: tap(input.Enter),
}

// tilt pushes a button or a stick by a value from 0 to 1.
func tilt(button input.Button, value float64) []input.Event {
	return []input.Event{{Kind: input.ButtonChanged, Button: button, Value: value}}
}

func press(button input.Button) []input.Event { return tilt(button, 1) }

func release(button input.Button) []input.Event { return tilt(button, 0) }

func tap(button input.Button) []input.Event { return append(press(button), release(button)...) }

func point(x, y float64) []input.Event {
	return []input.Event{{Kind: input.PointerMoved, Position: pack.V(x, y)}}
}

func click(button input.Button, x, y float64) []input.Event {
	return append(point(x, y), tap(button)...)
}

func wheel(turns float64) []input.Event {
	return []input.Event{{Kind: input.WheelTurned, Position: pack.V(0, turns)}}
}

func write(text string) []input.Event { return []input.Event{{Kind: input.TextTyped, Text: text}} }
