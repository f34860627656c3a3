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
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
)

//go:embed all:templates
var templates embed.FS

// fileSet is the content of the files to write, by their paths with slashes.
type fileSet map[string][]byte

// writeTemplates fills in the templates of some folders, and writes the files to dir.
func writeTemplates(dir string, data templateData, folders ...string) error {
	files, err := render(data, folders...)
	if err != nil {
		return err
	}
	return files.write(dir)
}

// render fills in the templates of some folders. Where two folders have a file of one name, the later wins.
// LANG in a template's name stands for the game's language.
func render(data templateData, folders ...string) (fileSet, error) {
	files := fileSet{}
	for _, folder := range folders {
		root := "templates/" + folder
		err := fs.WalkDir(templates, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			outputName := strings.TrimSuffix(strings.TrimPrefix(name, root+"/"), ".tmpl")
			outputName = strings.ReplaceAll(outputName, "LANG", data.Lang)
			files[outputName], err = renderFile(name, data)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// renderFile fills in one template, which may call json to quote a string.
func renderFile(name string, data templateData) ([]byte, error) {
	funcs := template.FuncMap{"json": func(text string) (string, error) {
		quoted, err := json.Marshal(text)
		return string(quoted), err
	}}
	tmpl, err := template.New(path.Base(name)).Funcs(funcs).ParseFS(templates, name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = tmpl.Execute(&text, data)
	return text.Bytes(), err
}

// writeModule is write for the files of a Go module. It adds a go.work if the module takes jengine from a checkout,
// and dir has none. A .gitignore that is there already gains the lines that it lacks.
func (files fileSet) writeModule(dir string, m Module) error {
	if _, err := os.Lstat(filepath.Join(dir, "go.work")); err != nil && m.Checkout != "" {
		files["go.work"], err = workspace(m.Checkout)
		if err != nil {
			return err
		}
	}
	ignorePath := filepath.Join(dir, ignoreFile)
	missing, err := linesToIgnore(ignorePath, files[ignoreFile])
	if errors.Is(err, fs.ErrNotExist) {
		return files.write(dir)
	}
	if err != nil {
		return err
	}
	delete(files, ignoreFile)
	if err := files.write(dir); err != nil {
		return err
	}
	return appendTo(ignorePath, missing)
}

// write adds the files to a folder, or none of them if any is there already.
func (files fileSet) write(dir string) error {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		target := filepath.Join(dir, name)
		_, err := os.Lstat(target)
		if err == nil {
			return fmt.Errorf("%s is there already, so nothing was written", target)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range names {
		target := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(target, files[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}
