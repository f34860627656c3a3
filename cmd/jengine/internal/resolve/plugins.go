package resolve

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Contents is what a package.toml says a game must install.
type Contents struct {
	Name         string
	Dependencies []string
	Plugins      []string // the paths, in its folder, of the scripts that are packages
}

// ReadContents reads the package.toml in a folder.
func ReadContents(folder fs.FS) (Contents, error) {
	text, err := readRegularFile(folder, manifestFile)
	if err != nil {
		return Contents{}, err
	}
	m, err := parseManifest(text)
	if err != nil {
		return Contents{}, err
	}
	return Contents{Name: m.Package.Name, Dependencies: m.Package.Dependencies, Plugins: m.Scripts.Plugins}, nil
}

// checkPluginPath checks one entry of scripts.plugins, as it is written.
func checkPluginPath(file string) error {
	slashed := strings.ReplaceAll(file, `\`, "/")
	switch {
	case leadsOut(slashed):
		return fmt.Errorf("%q leads out of the package", file)
	case strings.ContainsAny(file, "*{"):
		return fmt.Errorf("%q is a pattern: name each file, in the order to install them", file)
	case !IsScript(slashed):
		return fmt.Errorf("%q is not a Lua, JavaScript or TypeScript file: give its name with its ending, such as .lua, .js or .ts", file)
	}
	return nil
}

// IsScript reports whether a file's name ends as a script's does. A .cjs file is none: it can only be required.
func IsScript(file string) bool {
	return slices.Contains([]string{".lua", ".js", ".mjs", ".ts", ".mts"}, strings.ToLower(path.Ext(file)))
}

// checkPluginsExist returns an error unless each of the manifest's plugins is among the files that will be copied.
func (m *manifest) checkPluginsExist(source fs.FS, copied []string) error {
	for _, file := range m.Scripts.Plugins {
		if slices.Contains(copied, file) {
			continue
		}
		neighbours := filesIn(source, path.Dir(file))
		if slices.Contains(neighbours, file) {
			return fmt.Errorf("%s: scripts.plugins: %q is never copied, since it is hidden or in a game's folder", manifestFile, file)
		}
		return fmt.Errorf("%s: scripts.plugins: there is no file %q%s", manifestFile, file, plaindata.Hint(file, neighbours))
	}
	return nil
}

// filesIn returns the paths of the files in one folder. One that cannot be read has none.
func filesIn(source fs.FS, dir string) (files []string) {
	entries, _ := fs.ReadDir(source, dir)
	for _, entry := range entries {
		if !entry.IsDir() {
			files = append(files, path.Join(dir, entry.Name()))
		}
	}
	return files
}
