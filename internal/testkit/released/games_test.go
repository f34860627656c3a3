package released_test

import (
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// game says how the recorder plays one of the sources, and what a replay of it must show.
type game struct {
	since  string           // the first set that has it
	inGo   []jengine.Option // what it has beside its folder
	frames int
	input  timeline
	online bool // it talks to the chat server
	check  func(t *testing.T, h *pack.Host)
}

// timeline has the input that comes before each frame, counted from 0.
type timeline map[int][]input.Event

// games has each game by the name of its folder and of its recording.
var games = map[string]game{
	"heap": {since: "v0.1.0", frames: 300, check: checkHeap, input: timeline{
		20: press(input.Right), 60: click(input.MouseLeft, 200, 10), 75: release(input.Right),
		100: click(input.MouseRight, 160, 160), 110: click(input.MouseLeft, 90, 20), 130: tap(input.Space),
		150: press(input.Left), 190: click(input.MouseLeft, 250, 0), 215: release(input.Left),
		230: click(input.MouseRight, 240, 160), 240: click(input.MouseLeft, 30, 100), 250: tap(input.Space),
	}},
	"hills": {since: "v0.1.0", frames: 420, check: checkHills, input: timeline{
		5: press(input.Right), 30: point(250, 60), 50: press(input.Space), 62: release(input.Space),
		100: press(input.Space), 125: release(input.Space), 140: release(input.Right), 150: wheel(3),
		170: tap(input.Down), 190: tilt(input.StickRight, 0.85), 200: point(40, 120),
		275: press(input.PadA), 285: release(input.PadA), 292: press(input.Space), 310: release(input.Space),
		320: wheel(-1), 400: tilt(input.StickRight, 0),
	}},
	"tweens": {since: "v0.1.0", frames: 240, check: checkTweens, input: timeline{
		15: click(input.MouseLeft, 300, 20), 40: click(input.MouseLeft, 230, 170),
		70: tap("p"), 82: tap(input.Enter), 120: click(input.MouseLeft, 280, 140),
	}},
	"lua": {since: "v0.1.0", frames: 180, check: checkMaths, input: mathsInput},
	"js":  {since: "v0.1.0", frames: 180, check: checkMaths, input: mathsInput},
	"road": {since: "v0.1.0", frames: 900, check: checkRoad, input: timeline{
		0: point(160, 90), 3: tap(input.Enter), 5: tap("z"), 8: press(input.Up), 110: tap("x"),
		150: point(20, 90), 230: point(150, 90), 330: press(input.Down), 340: release(input.Down), 400: point(215, 90),
	}},
	"vale": {since: "v0.1.0", frames: 300, check: checkVale, input: timeline{
		5: tap(input.Right), 10: tap(input.Right), 15: tap("t"), 20: write("job"), 25: write("Lamp"), 30: tap(input.Escape),
		35: tap(input.Right), 40: tap(input.Right), 45: tap(input.Right), 70: tap(input.Right),
		120: tap("s"), 125: tap(input.Right), 150: tap(input.Right), 175: tap("l"),
		180: tap(input.Right), 205: tap(input.Right), 230: tap(input.Right), 255: tap(input.Right),
		290: click(input.MouseLeft, 100, 100),
	}},
	"chat": {since: "v0.1.0", frames: 120, online: true, check: checkChat, input: timeline{
		15: write("hello"), 30: click(input.MouseLeft, 10, 10), 45: write("grüße"), 60: tap(input.Space), 90: write("bye"),
	}},
	"yard": {since: "v0.2.0", frames: 240, check: checkYard, input: timeline{
		10: press(input.Right), 50: click(input.MouseLeft, 562, 252), 60: point(550, 200), 80: point(510, 190),
		130: release(input.Right), 140: click(input.MouseLeft, 510, 190), 160: tap(input.Space),
	}},
	"warren": {since: "v0.2.0", frames: 300, check: checkWarren, input: timeline{
		0: slices.Concat(plugIn(1), plugIn(2)), 10: onPad(2, tilt(input.StickLeft, 0.9)), 20: touch(1, 48, 48), 30: touch(2, 144, 80),
		35: slices.Concat(lift(1, 48, 48), lift(2, 144, 80)), 50: onPad(1, tilt(input.StickDown, 0.6)), 60: onPad(2, tap(input.PadA)),
		80:  slices.Concat(onPad(1, release(input.StickDown)), onPad(2, release(input.StickLeft))),
		150: onPad(2, tap(input.PadA)), 200: onPad(1, tap(input.PadA)),
	}},
	"shop": {since: "v0.2.0", frames: 220, check: checkShop, input: shopInput},
	"fair": {since: "v0.2.0", frames: 240, check: checkFair, input: timeline{
		5: press(input.Right), 30: tap(input.Space), 60: tap(input.Enter), 85: tap(input.Space), 130: tap(input.Space), 200: release(input.Right),
	}},
	"tour": {since: "v0.2.0", frames: 120, check: checkTour},
	"orchard": {since: "v0.2.0", inGo: orchardScenes, frames: 180, check: checkOrchard, input: timeline{
		20: tap(input.Space), 50: tap(input.Space), 90: tap(input.Enter), 98: tap(input.Space), 150: tap(input.Space),
	}},
}

var mathsInput = timeline{
	0: point(10, 170), 25: tap(input.Space), 40: point(301.5, 12.25), 55: write("π≈3"),
	70: tap(input.Space), 100: point(100, 50), 140: tap(input.Enter),
}

// shopInput works the widgets by keyboard, mouse, touch and gamepad.
var shopInput = timeline{
	// Buy, wrap, add oil, pick the second wick, type a name and rebind an action.
	4: tap(input.Enter), 6: tap(input.Down), 8: tap(input.Space), 10: tap(input.Down), 12: tap(input.Right),
	14: tap(input.Down), 16: tap(input.Enter), 18: tap(input.Down), 20: tap(input.Enter),
	22: tap(input.Down), 24: write("Zoë"), 26: tap(input.Tab), 28: tap(input.Enter), 30: tap("k"), 32: tap("k"),
	// Open the second tab, scroll its list, and carry the lamp to the basket.
	40: click(input.MouseLeft, 575, 130), 42: point(500, 175), 44: wheel(-1),
	46: point(425, 222), 48: press(input.MouseLeft), 50: point(450, 222), 52: point(470, 222), 54: release(input.MouseLeft),
	// Push the stick, and the button beside it.
	60: touch(1, 320, 340), 61: lift(1, 320, 340), 64: touch(1, 50, 310), 66: touch(1, 90, 310), 70: touch(2, 610, 330),
	74: lift(2, 610, 330), 80: lift(1, 90, 310),
	// Go up to the name, and add two digits on the gamepad's keyboard.
	84: plugIn(1), 86: onPad(1, tap(input.PadUp)), 88: onPad(1, tap(input.PadA)), 92: onPad(1, tap(input.PadA)), 96: onPad(1, tap(input.PadRight)),
	110: onPad(1, tap(input.PadA)), 114: onPad(1, tap(input.PadB)),
	// Buy again, hear the keeper out, and say yes.
	120: click(input.MouseLeft, 60, 48), 140: tap(input.Enter), 145: tap(input.Enter),
	190: tap(input.Enter), 195: tap(input.Down), 200: tap(input.Enter),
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

func plugIn(pad int) []input.Event { return []input.Event{{Kind: input.PadChanged, ID: pad, Value: 1}} }

// onPad has the events of buttons come from one gamepad.
func onPad(pad int, events []input.Event) []input.Event {
	for i := range events {
		events[i].ID = pad
	}
	return events
}

// touch puts a finger down, or moves it.
func touch(finger int, x, y float64) []input.Event {
	return []input.Event{{Kind: input.TouchChanged, ID: finger, Position: pack.V(x, y), Value: 1}}
}

func lift(finger int, x, y float64) []input.Event {
	return []input.Event{{Kind: input.TouchChanged, ID: finger, Position: pack.V(x, y)}}
}
