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

// namespaceUse matches a script's call such as Net.send(, and captures the namespace. Lua may also call with { or ".
var namespaceUse = regexp.MustCompile(`\b([A-Z]\w*)\.\w+\s*[({"]`)

// program is a main package, with what its code and files name.
type program struct {
	dir                             string
	imports, components, namespaces map[string]bool
}

// readPrograms reads every main package that is not under a folder named internal.
func readPrograms(source fs.FS, folders []gosource.Folder) ([]program, error) {
	var programs []program
	for _, folder := range folders {
		isInternal := slices.Contains(strings.Split(folder.Dir, "/"), "internal")
		if folder.GoName != "main" || isInternal {
			continue
		}
		p := program{dir: folder.Dir, imports: map[string]bool{}, components: map[string]bool{}, namespaces: map[string]bool{}}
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

// isSkippedFolder reports whether a folder below a program's is no part of it: it is hidden, holds test data or
// other people's code, or is another program.
func isSkippedFolder(dir string, folders []gosource.Folder) bool {
	base := path.Base(dir)
	if base[0] == '.' || slices.Contains([]string{"testdata", "vendor", "node_modules"}, base) {
		return true
	}
	return slices.ContainsFunc(folders, func(f gosource.Folder) bool { return f.Dir == dir && f.GoName == "main" })
}

// readFiles notes the components and namespaces that are named in the program's folder and below.
func (p program) readFiles(source fs.FS, folders []gosource.Folder) error {
	return fs.WalkDir(source, p.dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != p.dir && isSkippedFolder(name, folders) {
			return fs.SkipDir
		}
		if entry.IsDir() || entry.Name()[0] == '.' {
			return nil
		}
		return p.readFile(source, name)
	})
}

// readFile notes the components that a scene or a prefab names, or the namespaces that a script calls.
func (p program) readFile(source fs.FS, name string) error {
	if strings.HasSuffix(name, ".d.ts") || strings.HasSuffix(name, ".d.lua") { // typings name everything
		return nil
	}
	switch path.Ext(name) {
	case ".scene", ".prefab":
		file, err := plaindata.ReadJSON(source, name)
		if err != nil {
			return err
		}
		p.noteComponents(file.Data)
	case ".lua", ".js", ".ts":
		text, err := plaindata.ReadFile(source, name)
		if err != nil {
			return err
		}
		for _, match := range namespaceUse.FindAllSubmatch(plaindata.Text(text), -1) {
			p.namespaces[string(match[1])] = true
		}
	}
	return nil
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
