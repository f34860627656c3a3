package plaindata

import (
	"io/fs"
	"path"
	"strings"
)

// maxSearched bounds the search for a file that was probably meant.
const maxSearched = 5000

// missingFileError is the error for a file that is not there. It looks for the one that was meant only when its text is
// asked for, so trying several names costs nothing.
type missingFileError struct {
	fsys fs.FS
	name string
}

func (m missingFileError) Unwrap() error { return fs.ErrNotExist }

func (m missingFileError) Error() string {
	wanted := CleanPath(m.name)
	var sameName, sameKind []string
	searched := 0
	_ = fs.WalkDir(m.fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		searched++
		switch {
		case searched > maxSearched:
			return fs.SkipAll
		case err != nil || entry.IsDir():
		case strings.EqualFold(entry.Name(), path.Base(wanted)):
			sameName = append(sameName, name)
		case path.Ext(name) == path.Ext(wanted) && path.Dir(name) == path.Dir(wanted):
			sameKind = append(sameKind, name)
		}
		return nil
	})
	if len(sameName) > 0 {
		sameKind = sameName
	}
	return m.name + ": " + fs.ErrNotExist.Error() + Hint(wanted, sameKind)
}
