package reference

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/gosource"
	"github.com/jengine-go/jengine/script/plaindata"
)

var namespaceUse = regexp.MustCompile(`\b([A-Z]\w*)\.\w+\s*[({"]`)

// program is a main package, with what its code and files name.
type program struct {
	dir                             string
	imports, components, namespaces map[string]bool
}

func readPrograms(source fs.FS, folders []gosource.Folder) ([]program, error) {
	var programs []program
	for _, folder := range folders {
		if parts := strings.Split(folder.Dir, "/"); folder.GoName != "main" || slices.Contains(parts, "internal") {
			continue
		}
		p := program{folder.Dir, map[string]bool{}, map[string]bool{}, map[string]bool{}}
		for _, imported := range folder.Imports {
			p.imports[imported] = true
		}
		if err := p.readFiles(source, folders); err != nil {
			return nil, err
		}
		programs = append(programs, p)
	}
	return programs, nil
}

// isElsewhere reports whether a folder below a program's holds what is not that program's own.
func isElsewhere(dir string, folders []gosource.Folder) bool {
	base := path.Base(dir)
	return base[0] == '.' || slices.Contains([]string{"testdata", "vendor", "node_modules"}, base) ||
		slices.ContainsFunc(folders, func(f gosource.Folder) bool { return f.Dir == dir && f.GoName == "main" })
}

func (p program) readFiles(source fs.FS, folders []gosource.Folder) error {
	return fs.WalkDir(source, p.dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != p.dir && isElsewhere(name, folders) {
			return fs.SkipDir
		}
		switch ext := path.Ext(name); {
		case entry.IsDir() || entry.Name()[0] == '.':
		case strings.HasSuffix(name, ".d.ts") || strings.HasSuffix(name, ".d.lua"): // typings name everything
		case ext == ".scene" || ext == ".prefab":
			file, err := plaindata.ReadJSON(source, name)
			if err != nil {
				return err
			}
			p.noteComponents(file.Data)
		case ext == ".lua" || ext == ".js" || ext == ".ts":
			text, err := plaindata.ReadFile(source, name)
			if err != nil {
				return err
			}
			for _, use := range namespaceUse.FindAllSubmatch(plaindata.Text(text), -1) {
				p.namespaces[string(use[1])] = true
			}
		}
		return nil
	})
}

// noteComponents notes the keys in a scene or an entity, and in all below it.
func (p program) noteComponents(data any) {
	entity, _ := data.(map[string]any)
	components, _ := entity["components"].(map[string]any)
	for key := range components {
		p.components[key] = true
	}
	for _, key := range []string{"entities", "children"} {
		below, _ := entity[key].([]any)
		for _, child := range below {
			p.noteComponents(child)
		}
	}
}
