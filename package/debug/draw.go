package debug

import (
	"fmt"
	"log/slog"
	"math"
	"slices"
	"sort"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
)

const (
	maxSystems = 12 // rows of timings

	// In pixels.
	graphHeight   = 24
	minPanelWidth = 128
	maxPanelWidth = 216

	// topmostZ puts the overlay over everything that the game draws.
	topmostZ = math.MaxFloat32
)

// draw lays out the overlay. The log is at the bottom. The summary, the graph and the systems go down the left side.
// Watched values are at the top right, or under the graph on a narrow screen.
func (o *Overlay) draw(renderer *render.Renderer, text *hud.System) {
	p := &painter{Canvas: renderer.Screen(topmostZ), text: text}
	insets := insetsOf(renderer, &p.Canvas)
	pack.DebugDraw.Emit(o.host, func(from, to pack.Vec, color pack.Color) {
		if !renderer.WorldHidden {
			p.Line(renderer.View.ToScreen(from), renderer.View.ToScreen(to), 1, color)
		}
		for i := range insets {
			insets[i].canvas.Line(insets[i].ToScreen(from), insets[i].ToScreen(to), 1, color)
		}
	})
	screen := o.host.Size()
	records := o.host.RecentLog()
	if err := o.history.Problem(); err != nil {
		records = append(slices.Clip(records), slog.Record{Level: slog.LevelWarn, Message: err.Error()})
	}
	logTop := p.drawLog(records, screen)

	preferredWidth := math.Floor(screen.X * 2 / 5)
	width := min(max(preferredWidth, minPanelWidth), maxPanelWidth, screen.X)
	y := p.drawPanel(pack.V(0, 0), width, o.summaryRows())
	y = p.drawGraph(pack.Rect{Y: y, W: width, H: graphHeight}, o.meter.frameTimes)
	if screen.X >= 2*width {
		p.drawPanel(pack.V(screen.X-width, 0), width, o.watchedRows())
	} else {
		y = p.drawPanel(pack.V(0, y), width, o.watchedRows())
	}

	// The systems stop above the log, and above the middle of the screen.
	bottom := min(logTop, screen.Y/2)
	rowsThatFit := max(int(bottom-y-2*margin)/rowHeight, 0)
	p.drawPanel(pack.V(0, y), width, o.systemRows(min(rowsThatFit, maxSystems)))
}

// inset is a viewport on the screen, and a canvas that is clipped to it.
type inset struct {
	render.Viewport
	canvas render.Canvas
}

func insetsOf(renderer *render.Renderer, screen *render.Canvas) (insets []inset) {
	for _, viewport := range renderer.Viewports {
		if viewport.IsOnScreen() {
			canvas := *screen
			canvas.Clip(viewport.Rect)
			insets = append(insets, inset{Viewport: viewport, canvas: canvas})
		}
	}
	return insets
}

// summaryRows gives the frame rate, the scene and the keys.
func (o *Overlay) summaryRows() []row {
	h := o.host
	status := row{left: fmt.Sprintf("%.0f fps", o.meter.fps), right: fmt.Sprintf("frame %d", h.FramesPlayed()), color: white}
	scene := row{left: h.Scene(), right: fmt.Sprintf("entities %d", h.World().Len()), color: white}
	keys := row{left: "F2 pause", right: "F3 step", color: grey}
	length, ago := o.history.Span()
	past := row{left: "F4 back", right: fmt.Sprintf("%.1f s kept", length), color: grey}
	if ago > 0 {
		past.right = fmt.Sprintf("-%.2f s", ago)
		past.color = amber
	}
	if h.Paused() {
		status.left = "PAUSED"
		status.color = amber
		keys.left = "F2 resume"
	}
	return []row{status, scene, keys, past}
}

// watchedRows gives the watched values, sorted by label.
func (o *Overlay) watchedRows() []row {
	var rows []row
	for _, w := range o.watches.list {
		if w.value != "" {
			rows = append(rows, row{left: w.label, right: w.value, color: green})
		}
	}
	sort.Slice(rows, func(i, j int) bool { return rows[i].left < rows[j].left })
	return rows
}

// systemRows gives the times of the slowest systems, up to limit of them.
func (o *Overlay) systemRows(limit int) []row {
	var rows []row
	for _, system := range o.meter.systems[:min(len(o.meter.systems), limit)] {
		milliseconds := 1000 * system.perFrame.Seconds()
		rows = append(rows, row{left: system.name, right: fmt.Sprintf("%.3f ms", milliseconds), color: grey})
	}
	return rows
}
