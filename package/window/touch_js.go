package window

import (
	"slices"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
)

// touchScreen turns the browser's touch events into input events. Ebitengine's polled touches will not do here: they
// miss a tap between two frames, and keep a finger that the system has cancelled.
type touchScreen struct {
	screen      *render.Renderer
	fingers     map[int]pack.Vec // where each one that is down was last seen
	waiting     []touchChange    // for the game, oldest first
	nextPoll    int64            // the tick in which Ebitengine will next poll it; 0 before the first poll
	touchedLast bool             // a finger has landed since the mouse last moved
}

// touchChange is one thing that one finger did.
type touchChange struct {
	phase touchPhase
	id    int
	at    pack.Vec
}

type touchPhase int

const (
	touchMoved touchPhase = iota
	touchLanded
	touchLifted
)

func newTouchScreen(h *pack.Host) *touchScreen {
	t := &touchScreen{screen: render.From(h), fingers: map[int]pack.Vec{}}
	listenToCanvas(h, "touchstart", t.onTouch)
	listenToCanvas(h, "touchmove", t.onTouch)
	listenToCanvas(h, "touchend", t.onLift)
	listenToCanvas(h, "touchcancel", t.onLift)
	listenToCanvas(h, "mousemove", func(js.Value) { t.touchedLast = false })
	listenToCanvas(h, "mousedown", func(js.Value) { t.touchedLast = false })
	return t
}

// standsInForMouse reports whether the player is using a finger. The cursor then only seems to move, when the page changes its
// size: as a phone turns, or its keyboard opens.
func (t *touchScreen) standsInForMouse() bool { return t.touchedLast }

// onTouch notes the fingers that have landed or moved.
func (t *touchScreen) onTouch(event js.Value) {
	t.touchedLast = true
	for _, change := range changedTouches(event, t.screen) {
		if _, known := t.fingers[change.id]; !known {
			change.phase = touchLanded
		}
		if !isFinite(change.at) || change.phase == touchLanded && !t.isBeingPolled() {
			continue
		}
		t.fingers[change.id] = change.at
		t.waiting = append(t.waiting, change)
	}
}

// onLift notes the fingers that have lifted or been cancelled.
func (t *touchScreen) onLift(event js.Value) {
	for _, change := range changedTouches(event, t.screen) {
		if last, known := t.fingers[change.id]; known {
			delete(t.fingers, change.id)
			t.waiting = append(t.waiting, touchChange{phase: touchLifted, id: change.id, at: last})
		}
	}
}

// isBeingPolled is false before the first frame, and while a program that nests the engine leaves it idle. Taps that are
// made then must not arrive later.
func (t *touchScreen) isBeingPolled() bool { return t.nextPoll > 0 && ebiten.Tick() <= t.nextPoll }

// poll sends the changes in order. Fingers never both land and lift in one frame: the rest waits for the next. So each
// tap is among the game's touches for a frame, and is pressed and released at its own place.
func (t *touchScreen) poll(in injector) {
	t.nextPoll = ebiten.Tick() + 1
	var landed, lifted bool
	sent := 0
	for _, change := range t.waiting {
		landed = landed || change.phase == touchLanded
		lifted = lifted || change.phase == touchLifted
		if landed && lifted {
			break
		}
		in.Inject(change.event())
		sent++
	}
	t.waiting = slices.Delete(t.waiting, 0, sent)
}

func (c touchChange) event() input.Event {
	event := input.Event{Kind: input.TouchChanged, ID: c.id, Position: c.at}
	if c.phase != touchLifted {
		event.Value = 1
	}
	return event
}

// changedTouches returns the fingers that a touch event is about, each as having moved.
func changedTouches(event js.Value, screen *render.Renderer) []touchChange {
	box := event.Get("target").Call("getBoundingClientRect")
	list := event.Get("changedTouches")
	changes := make([]touchChange, list.Length())
	for i := range changes {
		touch := list.Index(i)
		onPage := pack.V(touch.Get("clientX").Float(), touch.Get("clientY").Float())
		at := screen.FromPicture(picturePosition(onPage, box))
		changes[i] = touchChange{phase: touchMoved, id: touch.Get("identifier").Int(), at: at}
	}
	return changes
}

// picturePosition turns a place on the page into the picture's pixels. The picture is scaled to fit the canvas's box, and centred.
func picturePosition(onPage pack.Vec, box js.Value) pack.Vec {
	corner := pack.V(box.Get("left").Float(), box.Get("top").Float())
	boxSize := pack.V(box.Get("width").Float(), box.Get("height").Float())
	width, height := ebiten.ScreenSize()
	pictureSize := pack.V(float64(width), float64(height))
	scale := min(boxSize.X/pictureSize.X, boxSize.Y/pictureSize.Y)
	fromCentre := onPage.Sub(corner).Sub(boxSize.Scale(0.5))
	return pictureSize.Scale(0.5).Add(fromCentre.Scale(1 / scale))
}
