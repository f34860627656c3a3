package resolve

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/jengine-go/jengine/internal/codec"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	recordFile    = ".resolved.json"
	recordVersion = 1
)

// record says what was put in a package's folder, so that a later run can tell the user's changes from its own.
type record struct {
	Version int               `json:"version"`
	Commit  string            `json:"commit,omitempty"`
	Files   map[string]string `json:"files"`
}

// digest ignores line endings in text, which git may change when the project is checked out.
func digest(data []byte) string {
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

func (b *bundle) record() record {
	r := record{recordVersion, b.commit, map[string]string{}}
	for name, data := range b.files {
		r.Files[name] = digest(data)
	}
	return r
}

func (r record) text() []byte {
	text, _ := json.MarshalIndent(r, "", "  ") // it holds only strings and a number
	return append(text, '\n')
}

func (r record) equal(other record) bool {
	return r.Commit == other.Commit && maps.Equal(r.Files, other.Files)
}

// readRecord returns an empty record for a folder that has none.
func readRecord(folder fs.FS) (r record, err error) {
	file, err := plaindata.ReadJSON(folder, recordFile)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	} else if err != nil {
		return r, err
	}
	fields, _ := file.Data.(map[string]any)
	if given, _ := fields["version"].(float64); given > recordVersion { // first, since it explains any field that is unknown
		return r, fmt.Errorf("%s: this is version %v, and jengine %s reads version %d", recordFile, given, pack.Version, recordVersion)
	}
	err = file.Locate(codec.Decode(file.Data, &r))
	return r, err
}

// survey returns the digest of each file that is in a folder now.
func survey(folder fs.FS) (map[string]string, error) {
	found := map[string]string{}
	return found, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == recordFile || isLitter(name) {
			return err
		}
		data, err := readPlain(folder, name)
		found[name] = digest(data)
		return err
	})
}

// ownWork lists the files whose content neither the last run nor this one accounts for.
func ownWork(found map[string]string, last, next record) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(found)), func(name string) bool {
		return found[name] == last.Files[name] || found[name] == next.Files[name]
	})
}
