package lua

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// The templates that package.path starts with. Either stands for all of moduleFiles.
const fileTemplate, folderTemplate = "?.lua", "?/init.lua"

// packages is Lua's package library. All of its state is in tables, so that snapshots hold it.
type packages struct {
	library *glua.LTable
	loaded  *glua.LTable // package.loaded, which require goes on using if a script replaces the field
	files   *glua.LTable // the file of each name in loaded that require found one for

	standard     map[string]glua.LValue // the VM's own libraries, by the names that require takes
	fileSearcher *glua.LFunction        // the one of package.loaders that finds files
}

// openPackage makes the package library, once the others are among the globals.
func (v *vm) openPackage(globals *glua.LTable) {
	l := v.root
	p := &v.packages
	p.library = v.newLibrary(functions{"seeall": v.packageSeeAll})
	globals.RawSetString("package", p.library)
	p.loaded, p.files = l.NewTable(), l.NewTable()
	p.standard = map[string]glua.LValue{}
	for _, name := range []string{"_G", "coroutine", "debug", "io", "json", "math", "os", "package", "string", "table"} {
		p.standard[name] = globals.RawGetString(name)
		p.loaded.RawSetString(name, p.standard[name])
	}
	p.fileSearcher = l.NewFunction(v.searchFiles)
	loaders := l.NewTable()
	loaders.Append(l.NewFunction(v.searchPreload))
	loaders.Append(p.fileSearcher)

	p.library.RawSetString("config", glua.LString("/\n;\n?\n!\n-"))
	p.library.RawSetString("cpath", glua.LString(""))
	p.library.RawSetString("loaded", p.loaded)
	p.library.RawSetString("loaders", loaders)
	p.library.RawSetString("path", glua.LString(fileTemplate+";"+folderTemplate))
	p.library.RawSetString("preload", l.NewTable())
}

// remember notes that a name led to a file, whose module has that value.
func (p *packages) remember(name, file string, value glua.LValue) {
	p.files.RawSetString(name, glua.LString(file))
	p.loaded.RawSetString(name, value)
}

func (p *packages) forget(name string) {
	p.files.RawSetString(name, glua.LNil)
	p.loaded.RawSetString(name, glua.LNil)
}

// fileOf returns the file that a name led to, or "".
func (p *packages) fileOf(name string) string { return glua.LVAsString(p.files.RawGetString(name)) }

// checkField returns a field of the library that must be a table.
func (p *packages) checkField(l *glua.LState, name string) *glua.LTable {
	table, ok := p.library.RawGetString(name).(*glua.LTable)
	if !ok {
		l.RaiseError("'package.%s' must be a table", name)
	}
	return table
}

// searchPreload is the first of package.loaders.
func (v *vm) searchPreload(l *glua.LState) int {
	return push(l, l.GetField(v.packages.checkField(l, "preload"), checkString(l, 1)))
}

// searchFiles is the second of package.loaders, for a script that calls it. It gives a file's top level, or why there is none.
func (v *vm) searchFiles(l *glua.LState) int {
	file, err := v.findOnPath(l, checkString(l, 1))
	if err != nil {
		return push(l, glua.LString("\n\t"+err.Error()))
	}
	return push(l, v.compileModule(l, file))
}

// findOnPath returns the file that package.path gives for a name.
func (v *vm) findOnPath(l *glua.LState, name string) (string, error) {
	path, ok := v.packages.library.RawGetString("path").(glua.LString)
	if !ok {
		l.RaiseError("'package.path' must be a string")
	}
	var rootErr error
	var tried []string
	for template := range strings.SplitSeq(string(path), ";") {
		v.countWork(l, 1)
		template = strings.TrimPrefix(template, "./") // as in Lua, it is not the folder of the file that asks
		isDefault := template == fileTemplate || template == folderTemplate
		if template == "" || isDefault && rootErr != nil {
			continue
		}
		wanted := name
		if !isDefault {
			wanted = v.fillTemplate(l, template, strings.ReplaceAll(name, ".", "/"))
		}
		file, err := v.resolve(l, wanted)
		switch {
		case err == nil:
			return file, nil
		case isDefault:
			rootErr = err
		default:
			tried = append(tried, wanted)
		}
	}
	return "", notOnPath(name, rootErr, tried)
}

// fillTemplate puts a name in place of each question mark.
func (v *vm) fillTemplate(l *glua.LState, template, name string) string {
	var out strings.Builder
	for i, part := range strings.Split(template, "?") {
		if i > 0 {
			v.writeLimited(l, &out, name)
		}
		v.writeLimited(l, &out, part)
	}
	return out.String()
}

// notOnPath returns the error for a name that was not found from the root, which rootErr says if it was looked for there, nor
// at the other files tried.
func notOnPath(name string, rootErr error, tried []string) error {
	switch {
	case rootErr == nil:
		return fmt.Errorf("require %q: %w: package.path leads to [%s]", name, fs.ErrNotExist, strings.Join(tried, ", "))
	case len(tried) > 0 && errors.Is(rootErr, fs.ErrNotExist):
		return fmt.Errorf("%w, %s", rootErr, strings.Join(tried, ", "))
	}
	return rootErr
}
