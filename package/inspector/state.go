package inspector

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

const maxRows = 1000

type stateRequest struct {
	Selected ecs.Entity
	Filter   string
}

// stateView is all that the page shows, as of one frame.
type stateView struct {
	Title     string       `json:"title"`
	Scene     string       `json:"scene"`
	Frame     int          `json:"frame"`
	Time      float64      `json:"time"`
	Paused    bool         `json:"paused"`
	TimeScale float64      `json:"timeScale"`
	Screen    *pack.Vec    `json:"screen"` // nil with no renderer
	Total     int          `json:"total"`
	Rows      []row        `json:"rows,omitempty"`
	Cut       bool         `json:"cut"` // there are more rows
	Entity    *entityView  `json:"entity"`
	Timings   []timingView `json:"timings,omitempty"`
	Frames    []frameView  `json:"frames,omitempty"`
	Errors    []errorView  `json:"errors,omitempty"`
	Actions   []actionView `json:"actions,omitempty"`
	Panels    []string     `json:"panels,omitempty"`
}

type row struct {
	ID         ecs.Entity `json:"id"`
	Name       string     `json:"name"`
	Depth      int        `json:"depth"`
	Tags       []string   `json:"tags,omitempty"`
	Components []string   `json:"components,omitempty"`
}

type entityView struct {
	ID         ecs.Entity `json:"id"`
	Name       string     `json:"name"`
	Tags       []string   `json:"tags,omitempty"`
	Components []formView `json:"components,omitempty"`
	Bags       []formView `json:"bags,omitempty"`
}

type timingView struct {
	Owner string  `json:"owner"`
	Name  string  `json:"name"`
	Spent float64 `json:"spent"` // milliseconds in all
}

type actionView struct {
	Menu  string `json:"menu"`
	Label string `json:"label"`
	Doc   string `json:"doc"`
}

func (in *Inspector) state(q stateRequest) (stateView, error) {
	h := in.host
	view := stateView{
		Title: h.GameName(), Scene: h.Scene(), Frame: h.Frame(), Time: h.Time(), Paused: h.Paused(), TimeScale: h.TimeScale(),
		Total: h.World().Len(), Frames: slices.Clone(in.frames), Errors: slices.Clone(in.errors),
	}
	if render.From(h) != nil {
		view.Screen = new(h.Size())
	}
	view.Rows, view.Cut = in.rows(strings.ToLower(strings.TrimSpace(q.Filter)))
	if h.World().Alive(q.Selected) {
		view.Entity = in.entity(q.Selected)
	}
	for _, t := range h.Profile() {
		view.Timings = append(view.Timings, timingView{t.Owner, t.Name, t.Spent.Seconds() * 1000})
	}
	for _, a := range h.Editor().Actions() {
		view.Actions = append(view.Actions, actionView{a.Menu, a.Label, a.Doc})
	}
	for _, p := range h.Editor().Panels() {
		view.Panels = append(view.Panels, p.Title)
	}
	return view, nil
}

// rows lists entities as a tree, or with a filter, those that match it.
func (in *Inspector) rows(filter string) (rows []row, cut bool) {
	h := in.host
	matches := func(word string) bool { return strings.Contains(strings.ToLower(word), filter) }
	var visit func(e ecs.Entity, depth int) (room bool)
	visit = func(e ecs.Entity, depth int) bool {
		r := row{ID: e, Name: h.Name(e), Tags: h.Tags(e), Components: h.ComponentsOf(e)}
		if filter == "" {
			r.Depth = depth
		}
		if matches(r.Name) || slices.ContainsFunc(r.Tags, matches) || slices.ContainsFunc(r.Components, matches) ||
			strings.TrimPrefix(filter, "#") == strconv.FormatUint(uint64(e), 10) {
			if len(rows) == maxRows {
				return false
			}
			rows = append(rows, r)
		}
		return !slices.ContainsFunc(h.Children(e), func(child ecs.Entity) bool { return !visit(child, depth+1) })
	}
	all := h.World().Entities()
	slices.Sort(all)
	cut = slices.ContainsFunc(all, func(e ecs.Entity) bool { return h.Parent(e) == 0 && !visit(e, 0) })
	return rows, cut
}

func (in *Inspector) entity(e ecs.Entity) *entityView {
	h := in.host
	view := &entityView{ID: e, Name: h.Name(e), Tags: h.Tags(e)}
	for _, key := range h.ComponentsOf(e) {
		if form, err := h.Editor().Form(key); err == nil {
			view.Components = append(view.Components, viewOf(form, func(field string) (any, error) { return h.Field(e, key, field) }))
		}
	}
	for _, name := range h.BagsOf(e) {
		form, typed := h.Editor().BagForm(name)
		if !typed {
			form = in.freeForm(e, name)
		}
		view.Bags = append(view.Bags, viewOf(form, func(field string) (any, error) { return h.Custom(e, name, field) }))
	}
	return view
}

// freeForm makes a form for a bag that has no type, from what is in it now.
func (in *Inspector) freeForm(e ecs.Entity, name string) pack.Form {
	form := pack.Form{Key: name, Label: name}
	data, _ := in.host.Custom(e, name, "") // it was encoded when it was written
	fields, _ := data.(map[string]any)
	keys := slices.Sorted(maps.Keys(fields))
	if len(keys) > maxRows {
		keys, form.Doc = keys[:maxRows], "Only the first "+strconv.Itoa(maxRows)+" fields are shown."
	}
	for _, key := range keys {
		kind := pack.FieldData
		switch fields[key].(type) {
		case float64:
			kind = pack.FieldNumber
		case bool:
			kind = pack.FieldFlag
		case string:
			kind = pack.FieldText
		}
		form.Fields = append(form.Fields, pack.FormField{Key: key, Label: key, Kind: kind})
	}
	return form
}
