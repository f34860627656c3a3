package ui

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
)

// tooltipDelay is the seconds before a tooltip shows.
const tooltipDelay = 0.5

// tooltip is the widget that the player is dwelling on, and for how long.
type tooltip struct {
	widget  ecs.Entity
	seconds float64
}

func (t *tooltip) isDue() bool { return t.seconds >= tooltipDelay }

// watchTooltip notes what is under the mouse or a finger that holds still, or what has the focus.
func (s *System) watchTooltip() {
	var n *node
	switch device := s.input.LastDevice(); {
	case s.popup.owner != 0 || s.editing != 0 || s.carried.item != 0:
	case device == input.Mouse && len(s.grips) == 0:
		n = s.tooltipAt(s.input.Pointer())
	case device == input.TouchScreen && len(s.grips) == 1 && (s.grips[0].doing == pressing || s.grips[0].doing == blocked):
		n = s.tooltipAt(s.grips[0].at)
	case s.showsFocus():
		n = s.nodeOf(s.focus)
	}
	if n == nil || n.box.Tooltip == "" {
		s.tooltip = tooltip{}
	} else if n.entity != s.tooltip.widget {
		s.tooltip = tooltip{widget: n.entity}
	}
}

// tooltipAt returns the topmost node at a point that has a tooltip, unless something solid covers it.
func (s *System) tooltipAt(at pack.Vec) *node {
	solid := s.nodeAt(at)
	for i := len(s.nodes) - 1; i > 0; i-- {
		n := &s.nodes[i]
		isCovered := solid != nil && i < solid.index && !n.holds(solid)
		if n.box.Tooltip != "" && n.shown && n.area.Contains(at) && n.clip.Contains(at) && !isCovered {
			return n
		}
	}
	return nil
}

// drawTooltip draws the tooltip over its widget, clear of a finger, or else under it.
func (s *System) drawTooltip(c *render.Canvas) {
	const widest, gap = 200, 4
	n := s.nodeOf(s.tooltip.widget)
	if n == nil || !s.tooltip.isDue() {
		return
	}
	skin, screen := n.skinNamed("tooltip"), s.nodes[0].clip
	words := n.wrapped(n.said(n.box.Tooltip), n.styleFor(skin), widest)
	size := pack.V(math.Ceil(words.Size().X), math.Ceil(words.Size().Y)).Add(skin.Padding).Add(skin.Padding)
	area := pack.Rect{X: math.Round(n.area.Center().X - float64(size.X/2)), Y: n.area.Y - gap - size.Y, W: size.X, H: size.Y}
	if area.Y < screen.Y {
		area.Y = n.area.Max().Y + gap
	}
	area.X = max(min(area.X, screen.Max().X-area.W), screen.X)
	n.drawWords(c, words, area, pack.V(0.5, 0.5), text.Paint{Color: n.drawSkin(c, "tooltip", area, false, false).Text})
}
