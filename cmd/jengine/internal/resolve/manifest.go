package resolve

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

const (
	manifestFile    = "package.toml"
	manifestFormat  = 1
	maxManifestSize = 64 << 10 // which also bounds its nesting
	maxChoices      = 1000     // that one pattern's braces can make; a match may try them all
	goPackage       = "full"
)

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
		EntryPoint   string   `toml:"entry_point"` // means nothing in Go, where main names the constructor
	} `toml:"package"`
	Scripts struct {
		Files []string `toml:"files"`
	} `toml:"scripts"`
	Assets struct {
		Files          []string `toml:"files"`
		IncludePrefabs *bool    `toml:"include_prefabs"`
	} `toml:"assets"`

	globs []string
}

var nameForm = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// CheckName returns an error unless a package's name is safe as a folder's on every system.
func CheckName(name string) error {
	if !nameForm.MatchString(name) {
		return fmt.Errorf("%q is not a package name: use up to 64 letters, digits, - and _, starting with a letter or digit", name)
	}
	return module.CheckFilePath(name)
}

func parseManifest(data []byte) (*manifest, error) {
	if len(data) > maxManifestSize {
		return nil, fmt.Errorf("%s: the file is over the limit of %d KiB", manifestFile, maxManifestSize>>10)
	}
	data = plaindata.Text(data)
	head := struct{ Format int }{manifestFormat}
	if toml.Unmarshal(data, &head) == nil && head.Format != manifestFormat { // first, since it explains any other complaint
		return nil, fmt.Errorf("%s: this is format %d, and jengine %s reads format %d", manifestFile, head.Format, pack.Version, manifestFormat)
	}
	m := &manifest{}
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(m); err != nil {
		return nil, placed(err)
	}
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", manifestFile, err)
	}
	return m, nil
}

// wrongType is the decoder's complaint that names Go's types and fields.
var wrongType = regexp.MustCompile(`cannot decode TOML (.+?) into .*?\*?(\S+)$`)

// placed starts a TOML error with its line and column.
func placed(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok && len(unknown.Errors) > 0 {
		line, column := unknown.Errors[0].Position()
		key := strings.Join(unknown.Errors[0].Key(), ".")
		return fmt.Errorf("%s:%d:%d: unknown key %q%s", manifestFile, line, column, key, plaindata.Hint(key, strings.Fields(
			`format package scripts assets scripts.files assets.files assets.include_prefabs package.name package.version
			package.description package.author package.license package.package_type package.engine_version package.dependencies`)))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := bad.Position()
		if types := wrongType.FindStringSubmatch(bad.Error()); types != nil {
			wanted := map[string]string{"int": "a number", "string": "a string", "bool": "true or false", "[]string": "a list of strings"}
			return fmt.Errorf("%s:%d:%d: want %s, got a TOML %s", manifestFile, line, column, cmp.Or(wanted[types[2]], "a table"), types[1])
		}
		return fmt.Errorf("%s:%d:%d: %w", manifestFile, line, column, err)
	}
	return fmt.Errorf("%s: %w", manifestFile, err)
}

func (m *manifest) check() error {
	p, types := m.Package, []string{"script", "asset", goPackage}
	canonical := func(version string) string { return "v" + strings.TrimPrefix(version, "v") }
	if p.Name == "" {
		return errors.New("it needs a [package] table with a name and a version")
	}
	if err := CheckName(p.Name); err != nil {
		return fmt.Errorf("package.name: %w", err)
	}
	switch {
	case !semver.IsValid(canonical(p.Version)):
		return fmt.Errorf(`package.version: %q is not a version like "0.1.0"`, p.Version)
	case p.Type != "" && !slices.Contains(types, p.Type):
		return fmt.Errorf("package.package_type: unknown type %q%s", p.Type, plaindata.Hint(p.Type, types))
	case p.Engine != "" && !semver.IsValid(canonical(p.Engine)):
		return fmt.Errorf("package.engine_version: %q is not a version like %q", p.Engine, pack.Version)
	case semver.Compare(canonical(p.Engine), canonical(pack.Version)) > 0:
		return fmt.Errorf("package.engine_version: it needs engine %s, and this is %s", p.Engine, pack.Version)
	}
	for _, given := range slices.Concat(m.Scripts.Files, m.Assets.Files) {
		glob := strings.ReplaceAll(given, `\`, "/")
		if path.IsAbs(glob) || strings.Contains(glob, ":") || slices.Contains(strings.Split(glob, "/"), "..") {
			return fmt.Errorf("the pattern %q leads out of the package", given)
		}
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("the pattern %q has a bracket or brace that is not closed", given)
		}
		if tooManyChoices(glob) {
			return fmt.Errorf("the braces of the pattern %q make more than %d choices", given, maxChoices)
		}
		m.globs = append(m.globs, path.Clean(glob))
	}
	return nil
}

var classForm = regexp.MustCompile(`\[[^\]]*\]`)

// tooManyChoices multiplies the sizes of a pattern's groups in braces.
func tooManyChoices(glob string) bool {
	choices, open := 1, []int{1} // the size so far of each group, after one for what is outside them all
	for _, c := range classForm.ReplaceAllString(glob, "?") {
		switch last := len(open) - 1; {
		case c == '{':
			open = append(open, 1)
		case c == ',':
			open[last]++
		case c == '}' && last > 0:
			if choices, open = choices*open[last], open[:last]; choices > maxChoices {
				return true
			}
		}
	}
	return false
}

// wants reports whether a file is part of the package, and marks the patterns that name it.
func (m *manifest) wants(file string, used map[string]bool) bool {
	wanted := false
	for _, glob := range m.globs {
		if doublestar.MatchUnvalidated(glob, file) {
			wanted, used[glob] = true, true
		}
	}
	if prefabs := m.Assets.IncludePrefabs; prefabs != nil && path.Ext(file) == ".prefab" {
		return *prefabs && (wanted || strings.HasPrefix(file, "prefabs/"))
	}
	return wanted
}
