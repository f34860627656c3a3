package debug

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
)

const (
	maxSystems, maxWatched, maxLogged = 12, 16, 6

	rowHeight, margin, graphHeight = 11, 4, 24
	narrowest, widest              = 128, 216 // of a panel
	topmost                        = math.MaxFloat32

	white, grey, green, amber, red = 0xffffff, 0xa8b0c0, 0x70e090, 0xffd060, 0xff7878
)

// sheet draws on the screen, over everything.
type sheet struct {
	render.Canvas
	text *hud.System
}

// row is a line of a panel, with one text on its left and one on its right.
type row struct {
	left, right string
	color       uint32
}

func (o *Overlay) draw(renderer *render.Renderer, text *hud.System) {
	s := &sheet{renderer.Screen(topmost), text}
	pack.DebugDraw.Emit(o.host, func(from, to pack.Vec, color pack.Color) {
		s.Line(renderer.View.ToScreen(from), renderer.View.ToScreen(to), 1, color)
	})
	size := o.host.Size()
	logTop := s.log(o.host.RecentLog(), size)
	width := min(max(math.Floor(size.X*2/5), narrowest), widest, size.X)
	y := s.panel(pack.V(0, 0), width, o.summary())
	y = s.graph(pack.Rect{Y: y, W: width, H: graphHeight}, o.meter.recent)

	var systems, watched []row
	for _, system := range o.meter.systems[:min(len(o.meter.systems), maxSystems)] {
		systems = append(systems, row{system.name, fmt.Sprintf("%.3f ms", 1000*system.perFrame.Seconds()), grey})
	}
	for _, name := range slices.Sorted(maps.Keys(o.watched)) {
		watched = append(watched, row{name, o.watched[name], green})
	}
	if size.X >= 2*width {
		s.panel(pack.V(size.X-width, 0), width, watched)
	} else {
		y = s.panel(pack.V(0, y), width, watched)
	}
	room := max(int(min(logTop, size.Y/2)-y-2*margin)/rowHeight, 0)
	s.panel(pack.V(0, y), width, systems[:min(len(systems), room)])
}

func (o *Overlay) summary() []row {
	h := o.host
	pace := row{fmt.Sprintf("%.0f fps", o.meter.rate), fmt.Sprintf("frame %d", h.Frame()), white}
	keys := row{"F2 pause", "F3 step", grey}
	if h.Paused() {
		pace.left, pace.color, keys.left = "PAUSED", amber, "F2 resume"
	}
	return []row{
		pace,
		{h.Scene(), fmt.Sprintf("entities %d", h.World().Len()), white},
		keys,
	}
}

func (s *sheet) shade(area pack.Rect) { s.Rect(area, pack.RGB(0x080810).Fade(0.8)) }

// panel returns the y of its bottom edge.
func (s *sheet) panel(at pack.Vec, width float64, rows []row) float64 {
	if len(rows) == 0 {
		return at.Y
	}
	area := pack.Rect{X: at.X, Y: at.Y, W: width, H: float64(len(rows)*rowHeight + 2*margin)}
	s.shade(area)
	for i, r := range rows {
		y, inner := at.Y+margin+float64(i*rowHeight), width-2*margin
		right, taken := s.fit(r.right, max(inner*2/3, inner-s.measure(hud.Text{Text: r.left}).X-margin))
		left, _ := s.fit(r.left, inner-taken-margin)
		s.text.Draw(&s.Canvas, pack.V(at.X+margin, y), hud.Text{Text: left, Color: pack.RGB(r.color)})
		s.text.Draw(&s.Canvas, pack.V(at.X+width-margin-taken, y), hud.Text{Text: right, Color: pack.RGB(r.color)})
	}
	return at.Y + area.H
}

func (s *sheet) measure(t hud.Text) pack.Vec {
	size, _ := s.text.Measure(t) // the built-in font cannot fail
	return size
}

// fit shortens text to a width, and returns the width that it then has.
func (s *sheet) fit(text string, width float64) (string, float64) {
	letters := []rune(oneLine(text, 60))
	for fitted := string(letters); ; fitted = string(letters) + "…" {
		if taken := s.measure(hud.Text{Text: fitted}).X; taken <= width || len(letters) == 0 {
			return fitted, taken
		}
		letters = letters[:len(letters)-1]
	}
}

func oneLine(text string, letters int) string {
	return strings.Join(strings.Fields(fmt.Sprintf("%.*s", letters, text)), " ")
}

// graph has a bar for each frame. Half its height is 1/60 s.
func (s *sheet) graph(area pack.Rect, frames []float64) float64 {
	s.shade(area)
	width := (area.W - 2*margin) / graphFrames
	for i, dt := range frames {
		steps, color := dt/pack.FixedStep, uint32(green)
		if steps > 1.25 {
			color = red
		}
		height := min(steps/2, 1) * area.H
		s.Rect(pack.Rect{X: area.X + margin + float64(i)*width, Y: area.Y + area.H - height, W: width, H: height}, pack.RGB(color).Fade(0.7))
	}
	return area.Y + area.H
}

// log draws the newest records upward from the bottom of the screen, and returns the y of their top edge.
func (s *sheet) log(records []slog.Record, screen pack.Vec) float64 {
	top := screen.Y
	for _, record := range slices.Backward(records[max(len(records)-maxLogged, 0):]) {
		line := hud.Text{Text: oneLine(message(record), 300), Color: pack.RGB(white), Wrap: screen.X - 2*margin}
		if record.Level >= slog.LevelError {
			line.Color = pack.RGB(red)
		} else if record.Level >= slog.LevelWarn {
			line.Color = pack.RGB(amber)
		}
		size := s.measure(line)
		height := size.Y + 2
		if top < screen.Y && top-height < screen.Y*3/4 {
			break
		}
		top -= height
		s.shade(pack.Rect{Y: top, W: size.X + 2*margin, H: height})
		s.text.Draw(&s.Canvas, pack.V(margin, top+1), line)
	}
	return top
}

func message(record slog.Record) string {
	parts := []string{record.Message}
	for attr := range record.Attrs {
		if attr.Key != "stack" {
			parts = append(parts, attr.String())
		}
	}
	return strings.Join(parts, " ")
}

// describe writes a script's value as text.
func describe(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'g', 8, 64)
	}
	text, err := json.Marshal(value)
	if err != nil {
		return err.Error()
	}
	return string(text)
}
