// Package window shows a game in a desktop window or a browser's canvas, through Ebitengine, and feeds it the
// keyboard, mouse, touches and gamepads.
//
// The game is drawn at its own size and then scaled to fit, with sharp pixels and bars where the shapes differ. The
// settings "resolution" and "fill_window" of package render change that.
// The window can be resized, and F11 or Alt+Enter switches fullscreen; the game does not see that Enter.
// An image that is too large for the graphics card is reported and left out. A shader that does not compile is reported with
// its file and line; the last version that did goes on, or else its subject is drawn plain.
//
// In a browser, the keys that reload the page and open the address bar or the developer tools still do so, and the
// game sees them too. F5 reloads only if the game does not use it. A touch lasts for at least a frame, however quick
// it was, and one that the system cancels is lifted.
//
// While the game calls [input.State.EditText], the window runs the system's input method, and a phone's browser shows its
// keyboard. Keys that go into a composition are hidden from the game. In a browser that needs a page which allows eval.
//
// A gamepad with no standard layout counts as connected once one of its buttons is pressed. Its first 16 buttons and 4 axes
// are then read in the standard order, so a player may have to rebind them. [Window.AddPadMappings] gives it a true layout.
//
// The game hears of the window through [input.FocusLost] and [input.Closing].
//
// With this package, Engine.Run must be called from the main goroutine, once in a process. A program that has its
// own Ebitengine loop uses [Window.Game] instead.
package window

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
)

// Name is the package's name.
const Name = "jengine-window"

// Drawn carries the game's picture when a frame has been drawn on it, so that a listener can draw more with
// Ebitengine itself. What it adds is not in software screenshots. The picture is larger than the game
// if it fills the window, or is at the window's resolution.
var Drawn = pack.NewHook[*ebiten.Image]("window.Drawn")

// Option sets up the window.
type Option func(*options)

type options struct {
	title      string
	scale      float64
	fullscreen bool
	fixedSize  bool
	look       look
}

// WithTitle sets the title. The default is the project's name.
func WithTitle(title string) Option { return func(o *options) { o.title = title } }

// WithScale sets the window's first size, as a multiple of the game's.
// The default is the largest whole multiple that leaves some room on the monitor.
func WithScale(scale float64) Option { return func(o *options) { o.scale = scale } }

// WithFullscreen starts in fullscreen.
func WithFullscreen() Option { return func(o *options) { o.fullscreen = true } }

// WithFixedSize stops the player resizing the window.
func WithFixedSize() Option { return func(o *options) { o.fixedSize = true } }

// Window is the package's Go API. Its setters may be called before the window opens.
type Window struct {
	options
	host    *pack.Host
	painter painter
	devices *devices // nil without the input package
	open    bool     // Drive is running, so a change must be passed to Ebitengine
	applied look     // what Ebitengine was last told
	cursors map[Cursor]systemCursor
}

// From returns the engine's window, or nil if it has none.
func From(h *pack.Host) *Window { return pack.Get[*Window](h) }

// New returns the package. Nothing opens until the engine runs.
func New(opts ...Option) pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "A window, or a browser's canvas, on Ebitengine.",
		Dependencies: []string{assets.Name, render.Name}, Optional: []string{input.Name},
	}, func(h *pack.Host) error {
		w := &Window{host: h, painter: newPainter(h), cursors: systemCursors()}
		for _, opt := range opts {
			opt(&w.options)
		}
		if err := w.SetCursor(w.Cursor()); err != nil {
			return err
		}
		w.applied.cursor = CursorArrow
		pack.Keep(h, "look", &w.look)
		if in := input.From(h); in != nil {
			w.devices = newDevices(h, in)
		}
		w.joinPage()
		w.registerCommands()
		pack.Provide(h, w)
		pack.Provide[pack.Driver](h, driver{w})
		return nil
	})
}

// SetTitle changes the title. An empty one gives the project's name.
func (w *Window) SetTitle(title string) {
	w.title = title
	if w.open {
		ebiten.SetWindowTitle(w.shownTitle())
	}
}

// shownTitle returns the title to give the window. Control characters become spaces, since some systems refuse a
// title that holds a NUL.
func (w *Window) shownTitle() string {
	title := cmp.Or(w.title, w.host.GameName(), "jengine")
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, title)
}

// Fullscreen reports whether the game fills the monitor.
func (w *Window) Fullscreen() bool {
	if w.open {
		return ebiten.IsFullscreen()
	}
	return w.fullscreen
}

// SetFullscreen switches fullscreen. A browser allows it only just after a key press or a click.
func (w *Window) SetFullscreen(on bool) {
	w.fullscreen = on
	if w.open {
		ebiten.SetFullscreen(on)
	}
}
