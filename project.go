package jengine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/jsonfile"
	pack "github.com/jengine-go/jengine/package"
)

const (
	projectFile    = "project.jengine"
	projectVersion = 1
	modulePath     = "github.com/jengine-go/jengine"
)

// project is what project.jengine says. Without that file it has only assets, or nothing.
type project struct {
	Version  int
	Name     string
	Packages []struct {
		Name   string
		Source struct{ Type, Path, URL, Tag, Rev string }
	}
	Settings map[string]any

	settings settings
	file     *jsonfile.File
	assets   fs.FS
}

// settings are those that the engine reads itself. Packages claim the rest.
type settings struct {
	StartScene      string
	Width, Height   int
	EnabledPackages *[]string
	WebScripts      []string
}

func readProject(files fs.FS) (*project, error) {
	p := &project{Version: projectVersion}
	if files == nil {
		return p, nil
	}
	files, err := projectRoot(files)
	if err != nil {
		return nil, err
	}
	if p.assets, err = fs.Sub(files, "assets"); err != nil {
		return nil, err
	}
	if p.file, err = jsonfile.Read(files, projectFile); errors.Is(err, fs.ErrNotExist) {
		return p, nil
	} else if err != nil {
		return nil, err
	}
	if fields, ok := p.file.Data.(map[string]any); ok {
		if version, _ := fields["version"].(float64); version > projectVersion {
			return nil, p.file.Locate(fmt.Errorf("this is version %v, and jengine %s reads version %d", version, pack.Version, projectVersion), "version")
		}
	}
	if err := p.file.Decode(p); err != nil {
		return nil, err
	}
	own := maps.Clone(p.Settings)
	maps.DeleteFunc(own, func(key string, _ any) bool {
		return !slices.Contains([]string{"start_scene", "width", "height", "enabled_packages", "web_scripts"}, key)
	})
	if err := codec.Decode(own, &p.settings); err != nil {
		return nil, p.file.Locate(codec.At("settings", err))
	}
	return p, nil
}

// projectRoot steps down through folders that hold nothing but one other folder.
func projectRoot(files fs.FS) (fs.FS, error) {
	for {
		entries, err := fs.ReadDir(files, ".")
		if err != nil {
			return nil, fmt.Errorf("the project cannot be read: %w", err)
		}
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == projectFile || e.Name() == "assets" }) {
			return files, nil
		}
		if len(entries) != 1 || !entries[0].IsDir() {
			return nil, fmt.Errorf("the project has neither a %s nor an assets folder", projectFile)
		}
		if files, err = fs.Sub(files, entries[0].Name()); err != nil {
			return nil, err
		}
	}
}

func (p *project) configure(c pack.Config) pack.Config {
	c.Name, c.Assets, c.Settings = cmp.Or(c.Name, p.Name), p.assets, p.Settings
	c.Width, c.Height = cmp.Or(c.Width, p.settings.Width), cmp.Or(c.Height, p.settings.Height)
	return c
}

func (p *project) has(path string) bool {
	if p.assets == nil {
		return false
	}
	_, err := fs.Stat(p.assets, path)
	return err == nil
}

func (p *project) defaultScene() string {
	if main := "scenes/main.scene"; p.has(main) {
		return main
	}
	return ""
}

// enabled applies settings.enabled_packages, which can switch off only four of the built-ins.
func (p *project) enabled(core []pack.Package) []pack.Package {
	allowed := p.settings.EnabledPackages
	return slices.DeleteFunc(slices.Clone(core), func(pkg pack.Package) bool {
		if allowed == nil || pkg == nil {
			return false
		}
		name := pkg.Meta().Name
		short := strings.TrimPrefix(name, "jengine-")
		return slices.Contains([]string{"physics", "audio", "particles", "parallax"}, short) &&
			!slices.Contains(*allowed, name) && !slices.Contains(*allowed, short)
	})
}

// checkLinked makes sure that each package the project lists was composed by main, or is in its assets.
func (p *project) checkLinked(linked []pack.Package) error {
	for i, listed := range p.Packages {
		named := func(pkg pack.Package) bool { return pkg != nil && pkg.Meta().Name == listed.Name }
		if listed.Name != "" && (slices.ContainsFunc(linked, named) || p.has("packages/"+listed.Name)) {
			continue
		}
		advice := "import it and pass it to jengine.WithPackages; for a script or asset package, run jengine package resolve"
		if folder, ours := strings.CutPrefix(listed.Name, "jengine-"); ours {
			path := modulePath + "/package/" + folder
			if slices.Contains([]string{"net", "scaler", "realm"}, folder) {
				path = modulePath + "/" + folder
			}
			advice = fmt.Sprintf("add import %q and pass %s.New() to jengine.WithPackages", path, folder)
		}
		return p.file.Locate(fmt.Errorf("the package %q is listed but not linked: %s", listed.Name, advice), "packages", strconv.Itoa(i))
	}
	return nil
}

// locateSetting adds the line to a package's complaint about a setting.
func (p *project) locateSetting(err error) error {
	if place := codec.Place(err); p.file != nil && len(place) > 0 && place[0] == "settings" {
		return p.file.Locate(err)
	}
	return err
}
