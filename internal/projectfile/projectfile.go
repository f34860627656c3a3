// Package projectfile reads the parts of project.jengine that matter before a game is built.
package projectfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/jsonfile"
)

const (
	// Name is the project file's name.
	Name    = "project.jengine"
	version = 1
)

// Project is a project folder on disk.
type Project struct {
	Dir        string
	Name       string
	Packages   []Listed
	WebScripts []string
	File       *jsonfile.File // to give errors their place
}

// Listed is one entry of the project's packages.
type Listed struct {
	Name   string
	Source Source
}

// Source says where a package comes from. A Go package has none.
type Source struct{ Type, Path, URL, Tag, Rev string }

// Find reads the project in dir, or in the one folder just below dir that has one, which is where a game
// that embeds its files often keeps it. With no project the error is fs.ErrNotExist.
func Find(dir string) (*Project, error) {
	files := os.DirFS(dir)
	if _, err := fs.Stat(files, Name); !errors.Is(err, fs.ErrNotExist) {
		return read(dir)
	}
	below, _ := fs.Glob(files, "*/"+Name) // the pattern is sound
	switch len(below) {
	case 0:
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, Name), fs.ErrNotExist)
	case 1:
		return read(filepath.Join(dir, filepath.Dir(below[0])))
	}
	return nil, fmt.Errorf("%s holds several projects, %q: name one", dir, below)
}

func read(dir string) (*Project, error) {
	file, err := jsonfile.Read(os.DirFS(dir), Name)
	if err != nil {
		return nil, err
	}
	top, _ := file.Data.(map[string]any)
	if given, _ := top["version"].(float64); given > version {
		return nil, file.Locate(fmt.Errorf("this is version %v, and this tool reads version %d", given, version), "version")
	}
	var content struct {
		Version  int
		Name     string
		Packages []Listed
		Settings map[string]any
	}
	if err := file.Decode(&content); err != nil {
		return nil, err
	}
	p := &Project{Dir: dir, Name: content.Name, Packages: content.Packages, File: file}
	if scripts := content.Settings["web_scripts"]; scripts != nil {
		if err := codec.Decode(scripts, &p.WebScripts); err != nil {
			return nil, file.Locate(codec.At("settings", codec.At("web_scripts", err)))
		}
	}
	return p, nil
}
