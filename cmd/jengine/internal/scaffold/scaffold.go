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

// Module describes the go.mod to write.
type Module struct {
	Path    string // empty for one under example.com
	Require string // the version of jengine, or empty to leave that to go mod tidy
}

// facts are what the templates can use.
type facts struct {
	Name, Module, Require, Engine string
	Lang, Program                 string // of a game
	Type, GoName, Namespace       string // of a package
}

var notInWord = regexp.MustCompile(`[^a-z0-9]+`)

// Game writes a game in the language go, lua or js. It is named after its folder.
func Game(dir, lang string, m Module) error {
	folders := []string{"module", "game", "game-" + lang}
	switch lang {
	case "go":
	case "lua", "js":
		folders = append(folders, "game-script")
	default:
		return fmt.Errorf("unknown language %q: use go, lua or js", lang)
	}
	whole, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	f := facts{Name: filepath.Base(whole), Lang: lang}
	slug := strings.Trim(notInWord.ReplaceAllString(strings.ToLower(f.Name), "-"), "-")
	if module.CheckImportPath(slug) != nil {
		slug = "game"
	}
	if err := f.setModule(m, slug); err != nil {
		return err
	}
	return render(folders, f).write(dir)
}

// Package writes a package of the type go, script or asset. It is named after its folder.
func Package(dir, kind string, m Module) error {
	whole, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	f := facts{Name: filepath.Base(whole), Type: kind, Engine: pack.Version}
	if err := resolve.CheckName(f.Name); err != nil {
		return err
	}
	switch kind {
	case "script":
		return render([]string{"package-files", "package-script"}, f).write(dir)
	case "asset":
		out := render([]string{"package-files", "package-asset"}, f)
		out.files["sprites/gem.png"] = gem()
		return out.write(dir)
	case "go":
	default:
		return fmt.Errorf("unknown type %q: use go, script or asset", kind)
	}
	for word := range strings.FieldsFuncSeq(strings.TrimPrefix(f.Name, "jengine-"), func(r rune) bool { return r == '-' || r == '_' }) {
		f.GoName += strings.ToLower(word)
		f.Namespace += strings.ToUpper(word[:1]) + word[1:]
	}
	if !token.IsIdentifier(f.GoName) || f.GoName == "main" || f.GoName == "init" {
		return fmt.Errorf("%q would be the Go package %q, which Go does not allow: choose another name", f.Name, f.GoName)
	}
	if err := f.setModule(m, f.Name); err != nil {
		return err
	}
	return render([]string{"module", "package-go"}, f).write(dir)
}

func (f *facts) setModule(m Module, name string) error {
	f.Module, f.Require = cmp.Or(m.Path, "example.com/"+name), m.Require
	unversioned, _, _ := module.SplitPathVersion(f.Module) // go build names example.com/game/v2 game
	f.Program = path.Base(unversioned)
	return module.CheckImportPath(f.Module)
}
