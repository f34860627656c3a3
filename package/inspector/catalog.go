package inspector

import (
	"context"
	"io/fs"
	"net/http"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/projectfile"
)

// maxAssets is how many files the page is offered for an asset field.
const maxAssets = 5000

// catalog lists the components that can be added, with each field at its default.
func (in *Inspector) catalog(struct{}) ([]formView, error) {
	var views []formView
	for _, c := range in.host.Components() {
		form, err := in.host.Editor().Form(c.Key)
		if err != nil {
			return nil, err
		}
		readDefault := func(field string) (any, error) { return codec.Read(c.Default, field) }
		views = append(views, newFormView(form, readDefault))
	}
	return views, nil
}

// serveAssets lists the project's files, to offer for asset fields. It walks them on the request's goroutine, so as
// not to hold up a frame.
func (in *Inspector) serveAssets(w http.ResponseWriter, r *http.Request) {
	files, err := betweenFrames(r.Context(), in, func() (fs.FS, error) { return in.host.Assets(), nil })
	if err != nil {
		writeError(w, err)
		return
	}
	writeJSON(w, assetPaths(r.Context(), files))
}

// assetPaths returns the paths of up to maxAssets files, and stops early if ctx ends. files may be nil.
func assetPaths(ctx context.Context, files fs.FS) []string {
	paths := []string{} // not nil, which JSON would write as null
	if files == nil {
		return paths
	}
	_ = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if len(paths) == maxAssets || ctx.Err() != nil {
			return fs.SkipAll
		}
		if err != nil || path == "." { // a folder that cannot be read is left out
			return nil
		}
		foreign := projectfile.Foreign(entry.Name())
		if foreign && entry.IsDir() {
			return fs.SkipDir
		}
		if !foreign && !entry.IsDir() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
