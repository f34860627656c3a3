package debug

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
)

const (
	// In pixels.
	rowHeight  = 11
	margin     = 4
	logPadding = 1 // above and below each record

	maxLogRecords = 6

	// Text is cut to these many characters before it is measured, so that a huge string does not slow the frame.
	maxRowLetters = 60
	maxLogLetters = 300

	// slowFrameSteps is the length, in fixed steps, past which a frame's bar turns red.
	slowFrameSteps = 1.25
)

// The overlay's colours.
const (
	white      = 0xffffff
	grey       = 0xa8b0c0
	green      = 0x70e090
	amber      = 0xffd060
	red        = 0xff7878
	background = 0x080810

	backgroundOpacity = 0.8
	barOpacity        = 0.7
)

// painter draws the overlay's parts on the screen: panels of text, the graph and the log.
type painter struct {
	render.Canvas
	text *hud.System
}

// row is a line of a panel, with one text on its left and one on its right.
type row struct {
	left, right string
	color       uint32
}

func (p *painter) drawBackground(area pack.Rect) {
	p.Rect(area, pack.RGB(background).Fade(backgroundOpacity))
}

// drawPanel draws rows on a background, and returns the y of its bottom edge. With no rows it takes no room.
func (p *painter) drawPanel(at pack.Vec, width float64, rows []row) float64 {
	if len(rows) == 0 {
		return at.Y
	}
	area := pack.Rect{X: at.X, Y: at.Y, W: width, H: float64(len(rows)*rowHeight + 2*margin)}
	p.drawBackground(area)
	innerWidth := width - 2*margin
	for i, r := range rows {
		y := at.Y + margin + float64(i*rowHeight)
		// The right text may take two thirds of the row, or more if the left one leaves it.
		leftOver := innerWidth - p.measure(hud.Text{Text: r.left}).X - margin
		right, rightWidth := p.shorten(r.right, max(innerWidth*2/3, leftOver))
		left, _ := p.shorten(r.left, innerWidth-rightWidth-margin)
		p.text.Draw(&p.Canvas, pack.V(at.X+margin, y), hud.Text{Text: left, Color: pack.RGB(r.color)})
		p.text.Draw(&p.Canvas, pack.V(at.X+width-margin-rightWidth, y), hud.Text{Text: right, Color: pack.RGB(r.color)})
	}
	return at.Y + area.H
}

func (p *painter) measure(t hud.Text) pack.Vec {
	size, _ := p.text.Measure(t) // the built-in font cannot fail
	return size
}

// shorten cuts text, with an ellipsis, until it fits in maxWidth pixels. It also returns the width that it then has.
func (p *painter) shorten(text string, maxWidth float64) (string, float64) {
	letters := []rune(oneLine(text, maxRowLetters))
	shortened := string(letters)
	for {
		width := p.measure(hud.Text{Text: shortened}).X
		if width <= maxWidth || len(letters) == 0 {
			return shortened, width
		}
		letters = letters[:len(letters)-1]
		shortened = string(letters) + "…"
	}
}

// oneLine keeps the first maxLetters characters of text, and turns each run of white space into one space.
func oneLine(text string, maxLetters int) string {
	start := fmt.Sprintf("%.*s", maxLetters, text)
	return strings.Join(strings.Fields(start), " ")
}

// drawGraph draws a bar for each frame's seconds, and returns the y of its bottom edge. Half its height is 1/60 s.
func (p *painter) drawGraph(area pack.Rect, frameTimes []float64) float64 {
	p.drawBackground(area)
	barWidth := (area.W - 2*margin) / graphFrames
	for i, dt := range frameTimes {
		steps := dt / pack.FixedStep
		color := pack.RGB(green)
		if steps > slowFrameSteps {
			color = pack.RGB(red)
		}
		height := min(steps/2, 1) * area.H
		bar := pack.Rect{X: area.X + margin + float64(i)*barWidth, Y: area.Y + area.H - height, W: barWidth, H: height}
		p.Rect(bar, color.Fade(barOpacity))
	}
	return area.Y + area.H
}

// drawLog draws the newest records upward from the bottom of the screen, and returns the y of their top edge.
// They keep to the bottom quarter, but for the newest, which is drawn however tall it is.
func (p *painter) drawLog(records []slog.Record, screen pack.Vec) float64 {
	newest := records[max(len(records)-maxLogRecords, 0):]
	top := screen.Y
	for _, record := range slices.Backward(newest) {
		line := hud.Text{Text: oneLine(recordText(record), maxLogLetters), Color: levelColor(record.Level), Wrap: screen.X - 2*margin}
		size := p.measure(line)
		height := size.Y + 2*logPadding
		anyDrawn := top < screen.Y
		if anyDrawn && top-height < screen.Y*3/4 {
			break
		}
		top -= height
		p.drawBackground(pack.Rect{Y: top, W: size.X + 2*margin, H: height})
		p.text.Draw(&p.Canvas, pack.V(margin, top+logPadding), line)
	}
	return top
}

func levelColor(level slog.Level) pack.Color {
	switch {
	case level >= slog.LevelError:
		return pack.RGB(red)
	case level >= slog.LevelWarn:
		return pack.RGB(amber)
	}
	return pack.RGB(white)
}

// recordText returns a record's message and attributes, without a stack trace, which is too long for the screen.
func recordText(record slog.Record) string {
	parts := []string{record.Message}
	for attr := range record.Attrs {
		if attr.Key != "stack" {
			parts = append(parts, attr.String())
		}
	}
	return strings.Join(parts, " ")
}
