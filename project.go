package jengine

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/script/plaindata"
)

// project is what project.jengine says. Without that file it has only assets, or nothing.
type project struct {
	*projectfile.Project
	assets fs.FS
}

func readProject(files fs.FS) (*project, error) {
	if files == nil {
		return &project{Project: &projectfile.Project{}}, nil
	}
	files, err := projectfile.Root(files)
	if err != nil {
		return nil, err
	}
	content, err := projectfile.Read(files)
	if err != nil {
		return nil, err
	}
	assets, err := fs.Sub(files, "assets")
	return &project{content, assets}, err
}

// configure fills in what the options have left to the project.
func (p *project) configure(c pack.Config) pack.Config {
	c.Name = cmp.Or(c.Name, p.Name)
	c.Width = cmp.Or(c.Width, p.Engine.Width)
	c.Height = cmp.Or(c.Height, p.Engine.Height)
	c.Assets = p.assets
	c.Settings = p.Settings
	c.LocateSetting = p.locateSetting
	return c
}

func (p *project) hasAsset(name string) bool {
	if p.assets == nil {
		return false
	}
	_, err := fs.Stat(p.assets, name)
	return err == nil
}

func (p *project) defaultScene() string {
	if main := "scenes/main.scene"; p.hasAsset(main) {
		return main
	}
	return ""
}

// enabled applies settings.enabled_packages, which can switch off only four of the built-ins.
func (p *project) enabled(core []pack.Package) []pack.Package {
	return slices.DeleteFunc(slices.Clone(core), func(pkg pack.Package) bool { return pkg != nil && p.switchesOff(pkg.Meta().Name) })
}

func (p *project) switchesOff(name string) bool {
	allowed := p.Engine.EnabledPackages
	short := strings.TrimPrefix(name, "jengine-")
	return allowed != nil && slices.Contains([]string{"physics", "audio", "particles", "parallax"}, short) &&
		!slices.Contains(*allowed, name) && !slices.Contains(*allowed, short)
}

// usable leaves out those of jengine's opt-in packages that need a built-in which is switched off, unless the project lists
// them. The player gives them to every game, and a game with no physics must still start there.
func (p *project) usable(packages []pack.Package) []pack.Package {
	return slices.DeleteFunc(slices.Clone(packages), func(pkg pack.Package) bool {
		if pkg == nil {
			return false
		}
		meta := pkg.Meta()
		isListed := slices.ContainsFunc(p.Packages, func(listed projectfile.Listed) bool { return listed.Name == meta.Name })
		return catalog.IsOptIn(meta.Name) && !isListed && slices.ContainsFunc(meta.Dependencies, p.switchesOff)
	})
}

// checkLinked makes sure that each package the project lists was composed by main, or is in its assets.
func (p *project) checkLinked(linked []pack.Package) error {
	for i, listed := range p.Packages {
		if !slices.ContainsFunc(linked, isNamed(listed.Name)) && !p.hasAsset("packages/"+listed.Name) {
			return p.AtPackage(i, fmt.Errorf("the package %q is listed but not linked: %s", listed.Name, howToLink(listed)))
		}
	}
	return nil
}

// howToLink says what to do about a package that the project lists and main does not pass.
func howToLink(listed projectfile.Listed) string {
	folders := catalog.Folders()
	folder, ours := folders[listed.Name]
	switch {
	case listed.Name == replay.Name:
		return "it is added only to record or replay, so leave it out of the list"
	case ours:
		return fmt.Sprintf("add import %q and pass %s.New() to jengine.WithPackages", catalog.Module+"/"+folder, path.Base(folder))
	case strings.HasPrefix(listed.Name, "jengine-") && listed.Source == projectfile.Source{}:
		return "it is not one of jengine's own" + plaindata.Hint(listed.Name, slices.Collect(maps.Keys(folders)))
	}
	return "import it and pass it to jengine.WithPackages; for a script or asset package, run jengine package resolve"
}

// locateSetting adds the line to a package's complaint about a setting.
func (p *project) locateSetting(err error) error {
	if place := plaindata.PathOf(err); len(place) > 0 && place[0] == "settings" {
		return p.Locate(err)
	}
	return err
}
