package inspector

import (
	"io/fs"
	"math"
	"net/http"

	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
)

const maxAssets = 5000

type formView struct {
	Key      string      `json:"key"`
	Label    string      `json:"label"`
	Doc      string      `json:"doc"`
	Category string      `json:"category"`
	Fields   []fieldView `json:"fields,omitempty"`
}

type fieldView struct {
	Key      string         `json:"key"`
	Label    string         `json:"label"`
	Doc      string         `json:"doc,omitempty"`
	Kind     pack.FieldKind `json:"kind"`
	Min      *float64       `json:"min,omitempty"`
	Max      *float64       `json:"max,omitempty"`
	Step     float64        `json:"step,omitempty"`
	Options  []string       `json:"options,omitempty"`
	ReadOnly bool           `json:"readOnly,omitempty"`
	Default  any            `json:"default"`
	Value    any            `json:"value"`
	Problem  string         `json:"problem,omitempty"` // why there is no value
}

// viewOf describes a form, with the values that read gives.
func viewOf(form pack.Form, read func(field string) (any, error)) formView {
	view := formView{Key: form.Key, Label: form.Label, Doc: form.Doc, Category: form.Category}
	for _, f := range form.Fields {
		field := fieldView{Key: f.Key, Label: f.Label, Doc: f.Doc, Kind: f.Kind, Options: f.Options, ReadOnly: f.ReadOnly}
		if f.Min < f.Max {
			field.Min, field.Max = finite(f.Min), finite(f.Max)
		}
		if step := finite(f.Step); step != nil {
			field.Step = *step
		}
		field.Default, _ = showable(f.Default) // one that is too large is not offered
		value, err := read(f.Key)
		if err == nil {
			field.Value, err = showable(value)
		}
		if err != nil {
			field.Problem = err.Error()
		}
		view.Fields = append(view.Fields, field)
	}
	return view
}

func finite(n float64) *float64 {
	if math.IsInf(n, 0) || math.IsNaN(n) {
		return nil
	}
	return &n
}

// catalog lists the components that can be added, without their fields.
func (in *Inspector) catalog(struct{}) ([]formView, error) {
	var views []formView
	for _, c := range in.host.Components() {
		form, err := in.host.Editor().Form(c.Key)
		if err != nil {
			return nil, err
		}
		form.Fields = nil
		views = append(views, viewOf(form, nil))
	}
	return views, nil
}

// serveAssets lists the project's files, to offer for asset fields. The walk does not hold up a frame.
func (in *Inspector) serveAssets(w http.ResponseWriter, r *http.Request) {
	files, err := betweenFrames(r.Context(), in, func() (fs.FS, error) { return in.host.Assets(), nil })
	if err != nil {
		fail(w, err)
		return
	}
	paths := []string{}
	if files != nil {
		_ = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case len(paths) == maxAssets || r.Context().Err() != nil:
				return fs.SkipAll
			case err != nil || path == ".": // a folder that cannot be read offers nothing
			case projectfile.Foreign(entry.Name()):
				if entry.IsDir() {
					return fs.SkipDir
				}
			case !entry.IsDir():
				paths = append(paths, path)
			}
			return nil
		})
	}
	reply(w, paths)
}
