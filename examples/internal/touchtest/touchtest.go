// Package touchtest plays the examples for their tests, with nothing but the events of a touch screen.
package touchtest

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui"
)

// Finger is one finger on a game's screen. Each thing that it does takes a frame.
type Finger struct {
	t    testing.TB
	host *pack.Host
	id   int
	at   pack.Vec
}

// Thumbs returns two fingers, neither of which is down.
func Thumbs(t testing.TB, h *pack.Host) (left, right *Finger) {
	return &Finger{t: t, host: h, id: 1}, &Finger{t: t, host: h, id: 2}
}

// HoldAt puts the finger down at a point, or slides it there.
func (f *Finger) HoldAt(at pack.Vec) {
	f.at = at
	f.send(1)
}

// Lift takes the finger off the screen.
func (f *Finger) Lift() { f.send(0) }

// TapAt touches a point, and lets go.
func (f *Finger) TapAt(at pack.Vec) {
	f.HoldAt(at)
	f.Lift()
}

// Hold puts the finger down on the widget with a label.
func (f *Finger) Hold(label string) {
	f.t.Helper()
	widgets := ui.From(f.host)
	widget := widgets.Find(label)
	if widget == 0 {
		f.t.Fatalf("no widget has the label %q", label)
	}
	f.HoldAt(widgets.Area(widget).Center())
}

// Tap touches the widget with a label, and lets go.
func (f *Finger) Tap(label string) {
	f.t.Helper()
	f.Hold(label)
	f.Lift()
}

func (f *Finger) send(down float64) {
	input.From(f.host).Inject(input.Event{Kind: input.TouchChanged, ID: f.id, Position: f.at, Value: down})
	f.host.Step(pack.FixedStep)
}

// Screen saves a screenshot as NAME.png, if the variable TOUCH_SHOTS names a folder for it.
func Screen(t testing.TB, h *pack.Host, name string) {
	t.Helper()
	folder := os.Getenv("TOUCH_SHOTS")
	if folder == "" {
		return
	}
	var file bytes.Buffer
	if err := png.Encode(&file, render.From(h).Screenshot()); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, name+".png"), file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}
