// Package scaffold writes the first files of a game or a package.
package scaffold

import (
	"cmp"
	"fmt"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/cmd/jengine/internal/resolve"
	pack "github.com/jengine-go/jengine/package"
	"golang.org/x/mod/module"
)

// Module describes the Go module to write. With neither Require nor Checkout, adding jengine to it is left to the user.
type Module struct {
	Path     string // empty for one under example.com
	Require  string // the version of jengine for go.mod, or empty
	Checkout string // the absolute path of a checkout of jengine for go.work, or empty
}

// templateData is what the templates can use.
type templateData struct {
	Name    string // of the game or the package, which is its folder's
	Module  string // the Go module's path
	Require string // the version of jengine for go.mod, or empty
	Engine  string // the version of jengine for package.toml

	// For a game:
	Lang    string
	Program string // the name that go build gives it

	// For a package:
	Type      string
	GoName    string
	Namespace string // in scripts
	Plugin    string // the name that a script package gives itself
	Component string // the key of its component
}

var notLetterOrDigit = regexp.MustCompile(`[^a-z0-9]+`)

// Game writes a game in the language go, lua, js or ts. It is named after its folder.
func Game(dir, lang string, m Module) error {
	folders := []string{"module", "game", "game-" + lang}
	switch lang {
	case "go":
	case "lua", "js":
		folders = append(folders, "game-script")
	case "ts":
		folders = append(folders, "game-script", "game-js")
	default:
		return fmt.Errorf("unknown language %q: use go, lua, js or ts", lang)
	}
	absoluteDir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	data := templateData{Name: filepath.Base(absoluteDir), Lang: lang}
	if err := data.setModule(m, moduleNameFor(data.Name)); err != nil {
		return err
	}
	files, err := render(data, folders...)
	if err != nil {
		return err
	}
	return files.writeModule(dir, m)
}

// moduleNameFor turns a game's name into one that a module's path can end in: "My Game" becomes "my-game".
func moduleNameFor(gameName string) string {
	hyphenated := notLetterOrDigit.ReplaceAllString(strings.ToLower(gameName), "-")
	name := strings.Trim(hyphenated, "-")
	if module.CheckImportPath(name) != nil {
		return "game"
	}
	return name
}

// Package writes a package of the type go, script or asset. It is named after its folder.
func Package(dir, kind string, m Module) error {
	absoluteDir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	data := templateData{Name: filepath.Base(absoluteDir), Type: kind, Engine: pack.Version}
	if err := resolve.CheckName(data.Name); err != nil {
		return err
	}
	switch kind {
	case "go":
		return writeGoPackage(dir, data, m)
	case "script":
		return writeScriptPackage(dir, data)
	case "asset":
		return writeAssetPackage(dir, data)
	}
	return fmt.Errorf("unknown type %q: use go, script or asset", kind)
}

// writeGoPackage derives the package's other names: jengine-cool-fx is the Go package coolfx, and CoolFx in scripts.
func writeGoPackage(dir string, data templateData, m Module) error {
	for _, word := range wordsOf(data.Name) {
		data.GoName += strings.ToLower(word)
		data.Namespace += strings.ToUpper(word[:1]) + word[1:]
	}
	if !token.IsIdentifier(data.GoName) || data.GoName == "main" || data.GoName == "init" {
		return fmt.Errorf("%q would be the Go package %q, which Go does not allow: choose another name", data.Name, data.GoName)
	}
	if err := data.setModule(m, data.Name); err != nil {
		return err
	}
	files, err := render(data, "module", "package-go")
	if err != nil {
		return err
	}
	return files.writeModule(dir, m)
}

// wordsOf returns the words of a package's name: cool and fx for jengine-cool-fx.
func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.TrimPrefix(name, "jengine-"), func(r rune) bool { return r == '-' || r == '_' })
}

// writeScriptPackage derives the package's other names: cool-fx is CoolFx in scripts, and has the component cool_fx_spin.
func writeScriptPackage(dir string, data templateData) error {
	data.Plugin = data.Name
	if !token.IsIdentifier(strings.Join(wordsOf(data.Name), "") + "_") { // as for 3d, since no namespace starts with a digit
		data.Plugin = "package-" + data.Name
	}
	words := wordsOf(data.Plugin)
	for _, word := range words {
		data.Namespace += strings.ToUpper(word[:1]) + word[1:]
	}
	data.Component = strings.ToLower(strings.Join(append(words, "spin"), "_"))
	return writeTemplates(dir, data, "package-files", "package-script")
}

func writeAssetPackage(dir string, data templateData) error {
	files, err := render(data, "package-files", "package-asset")
	if err != nil {
		return err
	}
	files["sprites/gem.png"] = gemPNG()
	return files.write(dir)
}

// setModule fills in what go.mod needs, and checks the module's path. That is example.com/ and name, unless m gives one.
func (data *templateData) setModule(m Module, name string) error {
	data.Module = cmp.Or(m.Path, "example.com/"+name)
	data.Require = m.Require
	unversioned, _, _ := module.SplitPathVersion(data.Module) // go build calls the program of example.com/game/v2 "game"
	data.Program = path.Base(unversioned)
	return module.CheckImportPath(data.Module)
}
