package scaffold

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
)

//go:embed all:templates
var templates embed.FS

// output is the files to write, or why there are none.
type output struct {
	files map[string][]byte
	err   error
}

// render fills in the templates of some folders, which are laid over one another.
func render(folders []string, f facts) output {
	out := output{files: map[string][]byte{}}
	funcs := template.FuncMap{"json": func(text string) (string, error) {
		quoted, err := json.Marshal(text)
		return string(quoted), err
	}}
	for _, folder := range folders {
		folder = "templates/" + folder
		out.err = errors.Join(out.err, fs.WalkDir(templates, folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			t, err := template.New(entry.Name()).Funcs(funcs).ParseFS(templates, name)
			if err != nil {
				return err
			}
			var text bytes.Buffer
			err = t.Execute(&text, f)
			out.files[strings.TrimSuffix(name[len(folder)+1:], ".tmpl")] = text.Bytes()
			return err
		}))
	}
	return out
}

// write adds the files to a folder, or none of them if any is there already.
func (o output) write(dir string) error {
	if o.err != nil {
		return o.err
	}
	names := slices.Sorted(maps.Keys(o.files))
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s is there already, so nothing was written", filepath.Join(dir, name))
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, o.files[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}
