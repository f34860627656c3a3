package inspector

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// maxRows is the most entities that the list shows, and the most fields that are shown of a bag with no type.
const maxRows = 1000

// stateRequest is what the page sends each time that it asks for a stateView.
type stateRequest struct {
	Selected ecs.Entity
	Filter   string
}

// stateView is all that the page shows, as of one frame.
type stateView struct {
	Title       string       `json:"title"`
	Scene       string       `json:"scene"`
	Frame       int          `json:"frame"`       // the frames played, which stands still in a pause
	EngineFrame int          `json:"engineFrame"` // all frames, paused or not
	Time        float64      `json:"time"`
	Paused      bool         `json:"paused"`
	TimeScale   float64      `json:"timeScale"`
	Screen      *pack.Vec    `json:"screen"` // nil with no renderer
	Total       int          `json:"total"`
	Rows        []rowView    `json:"rows,omitempty"`
	Cut         bool         `json:"cut"` // there are more rows
	Entity      *entityView  `json:"entity"`
	Timings     []timingView `json:"timings,omitempty"`
	Frames      []frameView  `json:"frames,omitempty"`
	Errors      []errorView  `json:"errors,omitempty"`
	Actions     []actionView `json:"actions,omitempty"`
	Panels      []string     `json:"panels,omitempty"`
	Languages   []string     `json:"languages,omitempty"` // of the console, as file extensions
}

// rowView is one entity in the list.
type rowView struct {
	ID         ecs.Entity `json:"id"`
	Name       string     `json:"name"`
	Depth      int        `json:"depth"`
	Tags       []string   `json:"tags,omitempty"`
	Components []string   `json:"components,omitempty"`
}

// entityView is the selected entity, with the values of its fields.
type entityView struct {
	ID         ecs.Entity `json:"id"`
	Name       string     `json:"name"`
	Tags       []string   `json:"tags,omitempty"`
	Components []formView `json:"components,omitempty"`
	Bags       []formView `json:"bags,omitempty"`
}

// timingView is the time that one system or listener has taken.
type timingView struct {
	Owner string  `json:"owner"`
	Name  string  `json:"name"`
	Spent float64 `json:"spent"` // milliseconds in all
}

// actionView is a menu item or a button that a package has added.
type actionView struct {
	Menu  string `json:"menu"`
	Label string `json:"label"`
	Doc   string `json:"doc"`
}

// state gathers all that the page shows.
func (in *Inspector) state(request stateRequest) (stateView, error) {
	h := in.host
	view := stateView{
		Title:       h.GameName(),
		Scene:       h.Scene(),
		Frame:       h.FramesPlayed(),
		EngineFrame: h.Frame(),
		Time:        h.Time(),
		Paused:      h.Paused(),
		TimeScale:   h.TimeScale(),
		Total:       h.World().Len(),
		Languages:   consoleLanguages(h),
		Frames:      slices.Clone(in.frames), // copies, since the view is encoded on another goroutine
		Errors:      slices.Clone(in.errors),
	}
	if render.From(h) != nil {
		view.Screen = new(h.Size())
	}
	filter := strings.ToLower(strings.TrimSpace(request.Filter))
	view.Rows, view.Cut = in.listEntities(filter)
	if h.World().Alive(request.Selected) {
		view.Entity = in.describeEntity(request.Selected)
		row := in.newRowView(request.Selected)
		listed := slices.ContainsFunc(view.Rows, func(other rowView) bool { return other.ID == row.ID })
		if !listed && row.matches(filter) { // it lies past the cut
			view.Rows = append(view.Rows, row)
		}
	}
	for _, t := range h.Profile() {
		view.Timings = append(view.Timings, timingView{Owner: t.Owner, Name: t.Name, Spent: t.Spent.Seconds() * millisecondsPerSecond})
	}
	for _, a := range h.Editor().Actions() {
		view.Actions = append(view.Actions, actionView{Menu: a.Menu, Label: a.Label, Doc: a.Doc})
	}
	for _, p := range h.Editor().Panels() {
		view.Panels = append(view.Panels, p.Title)
	}
	return view, nil
}

// listEntities returns a row for each entity, with children after their parent. With a filter, which is in lower case,
// it returns only the rows that match, and does not indent them. cut reports that there were more than maxRows.
func (in *Inspector) listEntities(filter string) (rows []rowView, cut bool) {
	h := in.host
	var visit func(e ecs.Entity, depth int)
	visit = func(e ecs.Entity, depth int) {
		if cut {
			return
		}
		row := in.newRowView(e)
		if filter == "" {
			row.Depth = depth
		}
		if row.matches(filter) {
			if len(rows) == maxRows {
				cut = true
				return
			}
			rows = append(rows, row)
		}
		for _, child := range h.Children(e) {
			visit(child, depth+1)
		}
	}
	entities := h.World().Entities()
	slices.Sort(entities)
	for _, e := range entities {
		if !cut && h.Parent(e) == 0 {
			visit(e, 0)
		}
	}
	return rows, cut
}

func (in *Inspector) newRowView(e ecs.Entity) rowView {
	h := in.host
	return rowView{ID: e, Name: h.Name(e), Tags: h.Tags(e), Components: h.ComponentsOf(e)}
}

// matches reports whether a filter is part of the row's name or of one of its tags or components, or is its ID.
func (r rowView) matches(filter string) bool {
	hasFilter := func(word string) bool { return strings.Contains(strings.ToLower(word), filter) }
	if hasFilter(r.Name) || slices.ContainsFunc(r.Tags, hasFilter) || slices.ContainsFunc(r.Components, hasFilter) {
		return true
	}
	return strings.TrimPrefix(filter, "#") == strconv.FormatUint(uint64(r.ID), 10)
}

func (in *Inspector) describeEntity(e ecs.Entity) *entityView {
	h := in.host
	view := &entityView{ID: e, Name: h.Name(e), Tags: h.Tags(e)}
	for _, key := range h.ComponentsOf(e) {
		form, err := h.Editor().Form(key)
		if err != nil {
			continue
		}
		read := func(field string) (any, error) { return h.Field(e, key, field) }
		view.Components = append(view.Components, newFormView(form, read))
	}
	for _, name := range h.BagsOf(e) {
		form, typed := h.Editor().BagForm(name)
		if !typed {
			form = in.untypedBagForm(e, name)
		}
		read := func(field string) (any, error) { return h.Custom(e, name, field) }
		view.Bags = append(view.Bags, newFormView(form, read))
	}
	return view
}
