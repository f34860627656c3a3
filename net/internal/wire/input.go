package wire

import (
	"encoding/binary"
	"math"

	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
)

const (
	// MaxActions is how many actions a room may have.
	MaxActions = 64
	// MaxAim is how far from zero each axis of an aim may be, in pixels.
	MaxAim = 1 << 26

	aimStepsPerPixel = 16

	fullPush   = 0x7f // the low bits of an action's byte, when it is pushed all the way
	pressedBit = 0x80
)

// Controls is a player's hands in one step, as exactly as they travel. It can be compared.
// The zero value is at rest, but is not to be sent.
type Controls struct {
	actions    string // a byte for each
	aimX, aimY int64  // in steps
}

// Push is the state of one action.
type Push struct {
	Value   float64 // from 0 to 1
	Pressed bool
}

// NewControls rounds some pushes, and an aim within [MaxAim].
func NewControls(pushes []Push, aim pack.Vec) Controls {
	actions := make([]byte, len(pushes))
	for i, push := range pushes {
		actions[i] = byte(math.Round(push.Value * fullPush))
		if push.Pressed {
			actions[i] |= pressedBit
		}
	}
	return Controls{
		actions: string(actions),
		aimX:    int64(math.Round(aim.X * aimStepsPerPixel)),
		aimY:    int64(math.Round(aim.Y * aimStepsPerPixel)),
	}
}

// Push returns the state of one action, by its place in the room's list.
func (c Controls) Push(action int) Push {
	if action >= len(c.actions) {
		return Push{}
	}
	return Push{Value: float64(c.actions[action]&fullPush) / fullPush, Pressed: c.actions[action]&pressedBit != 0}
}

// Held returns the controls of the next step, if the player's hands stay as they are: the same, with no press.
func (c Controls) Held() Controls {
	var held []byte
	for i := range len(c.actions) {
		if c.actions[i]&pressedBit == 0 {
			continue
		}
		if held == nil {
			held = []byte(c.actions)
		}
		held[i] &^= pressedBit
	}
	if held != nil {
		c.actions = string(held)
	}
	return c
}

// WithPressesOf adds the presses of an earlier step that is being skipped, so that no tap is lost.
func (c Controls) WithPressesOf(skipped Controls) Controls {
	actions := []byte(c.actions)
	for i := range min(len(actions), len(skipped.actions)) {
		actions[i] |= skipped.actions[i] & pressedBit
	}
	c.actions = string(actions)
	return c
}

// Named returns the controls as a game reads them.
func (c Controls) Named(actions []string) net.Input {
	in := net.Input{
		Held:    make(map[string]float64, len(actions)),
		Pressed: make(map[string]bool, len(actions)),
		Aim:     pack.V(float64(c.aimX)/aimStepsPerPixel, float64(c.aimY)/aimStepsPerPixel),
	}
	for i, name := range actions {
		push := c.Push(i)
		in.Held[name] = push.Value
		in.Pressed[name] = push.Pressed
	}
	return in
}

// Input says what a client's controls are from one of its fixed steps on. Presses count only in that step.
type Input struct {
	Step     int
	Seen     Moment
	Controls Controls
}

// Encode returns the frame.
func (in Input) Encode() []byte {
	frame := appendCount([]byte{byte(TagInput)}, in.Step)
	frame = binary.AppendUvarint(frame, uint64(in.Seen))
	frame = append(frame, in.Controls.actions...)
	frame = binary.AppendUvarint(frame, toZigzag(in.Controls.aimX))
	return binary.AppendUvarint(frame, toZigzag(in.Controls.aimY))
}

// DecodeInput reads the frame of a room that has some number of actions.
func DecodeInput(frame []byte, actions int) (Input, error) {
	const maxAimSteps = MaxAim * aimStepsPerPixel
	r := readerOf(frame)
	in := Input{Step: r.count(), Seen: r.moment()}
	in.Controls = Controls{actions: string(r.take(actions)), aimX: r.signed(maxAimSteps), aimY: r.signed(maxAimSteps)}
	return in, r.finish("an input")
}
