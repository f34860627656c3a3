package jengine

import (
	"errors"
	"fmt"
	"io/fs"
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

// listsPlugins matches the key scripts.plugins of a manifest, in any of TOML's forms, unless its list is plainly empty.
var listsPlugins = regexp.MustCompile(`(?m)^[^#\n]*\bplugins["']?\s*=\s*\[\s*[^\s\]]`)

// refusePlugins is resolvedPlugins for a game that has no script language, and so could run none.
func (p *project) refusePlugins() ([]pack.Package, error) {
	for _, listed := range p.Packages {
		name := "packages/" + listed.Name + "/package.toml"
		text, _ := plaindata.ReadFile(p.assets, name) // nothing else in it is needed to run
		if listsPlugins.Match(plaindata.Text(text)) {
			return nil, fmt.Errorf("%s lists plugins, which need a language: pass one to jengine.WithScripts, such as lua.New() or js.New()", name)
		}
	}
	return nil, nil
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
