package pool

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/jengine-go/jengine/script/plaindata"
)

// sources is a copy of the scripts. With it, a VM that is opened later runs the same code as the others, whatever has been
// saved since.
type sources struct {
	files fstest.MapFS // the standard library's one file system in memory; it does not link package testing
	names []string     // of those to load, in order
}

func copySources(files fs.FS, names, extensions []string) (sources, error) {
	switch {
	case files == nil && len(names) == 0:
		return sources{files: fstest.MapFS{}}, nil
	case files == nil:
		return sources{}, errors.New("a pool needs the files that its sources are in")
	case len(names) == 0:
		return sources{}, errors.New(`no file is named for the pool to load: name one, such as "rules.lua", ` +
			"or pass nil for the files if it only evaluates expressions")
	}
	if _, err := fs.Stat(files, "."); err != nil { // or a wrong folder would be reported as a missing script
		return sources{}, fmt.Errorf("the folder that should hold %s cannot be opened: %w", names[0], err)
	}
	if slices.Contains(extensions, ".js") { // JavaScript can require these too, and finds a package's files by its package.json
		extensions = slices.Concat(extensions, []string{".cjs", ".json"})
	}
	copied := sources{files: fstest.MapFS{}}
	for _, name := range names {
		if err := copied.add(files, name); err != nil {
			return sources{}, err
		}
		copied.names = append(copied.names, plaindata.CleanPath(name))
	}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("listing the scripts: %w", err)
		}
		leftOut := name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
		switch {
		case leftOut && entry.IsDir():
			return fs.SkipDir
		case leftOut || entry.IsDir() || copied.files[name] != nil || !slices.Contains(extensions, path.Ext(name)):
			return nil
		}
		return copied.add(files, name)
	})
	return copied, err
}

func (s sources) add(files fs.FS, name string) error {
	text, err := plaindata.ReadFile(files, name)
	if err != nil {
		return err
	}
	s.files[plaindata.CleanPath(name)] = &fstest.MapFile{Data: text}
	return nil
}
