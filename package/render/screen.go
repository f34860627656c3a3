package render

import (
	"encoding/binary"
	"image"
	"math"
	"strings"

	pack "github.com/jengine-go/jengine/package"
)

// Resolution says what is drawn with the window's own pixels. All else is drawn at the game's size, and then enlarged.
// The game's coordinates are the same with each.
type Resolution string

// The resolutions. The empty one is taken as GameResolution.
const (
	GameResolution   Resolution = "game"   // nothing
	HUDResolution    Resolution = "hud"    // what is fixed to the screen
	WindowResolution Resolution = "window" // everything
)

// Enum lists the resolutions, for files and editors.
func (Resolution) Enum() []string { return strings.Fields("game hud window") }

const (
	// maxStretch is how many times its own width or height a game may grow to, to fill a window.
	maxStretch = 3
	// maxPictureSide is the most pixels that a picture at a window's resolution has on a side.
	maxPictureSide = 8192
	// marginChannel is the channel of [pack.Host.Outside] by which the window's shape reaches the game.
	marginChannel = "render.margin"
)

// screenFit is the part of the game's state that comes from its window. Cameras and clicks depend on it.
type screenFit struct {
	margin pack.Vec `keep:"memory"` // how far the screen reaches past the game's own area, on each side
}

// output is a picture's size in pixels, and the part of the screen's coordinates that it shows.
type output struct {
	size image.Point
	area pack.Rect
}

// outputOf returns the output with one pixel for each of an area's.
func outputOf(area pack.Rect) output {
	return output{size: image.Pt(int(area.W), int(area.H)), area: area}
}

// scale returns the picture's pixels to one of the screen's. The two axes differ only by rounding.
func (o output) scale() pack.Vec {
	return pack.V(float64(o.size.X)/o.area.W, float64(o.size.Y)/o.area.H)
}

// matrix takes the screen's coordinates to the picture's pixels.
func (o output) matrix() (m matrix) {
	m.set(o.area.Min().Mul(o.scale()).Scale(-1), 0, o.scale())
	return m
}

// pixelsOf returns the pixels that an area of the screen takes, as far as they are in the picture.
func (o output) pixelsOf(area pack.Rect) image.Rectangle {
	pixelAt := func(p pack.Vec) image.Point {
		p = p.Sub(o.area.Min()).Mul(o.scale())
		return image.Pt(int(min(max(math.Round(p.X), 0), float64(o.size.X))), int(min(max(math.Round(p.Y), 0), float64(o.size.Y))))
	}
	return image.Rectangle{Min: pixelAt(area.Min()), Max: pixelAt(area.Max())}
}

func (r *Renderer) installScreen() error {
	h := r.host
	pack.Keep(h, "screen", &r.fit)
	fetch := r.newMargin // bound once, which allocates
	pack.FrameStart.On(h, func(float64) { r.takeMargin(fetch) })
	if err := pack.Setting(h.GivingWay(), "resolution", &r.Resolution); err != nil {
		return err
	}
	return pack.Setting(h.GivingWay(), "fill_window", &r.FillWindow)
}

// gameArea returns the part of the screen that every window shows.
func (r *Renderer) gameArea() pack.Rect { return pack.Rect{W: r.host.Size().X, H: r.host.Size().Y} }

// ScreenArea returns all of the screen, which is [pack.Host.Size] from (0, 0) unless FillWindow has added to two sides of it.
func (r *Renderer) ScreenArea() pack.Rect {
	size, margin := r.host.Size(), r.fit.margin
	return pack.RectAround(size.Scale(0.5), size.Add(margin).Add(margin))
}

// output returns what [Renderer.Picture] draws.
func (r *Renderer) output() output {
	if r.window == (output{}) {
		return outputOf(r.ScreenArea())
	}
	return r.window
}

// FitWindow takes from a backend the size of its window in pixels, and returns the size that [Renderer.Picture] will have.
// The backend calls it before each frame, and scales the picture to fit. A new shape takes a frame to reach the game.
func (r *Renderer) FitWindow(pixels image.Point) image.Point {
	game := r.host.Size()
	window := pack.V(float64(max(pixels.X, 1)), float64(max(pixels.Y, 1)))
	spare := window.Scale(1 / min(window.X/game.X, window.Y/game.Y)).Sub(game).Scale(0.5)
	r.wantedMargin = r.limitedMargin(pack.V(math.Round(spare.X), math.Round(spare.Y)))

	area := r.ScreenArea()
	r.window = outputOf(area)
	if r.Resolution == HUDResolution || r.Resolution == WindowResolution {
		scale := max(min(window.X/area.W, window.Y/area.H, maxPictureSide/max(area.W, area.H)), 1)
		r.window.size = image.Pt(int(math.Round(area.W*scale)), int(math.Round(area.H*scale)))
	}
	return r.window.size
}

func (r *Renderer) limitedMargin(margin pack.Vec) pack.Vec {
	most := r.host.Size().Scale((maxStretch - 1) / 2.0)
	return pack.V(min(max(margin.X, 0), math.Floor(most.X)), min(max(margin.Y, 0), math.Floor(most.Y)))
}

// FromPicture returns the point of the screen that is at a point of [Renderer.Picture], such as the pointer.
func (r *Renderer) FromPicture(at pack.Vec) pack.Vec {
	out := r.output()
	return pack.V(at.X/out.scale().X, at.Y/out.scale().Y).Add(out.area.Min())
}

// takeMargin gives the screen the margin that fills the window. It comes in as input does, so that a recording holds it,
// and a frame that is run again has the same, whatever FillWindow is by then.
func (r *Renderer) takeMargin(fetch func() [][]byte) {
	for _, data := range r.host.Outside(marginChannel, fetch) {
		var margin [2]uint32
		if _, err := binary.Decode(data, binary.LittleEndian, &margin); err == nil {
			r.fit.margin = r.limitedMargin(pack.V(float64(margin[0]), float64(margin[1])))
		}
	}
	r.screen = r.ScreenArea()
}

// newMargin returns the margin that the window wants, encoded, or nothing if the screen has it already.
func (r *Renderer) newMargin() [][]byte {
	var wanted pack.Vec
	if r.FillWindow {
		wanted = r.wantedMargin
	}
	if wanted == r.fit.margin {
		return nil
	}
	data := binary.LittleEndian.AppendUint32(nil, uint32(wanted.X))
	return [][]byte{binary.LittleEndian.AppendUint32(data, uint32(wanted.Y))}
}
