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
	Files   map[string]string `json:"files"` // the digest of each, by its path
}

// digest returns a file's SHA-256 in hex. It ignores line endings in text, which git may change in a checkout.
func digest(data []byte) string {
	isText := utf8.Valid(data) && bytes.IndexByte(data, 0) < 0
	if isText {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

func (b *bundle) record() record {
	r := record{Version: recordVersion, Commit: b.commit, Files: map[string]string{}}
	for name, data := range b.files {
		r.Files[name] = digest(data)
	}
	return r
}

func (r record) toJSON() []byte {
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
	}
	if err != nil {
		return r, err
	}
	// The version is checked first, since a newer one would explain any unknown field.
	fields, _ := file.Data.(map[string]any)
	if given, _ := fields["version"].(float64); given > recordVersion {
		return r, fmt.Errorf("%s: this is version %v, and jengine %s reads version %d", recordFile, given, pack.Version, recordVersion)
	}
	err = codec.Decode(file.Data, &r)
	return r, file.Locate(err)
}

// digestFiles returns the digest of each file that is in a folder now.
func digestFiles(folder fs.FS) (map[string]string, error) {
	found := map[string]string{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == recordFile || isFileManagerFile(name) {
			return err
		}
		data, err := readRegularFile(folder, name)
		found[name] = digest(data)
		return err
	})
	return found, err
}

// editedFiles lists the files that the user has changed or added: those whose digest is neither what the last run
// wrote nor what this one would.
func editedFiles(found map[string]string, last, next record) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(found)), func(name string) bool {
		return found[name] == last.Files[name] || found[name] == next.Files[name]
	})
}
