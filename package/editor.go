package pack

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// Editor is where packages describe themselves to tools, and where a tool such as the inspector reads that.
// It costs nothing in a frame, so a package fills it in whether or not a tool is present.
type Editor struct {
	host *Host
	*editorData
}

// editorData is what all the Editor values of one engine share.
type editorData struct {
	forms   map[*componentType]Form // those that a package has added to
	actions []Action
	panels  []Panel
}

// Editor returns the engine's editor metadata. Actions and panels end with the handle's owner.
func (h *Host) Editor() Editor {
	data := Get[*editorData](h)
	if data == nil {
		data = &editorData{forms: map[*componentType]Form{}}
		h.resources[reflect.TypeFor[*editorData]()] = resource{data, "package " + corePackage}
	}
	return Editor{h, data}
}

// Action is a menu item or a toolbar button.
type Action struct {
	// Menu names the menu that lists the action. With none, it is a button on the toolbar.
	Menu  string
	Label string
	Doc   string
	// Run is called between frames with the selected entity, or zero. The tool shows its error.
	Run func(selected ecs.Entity) error
}

// Panel is a package's own page inside a tool.
type Panel struct {
	Title string
	// HTML is the body of the page, with any styles and scripts inline. The inspector's documentation says
	// what those scripts can call.
	HTML string
}

// AddAction adds a menu item or a toolbar button. Its menu and label together must be unique.
func (ed Editor) AddAction(a Action) {
	same := func(other Action) bool { return other.Menu == a.Menu && other.Label == a.Label }
	if a.Label == "" || a.Run == nil {
		ed.host.failRegistration("the action %q needs both a label and a function", a.Label)
		return
	}
	if slices.ContainsFunc(ed.actions, same) {
		ed.host.failRegistration("the action %q is already in %s", a.Label, cmp.Or(a.Menu, "the toolbar"))
		return
	}
	run := a.Run
	a.Run = func(selected ecs.Entity) error { return ed.host.reporter.catch(func() error { return run(selected) }) }
	ed.actions = append(ed.actions, a)
	ed.host.Cleanup(func() { ed.actions = slices.DeleteFunc(ed.actions, same) })
}

// AddPanel adds a page. Its title must be unique.
func (ed Editor) AddPanel(p Panel) {
	same := func(other Panel) bool { return other.Title == p.Title }
	if p.Title == "" || slices.ContainsFunc(ed.panels, same) {
		ed.host.failRegistration("the panel %q needs a title of its own", p.Title)
		return
	}
	ed.panels = append(ed.panels, p)
	ed.host.Cleanup(func() { ed.panels = slices.DeleteFunc(ed.panels, same) })
}

// Actions returns the menu items and toolbar buttons, oldest first. Their Run returns a panic as an error.
func (ed Editor) Actions() []Action { return slices.Clone(ed.actions) }

// Panels returns the panels, oldest first.
func (ed Editor) Panels() []Panel { return slices.Clone(ed.panels) }
