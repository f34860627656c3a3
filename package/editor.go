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
	actions []*editorItem[Action]
	panels  []*editorItem[Panel]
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
	if a.Label == "" || a.Run == nil {
		ed.host.failRegistration("the action %q needs both a label and a function", a.Label)
		return
	}
	run := a.Run
	a.Run = func(selected ecs.Entity) error { return ed.host.reporter.catch(func() error { return run(selected) }) }
	if !addEditorItem(ed.host, &ed.actions, a, "action", [2]string{a.Menu, a.Label}) {
		ed.host.failRegistration("the action %q is already in %s", a.Label, cmp.Or(a.Menu, "the toolbar"))
	}
}

// AddPanel adds a page. Its title must be unique.
func (ed Editor) AddPanel(p Panel) {
	if p.Title == "" || !addEditorItem(ed.host, &ed.panels, p, "panel", [2]string{"", p.Title}) {
		ed.host.failRegistration("the panel %q needs a title of its own", p.Title)
	}
}

// Actions returns the menu items and toolbar buttons, oldest first. Their Run returns a panic as an error.
func (ed Editor) Actions() []Action { return valuesOf(ed.actions) }

// Panels returns the panels, oldest first.
func (ed Editor) Panels() []Panel { return valuesOf(ed.panels) }

// editorItem is an action or a panel, with the handle that added it.
type editorItem[T any] struct {
	value T
	name  [2]string // its menu, and its label or title
	by    *Host
}

// addEditorItem lists an item for as long as h's owner lasts. It returns false if the name is taken, and neither gives way.
func addEditorItem[T any](h *Host, items *[]*editorItem[T], value T, kind string, name [2]string) bool {
	if i := slices.IndexFunc(*items, func(other *editorItem[T]) bool { return other.name == name }); i >= 0 {
		other := (*items)[i].by
		switch {
		case other.givesWay:
			h.Logger().Warn(gaveWay(kind, name[1], other.pkg, h.owner.label))
			*items = slices.Delete(*items, i, i+1)
		case h.givesWay:
			h.Logger().Warn(gaveWay(kind, name[1], h.pkg, other.owner.label))
			return true
		default:
			return false
		}
	}
	item := &editorItem[T]{value: value, name: name, by: h}
	*items = append(*items, item)
	h.Cleanup(func() { *items = slices.DeleteFunc(*items, func(other *editorItem[T]) bool { return other == item }) })
	return true
}

func valuesOf[T any](items []*editorItem[T]) []T {
	var values []T
	for _, item := range items {
		values = append(values, item.value)
	}
	return values
}
