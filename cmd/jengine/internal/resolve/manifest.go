package resolve

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

const (
	manifestFile     = "package.toml"
	manifestFormat   = 1
	maxManifestBytes = 64 << 10 // which also bounds its nesting
	// goPackageType is the package_type of a Go package.
	goPackageType = "full"
)

// manifest is a package.toml.
type manifest struct {
	Format  int `toml:"format"`
	Package struct {
		Name         string   `toml:"name"`
		Version      string   `toml:"version"`
		Description  string   `toml:"description"`
		Author       string   `toml:"author"`
		License      string   `toml:"license"`
		Type         string   `toml:"package_type"`
		Engine       string   `toml:"engine_version"`
		Dependencies []string `toml:"dependencies"`
		EntryPoint   string   `toml:"entry_point"` // accepted and ignored: a Go game calls the constructor itself
	} `toml:"package"`
	Scripts struct {
		Files   []string `toml:"files"`
		Plugins []string `toml:"plugins"`
	} `toml:"scripts"`
	Assets struct {
		Files          []string `toml:"files"`
		IncludePrefabs *bool    `toml:"include_prefabs"`
	} `toml:"assets"`

	globs []string // the patterns of Scripts and Assets, checked and cleaned
}

var packageName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// CheckName returns an error unless a package's name is safe as a folder's on every system.
func CheckName(name string) error {
	if !packageName.MatchString(name) {
		return fmt.Errorf("%q is not a package name: use up to 64 letters, digits, - and _, starting with a letter or digit", name)
	}
	return module.CheckFilePath(name)
}

// parseManifest decodes and checks a package.toml. Its errors start with that name.
func parseManifest(data []byte) (*manifest, error) {
	if len(data) > maxManifestBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d KiB", manifestFile, maxManifestBytes>>10)
	}
	data = plaindata.Text(data)
	if err := checkFormat(data); err != nil { // first, since another format would explain any other error
		return nil, err
	}
	m := &manifest{}
	decoder := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields()
	if err := decoder.Decode(m); err != nil {
		return nil, locateTOMLError(err)
	}
	if err := m.checkPackage(); err != nil {
		return nil, fmt.Errorf("%s: %w", manifestFile, err)
	}
	for _, pattern := range slices.Concat(m.Scripts.Files, m.Assets.Files) {
		glob, err := parseGlob(pattern)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", manifestFile, err)
		}
		m.globs = append(m.globs, glob)
	}
	for i, file := range m.Scripts.Plugins {
		if err := checkPluginPath(file); err != nil {
			return nil, fmt.Errorf("%s: scripts.plugins: %w", manifestFile, err)
		}
		m.Scripts.Plugins[i] = plaindata.CleanPath(file)
	}
	return m, nil
}

// checkFormat returns an error if a manifest states a format other than ours. One that cannot be decoded passes,
// and is left for the full decoding to explain.
func checkFormat(data []byte) error {
	head := struct{ Format int }{Format: manifestFormat}
	err := toml.Unmarshal(data, &head)
	if err == nil && head.Format != manifestFormat {
		return fmt.Errorf("%s: this is format %d, and jengine %s reads format %d", manifestFile, head.Format, pack.Version, manifestFormat)
	}
	return nil
}

// knownKeys lists the keys that are suggested for a misspelt one.
const knownKeys = `format package scripts assets scripts.files scripts.plugins assets.files assets.include_prefabs package.name
	package.version package.description package.author package.license package.package_type package.engine_version package.dependencies`

// wrongTypeError matches the decoder's error for a value of the wrong type, which names Go's types and fields and so
// needs rewording. It captures the TOML type and the Go type.
var wrongTypeError = regexp.MustCompile(`cannot decode TOML (.+?) into .*?\*?(\S+)$`)

// locateTOMLError starts one of the decoder's errors with its file, line and column, and puts it in the user's terms.
func locateTOMLError(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok && len(unknown.Errors) > 0 {
		line, column := unknown.Errors[0].Position()
		key := strings.Join(unknown.Errors[0].Key(), ".")
		return fmt.Errorf("%s:%d:%d: unknown key %q%s", manifestFile, line, column, key, plaindata.Hint(key, strings.Fields(knownKeys)))
	}
	decodeErr, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w", manifestFile, err)
	}
	line, column := decodeErr.Position()
	match := wrongTypeError.FindStringSubmatch(decodeErr.Error())
	if match == nil {
		return fmt.Errorf("%s:%d:%d: %w", manifestFile, line, column, err)
	}
	tomlType, goType := match[1], match[2]
	wanted := map[string]string{"int": "a number", "string": "a string", "bool": "true or false", "[]string": "a list of strings"}
	return fmt.Errorf("%s:%d:%d: want %s, got a TOML %s", manifestFile, line, column, cmp.Or(wanted[goType], "a table"), tomlType)
}

// withV puts a version in the form that the package semver takes, which starts with a v.
func withV(version string) string { return "v" + strings.TrimPrefix(version, "v") }

// checkPackage checks the [package] table.
func (m *manifest) checkPackage() error {
	p := m.Package
	if p.Name == "" {
		return errors.New("it needs a [package] table with a name and a version")
	}
	if err := CheckName(p.Name); err != nil {
		return fmt.Errorf("package.name: %w", err)
	}
	types := []string{"script", "asset", goPackageType}
	switch {
	case !semver.IsValid(withV(p.Version)):
		return fmt.Errorf(`package.version: %q is not a version like "0.1.0"`, p.Version)
	case p.Type != "" && !slices.Contains(types, p.Type):
		return fmt.Errorf("package.package_type: unknown type %q%s", p.Type, plaindata.Hint(p.Type, types))
	case p.Engine != "" && !semver.IsValid(withV(p.Engine)):
		return fmt.Errorf("package.engine_version: %q is not a version like %q", p.Engine, pack.Version)
	case semver.Compare(withV(p.Engine), withV(pack.Version)) > 0:
		return fmt.Errorf("package.engine_version: it needs engine %s, and this is %s", p.Engine, pack.Version)
	}
	return nil
}
