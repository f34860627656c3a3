package render

import (
	"fmt"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Blend is how a colour, the source, is put on the colour that is there. Both are premultiplied, and A is the source's alpha.
type Blend string

// The blends. The empty one is taken as BlendAlpha.
const (
	BlendAlpha    Blend = "alpha"    // source + out·(1 − A)
	BlendAdd      Blend = "add"      // source + out
	BlendMultiply Blend = "multiply" // source·out + out·(1 − A)
	BlendScreen   Blend = "screen"   // source + out·(1 − source)
	BlendErase    Blend = "erase"    // out·(1 − A)
	BlendKeep     Blend = "keep"     // out·A
)

// Enum lists the blends, for files and editors.
func (Blend) Enum() []string { return strings.Fields("alpha add multiply screen erase keep") }

// goesByAlpha reports whether the blend uses nothing of the source but its alpha.
func (b Blend) goesByAlpha() bool { return b == BlendErase || b == BlendKeep }

// These number the entries of a frame's lists, from 1. Zero is none.
type (
	stateID   uint32
	clipID    uint32
	groupID   uint32
	shadingID uint32
)

// drawState is how an item is drawn, beyond its vertices and texture. Most items have none.
type drawState struct {
	blend    Blend // never BlendAlpha or BlendAdd, which the vertices can say
	flash    pack.Color
	layer    string
	onlyView int      // the one view that shows it, counted from 1
	parallax pack.Vec // the share of a view's distance from the main one by which it is moved there
	clip     clipID
	shading  shadingID
	group    groupID // that it is drawn in
	heldBy   groupID // the mask that it is a shape of, or the sheet that it is on
	sheet    groupID // that it marks the place of
}

// clip is a rectangle outside which items are cut off. Its corners are those of an invisible item, so they move with the view.
type clip struct {
	item   int
	parent clipID
}

// group is items that are drawn on a spare surface, which then goes into the picture whole.
type group struct {
	kind       groupKind
	parent     groupID
	depth      int        // how many groups are around it
	shading    shadingID  // of a shadedGroup
	blend      Blend      // of a sheet on the picture, or of a mask's shapes on its items
	background pack.Color // of a sheet
}

type groupKind int

const (
	maskedGroup groupKind = iota
	shadedGroup
	sheetGroup
)

// frameStates holds what a frame's items refer to by number.
type frameStates struct {
	states   []drawState
	clips    []clip
	groups   []group
	shadings []Shading
	scopes   map[scopeKey]entityScopes
	noState  drawState // always zero
}

// state returns a state, for reading. A canvas that was kept too long may hold a number that is no longer in use.
func (f *frameStates) state(id stateID) *drawState {
	if id == 0 || int(id) > len(f.states) {
		return &f.noState
	}
	return &f.states[id-1]
}

// addState returns the number of a state. Neighbours often have the same one, and then they share it.
func (f *frameStates) addState(state *drawState) stateID {
	if *state == f.noState {
		return 0
	}
	if last := len(f.states); last == 0 || f.states[last-1] != *state {
		f.states = append(f.states, *state)
	}
	return stateID(len(f.states))
}

func (f *frameStates) addGroup(g group) groupID {
	if g.parent != 0 {
		g.depth = f.groups[g.parent-1].depth + 1
	}
	f.groups = append(f.groups, g)
	return groupID(len(f.groups))
}

// maxGroupDepth is how deeply groups nest. Each level takes a spare surface as large as the picture.
const maxGroupDepth = 16

// enterGroup returns the group to draw in, for an entity that has opened one. That is the one around it if it is too deep.
func (r *Renderer) enterGroup(id groupID, e ecs.Entity) groupID {
	opened := r.groups[id-1]
	if opened.depth < maxGroupDepth {
		return id
	}
	r.reportOf(e, fmt.Errorf("masks and the shaders of groups nest at most %d deep, so this one is left out", maxGroupDepth))
	return opened.parent
}

// outermostGroup returns the group around an item that is directly in another group, or zero if the item itself is.
func (f *frameStates) outermostGroup(it *item, within groupID) (outermost groupID) {
	for id := f.state(it.state).group; id != within && id != 0; id = f.groups[id-1].parent {
		outermost = id
	}
	return outermost
}
