package ui

import (
	"slices"
	"unicode"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
)

// Name is the package's name.
const Name = "jengine-ui"

// Settings is the project's setting "ui".
type Settings struct {
	Theme pack.Asset `keep:"memory" doc:"A theme's file, or the name of one that the program adds. Empty for the default."`
	Z     float64    `keep:"memory" doc:"Where widgets are drawn among what else is fixed to the screen. It starts at 1000."`
}

const defaultZ = 1000

// System is the package's Go API.
type System struct {
	Settings

	host     *pack.Host
	input    *input.State
	renderer *render.Renderer
	library  *assets.Library
	texts    *text.System

	boxes  *ecs.Store[Box]
	styles *ecs.Store[render.Style]
	modals *ecs.Store[Modal]
	rows   *ecs.Store[listRow]
	drags  *ecs.Store[Drag]
	drops  *ecs.Store[Drop]
	kinds  []func(ecs.Entity) widget // each gives an entity's widget of one kind, or nil

	state
	tree
	themes  map[string]*knownTheme
	stamps  map[stampKey]*assets.Image
	keys    []input.Button // all that a modal or a text field takes
	pending []func()       // what handling input has put off, since it may move the components that the tree points to

	buttonKeys map[input.Button]string // of the buttons' translations
	present    present
}

// state is what lasts from one frame to the next, outside components.
type state struct {
	added   int // counts boxes
	settled int // how many of those there were when the focus was last settled
	focus   ecs.Entity
	history []ecs.Entity // what had the focus before each modal took it
	editing ecs.Entity   // the text field that takes the keyboard
	popup   popup
	carried carried
	capture capture

	grips     []grip  `keep:"memory"`
	tooltip   tooltip `keep:"memory"`
	glide     glide   `keep:"memory"`
	blink     float64 `keep:"memory"` // seconds since the caret last moved
	clipboard string  `keep:"memory"`
	hadModal  bool    `keep:"memory"` // in the last frame
}

// From returns the engine's user interface, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package. It needs package text.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Menus and widgets, for mouse, touch, keyboard and gamepad.",
		Dependencies: []string{assets.Name, input.Name, render.Name, text.Name},
	}, install)
}

func install(host *pack.Host) error {
	h := host.GivingWay() // a game that the player runs has this package without asking
	s := &System{
		Settings: Settings{Z: defaultZ},
		host:     h, input: input.From(h), renderer: render.From(h), library: assets.From(h), texts: text.From(h),
		styles: ecs.StoreOf[render.Style](h.World()), stamps: map[stampKey]*assets.Image{},
		keys: slices.DeleteFunc(input.Buttons(), isFunctionKey), buttonKeys: buttonKeys(),
	}
	if err := pack.Setting(h, "ui", &s.Settings); err != nil {
		return err
	}
	pack.Keep(h, "settings", &s.Settings)
	pack.Keep(h, "state", &s.state)
	s.installThemes()
	s.installTree()
	s.registerComponents()
	s.registerCommands()
	input.Latched.On(h, func(struct{}) { s.handleInput() })
	pack.Restored.On(h, s.noteRestore)
	pack.FrameStart.On(h, s.timePasser())
	pack.FrameStart.On(h, s.notePresentGrips)
	h.System("ui rows", pack.PhasePreRender, 0, s.rowBuilder())
	h.System("ui", pack.PhaseRender, 0, func(float64) { s.draw() })
	pack.Provide(h, s)
	return nil
}

// isFunctionKey is true of F1 to F12, which the debug overlay and the window use.
func isFunctionKey(b input.Button) bool {
	return len(b) > 1 && b[0] == 'f' && unicode.IsDigit(rune(b[1]))
}

// handleInput gives this frame's input to the widgets, and takes from the game what they use.
func (s *System) handleInput() {
	s.catchUpGrips()
	hasWidgets := s.arrange()
	s.giveKeysBack()
	if !hasWidgets {
		s.state = state{added: s.added, clipboard: s.clipboard, grips: s.grips}
		s.leaveFingersToGame()
		return
	}
	s.settleFocus()
	if !s.captureButton() {
		s.handleWheel()
		s.handleContacts()
		s.handleKeys()
	}
	s.offerFields()
	s.watchTooltip()
	s.runPending()
}

// later puts something off until the tree is no longer being walked.
func (s *System) later(fn func()) { s.pending = append(s.pending, fn) }

func (s *System) runPending() {
	for len(s.pending) > 0 {
		next := s.pending[0]
		s.pending = s.pending[1:]
		next()
	}
}

// timePasser returns the function that moves on all that goes by real time, so that it works in a pause.
func (s *System) timePasser() func(dt float64) {
	dialogues := ecs.NewQuery1[Dialogue](s.host.World())
	return func(dt float64) {
		s.blink += dt
		s.tooltip.seconds += dt
		s.capture.seconds += dt
		s.glide.advance(s, dt)
		for i := range s.grips {
			s.grips[i].advance(dt)
		}
		for e, row := range dialogues.All() {
			if s.nodeOf(e) != nil {
				row.A.seconds += dt
			}
		}
	}
}
