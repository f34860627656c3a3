package window

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Cursor is what the mouse looks like over the window.
type Cursor string

// The cursors. For one of your own, hide the system's and draw a sprite at the pointer.
const (
	CursorArrow      Cursor = "arrow"
	CursorText       Cursor = "text"
	CursorCrosshair  Cursor = "crosshair"
	CursorHand       Cursor = "hand"
	CursorMove       Cursor = "move"
	CursorResizeX    Cursor = "resize_x"
	CursorResizeY    Cursor = "resize_y"
	CursorNotAllowed Cursor = "not_allowed"
	CursorHidden     Cursor = "hidden"
	// CursorCaptured is hidden and held in the window, and the pointer then moves without limit. A browser allows it only
	// just after a key press or a click.
	CursorCaptured Cursor = "captured"
)

// systemCursor is a [Cursor] in Ebitengine's terms.
type systemCursor struct {
	mode  ebiten.CursorModeType
	shape ebiten.CursorShapeType
}

func systemCursors() map[Cursor]systemCursor {
	visible := func(shape ebiten.CursorShapeType) systemCursor {
		return systemCursor{mode: ebiten.CursorModeVisible, shape: shape}
	}
	return map[Cursor]systemCursor{
		CursorArrow:      visible(ebiten.CursorShapeDefault),
		CursorText:       visible(ebiten.CursorShapeText),
		CursorCrosshair:  visible(ebiten.CursorShapeCrosshair),
		CursorHand:       visible(ebiten.CursorShapePointer),
		CursorMove:       visible(ebiten.CursorShapeMove),
		CursorResizeX:    visible(ebiten.CursorShapeEWResize),
		CursorResizeY:    visible(ebiten.CursorShapeNSResize),
		CursorNotAllowed: visible(ebiten.CursorShapeNotAllowed),
		CursorHidden:     {mode: ebiten.CursorModeHidden},
		CursorCaptured:   {mode: ebiten.CursorModeCaptured},
	}
}

// look is the window's cursor, icon and vsync. A game can read them back, so they are kept, and Ebitengine is told between
// frames.
type look struct {
	cursor  Cursor     `keep:"memory"`
	icon    pack.Asset `keep:"memory"`
	noVsync bool       `keep:"memory"`
}

// WithCursor sets the cursor that the window starts with. The default is the arrow.
func WithCursor(cursor Cursor) Option { return func(o *options) { o.look.cursor = cursor } }

// WithIcon sets the icon that the window starts with. See [Window.SetIcon].
func WithIcon(path pack.Asset) Option { return func(o *options) { o.look.icon = path } }

// WithoutVsync starts with vsync off. See [Window.SetVsync].
func WithoutVsync() Option { return func(o *options) { o.look.noVsync = true } }

// Cursor returns the cursor that was last set.
func (w *Window) Cursor() Cursor { return cmp.Or(w.look.cursor, CursorArrow) }

// SetCursor changes what the mouse looks like over the window. It fails for a cursor that is not one of the constants.
func (w *Window) SetCursor(cursor Cursor) error {
	if _, known := w.cursors[cursor]; !known {
		var names []string
		for _, name := range slices.Sorted(maps.Keys(w.cursors)) {
			names = append(names, string(name))
		}
		return fmt.Errorf("unknown cursor %q%s", cursor, plaindata.Hint(string(cursor), names))
	}
	w.look.cursor = cursor
	return nil
}

// SetIcon makes an image among the assets the window's icon, on Windows and Linux. An empty path gives the system's.
func (w *Window) SetIcon(path pack.Asset) error {
	if _, err := w.iconImages(path); err != nil {
		return err
	}
	w.look.icon = path
	return nil
}

// Vsync reports whether frames wait for the monitor, as they do at first.
func (w *Window) Vsync() bool { return !w.look.noVsync }

// SetVsync sets whether frames wait for the monitor. With it off, they run as fast as they can, and the picture may tear.
// Fixed steps keep their rate.
func (w *Window) SetVsync(on bool) { w.look.noVsync = !on }

// iconImages returns a copy of an image in the form that Ebitengine takes, or nil for an empty path.
func (w *Window) iconImages(path pack.Asset) ([]image.Image, error) {
	if path == "" {
		return nil, nil
	}
	source, err := assets.From(w.host).Image(string(path))
	if err != nil {
		return nil, fmt.Errorf("the window's icon: %w", err)
	}
	icon := image.NewRGBA(image.Rect(0, 0, int(source.Size.X), int(source.Size.Y)))
	corner := image.Pt(int(source.Offset.X), int(source.Offset.Y))
	place := image.Rectangle{Min: corner, Max: corner.Add(source.Source.Size())}
	draw.Draw(icon, place, source.Texture.Pixels, source.Source.Min, draw.Src)
	return []image.Image{icon}, nil
}

// applyLook tells Ebitengine what has changed since it was last told, and nothing else: a game may call Ebitengine itself.
func (w *Window) applyLook() {
	before, now := w.applied, w.look
	w.applied = now
	if now.cursor != before.cursor {
		cursor := w.cursors[w.Cursor()]
		ebiten.SetCursorMode(cursor.mode)
		ebiten.SetCursorShape(cursor.shape)
	}
	if now.noVsync != before.noVsync {
		ebiten.SetVsyncEnabled(!now.noVsync)
	}
	if now.icon != before.icon {
		images, err := w.iconImages(now.icon)
		w.host.Report(err)
		ebiten.SetWindowIcon(images)
	}
}
