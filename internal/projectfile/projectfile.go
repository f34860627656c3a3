// Package projectfile is the one reader of project.jengine, for the engine and for the tools.
package projectfile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	// Name is the project file's name.
	Name    = "project.jengine"
	version = 1
)

// CheckSize returns an error unless a screen of that size is allowed. Zero stands for the default.
func CheckSize(width, height int) error {
	const most = 8192
	for i, pixels := range []int{width, height} {
		if pixels < 0 || pixels > most {
			err := fmt.Errorf("it is %d, and the screen's width and height must be from 1 to %d", pixels, most)
			return plaindata.At([]string{"width", "height"}[i], err)
		}
	}
	return nil
}

// Project is what a project file says. The zero value is a project that has no such file.
type Project struct {
	Name     string
	Packages []Listed
	Settings map[string]any // all of them, as plain data
	Engine   Settings

	file *plaindata.JSONFile
}

// Settings are those that the engine and its tools read themselves. Packages claim the rest.
type Settings struct {
	StartScene      string
	Width, Height   int
	EnabledPackages *[]string
	WebScripts      []string
}

// SettingNames returns the keys of [Settings].
func SettingNames() (names []string) {
	for _, field := range plaindata.Fields(reflect.TypeFor[Settings]()) {
		names = append(names, field.Key)
	}
	return names
}

// Listed is one entry of the project's packages.
type Listed struct {
	Name   string
	Source Source
}

// Source says where a package comes from. A Go package needs none.
type Source struct{ Type, Path, URL, Tag, Rev string }

// Read reads the project file at the root of files. With none, it returns a project that says nothing.
func Read(files fs.FS) (*Project, error) {
	file, err := plaindata.ReadJSON(files, Name)
	if errors.Is(err, fs.ErrNotExist) {
		return &Project{}, nil
	} else if err != nil {
		return nil, err
	}
	if err := checkVersion(file.Data); err != nil { // first, since it explains any field that is unknown
		return nil, file.Locate(plaindata.At("version", err))
	}
	var content struct {
		Version  int
		Name     string
		Packages []Listed
		Settings map[string]any
	}
	if err := codec.Decode(file.Data, &content); err != nil {
		return nil, file.Locate(err)
	}
	p := &Project{Name: content.Name, Packages: content.Packages, Settings: content.Settings, file: file}
	if i := slices.IndexFunc(p.Packages, func(l Listed) bool { return l.Name == "" }); i >= 0 {
		return nil, p.AtPackage(i, errors.New("a package needs a name"))
	}
	own := maps.Clone(p.Settings)
	names := SettingNames()
	maps.DeleteFunc(own, func(key string, _ any) bool { return !slices.Contains(names, key) })
	if err := codec.Decode(own, &p.Engine); err != nil {
		return nil, p.Locate(plaindata.At("settings", err))
	}
	if err := CheckSize(p.Engine.Width, p.Engine.Height); err != nil {
		return nil, p.Locate(plaindata.At("settings", err))
	}
	return p, nil
}

func checkVersion(data any) error {
	fields, _ := data.(map[string]any)
	if fields["version"] == nil {
		return nil
	}
	var given int
	if err := codec.Decode(fields["version"], &given); err != nil {
		return err
	}
	if given != version {
		return fmt.Errorf("this is version %d, and this jengine reads version %d", given, version)
	}
	return nil
}

// Locate starts an error with the place of the value at path, if the project has a file.
func (p *Project) Locate(err error, path ...string) error {
	if p.file == nil {
		return err
	}
	return p.file.Locate(err, path...)
}

// AtPackage starts an error with the place of the i-th package.
func (p *Project) AtPackage(i int, err error) error {
	return p.Locate(err, "packages", strconv.Itoa(i))
}
