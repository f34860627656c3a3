package ui

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

func (u *Tester) step() { u.system.host.Step(pack.FixedStep) }

func (u *Tester) tap(b input.Button) {
	pad := 0
	if b.Kind() == input.Gamepad {
		pad = 1
		u.system.input.Inject(input.Event{Kind: input.PadChanged, ID: pad, Value: 1})
	}
	for _, value := range [...]float64{1, 0} {
		u.system.input.Inject(input.Event{Kind: input.ButtonChanged, Button: b, ID: pad, Value: value})
		u.step()
	}
}

func (u *Tester) accept() {
	if u.device == input.Gamepad {
		u.tap(input.PadA)
	} else {
		u.tap(input.Enter)
	}
}

// steer presses an arrow key, or the gamepad's.
func (u *Tester) steer(way pack.Vec) {
	for _, steering := range steerings() {
		if steering.way == way && u.device == input.Gamepad {
			u.tap(steering.command[1])
		} else if steering.way == way {
			u.tap(steering.command[0])
		}
	}
}

// hold runs a frame with the mouse or a finger at a point, and down (1) or up (0).
func (u *Tester) hold(at pack.Vec, down float64) {
	const finger = 1
	if u.device == input.TouchScreen {
		u.system.input.Inject(input.Event{Kind: input.TouchChanged, ID: finger, Position: at, Value: down})
	} else {
		u.system.input.Inject(
			input.Event{Kind: input.PointerMoved, Position: at}, input.Event{Kind: input.ButtonChanged, Button: input.MouseLeft, Value: down})
	}
	u.step()
}

func (u *Tester) click(at pack.Vec) {
	u.hold(at, 1)
	u.letGo(at)
}

// letGo lifts the mouse or the finger, which is when a widget acts, and runs one more frame, as follows a key's press.
// So with every device, a scene that the widget asked for has started.
func (u *Tester) letGo(at pack.Vec) {
	u.hold(at, 0)
	u.step()
}

// drag goes from one point to another, and rests there before it lets go, so that nothing glides on.
func (u *Tester) drag(from, to pack.Vec) {
	const restingFrames = 12
	u.hold(from, 1)
	for range restingFrames {
		u.hold(to, 1)
	}
	u.letGo(to)
}

// scrollTo turns the wheel, or swipes, until the middle of a part of a widget is in view.
func (u *Tester) scrollTo(e ecs.Entity, partOf func(*node) pack.Rect) {
	u.t.Helper()
	for range maxMoves {
		n := u.node(e)
		wanted := cmp.Or(partOf(n), n.area).Center()
		view, hides := u.viewThatHides(n, wanted)
		if !hides {
			return
		}
		// By at most a third of the view, so that it cannot go past.
		distance := wanted.Sub(view.Center())
		distance = within(distance.Add(view.Size().Scale(1.0/3)), view.Size().Scale(2.0/3)).Sub(view.Size().Scale(1.0 / 3))
		if u.device == input.Mouse {
			turned := pack.V(n.forward(distance), distance.Y).Scale(-1 / (linesPerNotch * n.rowHeight()))
			u.system.input.Inject(input.Event{Kind: input.PointerMoved, Position: view.Center()})
			u.system.input.Inject(input.Event{Kind: input.WheelTurned, Position: turned})
			u.step()
		} else { // from the side where the labels are, since a slider would take the finger
			from := n.mirrored(pack.Rect{X: view.X + 1, Y: view.Center().Y}, view).Min()
			u.drag(from, from.Sub(distance))
		}
	}
	u.must(fmt.Errorf("%s cannot be scrolled into view", u.system.host.Describe(e)))
}

// viewThatHides returns the innermost scrolling area, of a node or around it, that is in sight and does not show a point.
func (u *Tester) viewThatHides(n *node, wanted pack.Vec) (view pack.Rect, hides bool) {
	if w := widgetOf[*Dropdown](n); w != nil && u.system.popup.owner == n.entity {
		_, inner := w.popupArea(n)
		return inner, !inner.Contains(wanted)
	}
	for outer := n; outer != nil; outer = outer.above() {
		seen := intersection(outer.area, outer.clip)
		if outer.canScroll() && !outer.area.Contains(wanted) && seen.W > 0 && seen.H > 0 {
			return seen, true
		}
	}
	return pack.Rect{}, false
}

// steerTo presses arrows until a widget has the focus.
func (u *Tester) steerTo(e ecs.Entity) {
	u.t.Helper()
	for range maxMoves {
		if u.system.focus == e {
			return
		}
		way, found := u.firstMoveTo(u.node(e))
		if !found {
			break
		}
		u.steer(way)
	}
	u.must(fmt.Errorf("the focus cannot get to %s", u.system.host.Describe(e)))
}

// firstMoveTo searches outward from the focus, and returns the first move of a shortest way to a node.
func (u *Tester) firstMoveTo(goal *node) (way pack.Vec, found bool) {
	s := u.system
	start := s.nodeOf(s.focus)
	if start == nil {
		return way, false
	}
	firstMove := map[*node]pack.Vec{start: {}}
	for queue := []*node{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, steering := range steerings() {
			next := s.neighbour(from, steering.way)
			if _, seen := firstMove[next]; !seen && (steering.way.X == 0 || !from.keepsSideways()) {
				firstMove[next] = cmp.Or(firstMove[from], steering.way)
				queue = append(queue, next)
			}
		}
	}
	way, found = firstMove[goal]
	// A scroll area may be hiding it, and then getting nearer brings it into view.
	for next := goal; next.index > 1 && !found; {
		next = &s.nodes[next.index-1]
		way, found = firstMove[next]
	}
	return cmp.Or(way, pack.V(0, 1)), found
}
