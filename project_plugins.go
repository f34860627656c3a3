package jengine

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"regexp"

	"github.com/pelletier/go-toml/v2"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// resolvedPlugins returns the script packages that the manifests of the project's listed packages name.
func (p *project) resolvedPlugins() ([]pack.Package, error) {
	var plugins []pack.Package
	for _, listed := range p.Packages {
		folder := "packages/" + listed.Name
		files, err := readPluginList(p.assets, folder+"/package.toml")
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			plugins = append(plugins, pack.ScriptPackage(path.Join(folder, plaindata.CleanPath(file))))
		}
	}
	return plugins, nil
}

// listsPlugins matches a key "plugins" whose list has a string. It is no parser of TOML, so it is only good for a warning.
var listsPlugins = regexp.MustCompile(`(?m)^\s*([^#\s].*[{,.]\s*)?["']?plugins["']?\s*=\s*\[\s*(#.*\n\s*)*["']`)

// warnOfPlugins names each listed package whose plugins are left out, in a game that has no script language.
func (p *project) warnOfPlugins(log *slog.Logger) {
	for _, listed := range p.Packages {
		name := "packages/" + listed.Name + "/package.toml"
		text, _ := plaindata.ReadFile(p.assets, name) // nothing else in it is needed to run
		if listsPlugins.Match(plaindata.Text(text)) {
			log.Warn(name + " lists plugins, which are left out: pass their language to jengine.WithScripts, such as lua.New() or js.New()")
		}
	}
}

// readPluginList reads scripts.plugins from a manifest, if there is one. jengine package resolve has checked the rest.
func readPluginList(assets fs.FS, name string) ([]string, error) {
	text, err := plaindata.ReadFile(assets, name)
	if assets == nil || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var manifest struct {
		Scripts struct {
			Plugins []string `toml:"plugins"`
		} `toml:"scripts"`
	}
	err = toml.Unmarshal(plaindata.Text(text), &manifest)
	if mistake, hasPlace := errors.AsType[*toml.DecodeError](err); hasPlace {
		line, column := mistake.Position()
		return nil, fmt.Errorf("%s:%d:%d: %w", name, line, column, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return manifest.Scripts.Plugins, nil
}
