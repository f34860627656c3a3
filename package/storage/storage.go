// Package storage keeps saves between runs: settings, best times, whole games.
//
//	err := storage.Save(h, "best", Best{Seconds: 41.5})
//	found, err := storage.Load(h, "best", &best)
//
// Scripts share the same saves: Storage.save("best", { seconds = 41.5 }) and Storage.load("best", default).
//
// # Where saves go
//
// Each is a file in jengine/<game> under [os.UserConfigDir], or in a browser an entry in localStorage. The game is the
// name in project.jengine, or else that of the program's file, never the window's title. So two nameless programs
// called "game" share their saves, and one that is renamed no longer finds its own: before a release, name the project
// or choose a [Folder]. A save is written beside the old one, flushed and then renamed, so a crash leaves the old or
// the new one whole.
//
// Under go test, saves are kept in memory unless [Use] says otherwise. Every game takes -saves FOLDER, and
// -saves memory. A replay gets its saves from the recording, and writes none.
//
// # Format and limits
//
// A save is the JSON object {"version": 1, "data": ...}. Go fields go by their json tag, or their name in snake_case.
// Only exported fields are saved, and a struct that has only unexported ones is refused.
// Loading is strict: a field that the type lacks is an error, and one that the save lacks keeps its value.
// A key is any text of 1 to 64 bytes. A save is at most 16 MiB and nests at most 200 deep. What JSON would
// change is refused: NaN, infinities, integers past 2^53, functions and text that is not UTF-8.
package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	pack "github.com/jengine-go/jengine/package"
)

// Name is the package's name.
const Name = "jengine-storage"

// maxKeyBytes keeps a key's file name, at up to three characters a byte, within what file systems allow.
const maxKeyBytes = 64

var errNotInstalled = errors.New("the engine has no package " + Name)

// Store is the package's Go API, with [Save] and [Load]. The methods of a nil Store return an error.
type Store struct {
	host    *pack.Host
	backend Backend
}

// From returns the engine's store, or nil if it has none.
func From(h *pack.Host) *Store { return pack.Get[*Store](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Saves that outlast the game, written atomically.",
		Optional: []string{backendName, "jengine-replay"},
	}, install)
}

func install(h *pack.Host) error {
	s := &Store{host: h, backend: pack.Get[Backend](h)}
	if s.backend == nil {
		s.backend = defaultBackend(h)
	}
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

// defaultBackend is where saves go when nothing has chosen a place. A test never touches the player's real saves.
func defaultBackend(h *pack.Host) Backend {
	if testing.Testing() {
		return Memory()
	}
	return userBackend(gameName(h))
}

// gameName is the project's name, or else that of the program's file.
func gameName(h *pack.Host) string {
	if h.GameName() != "" || len(os.Args) == 0 {
		return h.GameName()
	}
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
}

// recorded runs an operation on the backend so that a recording keeps its outcome. In a replay the operation does not
// run, and the outcome comes from the recording.
func (s *Store) recorded(operation string, run func() ([][]byte, error)) ([][]byte, error) {
	if s == nil {
		return nil, errNotInstalled
	}
	var liveErr error
	outcome := s.host.Outside("storage "+operation, func() [][]byte {
		results, err := run()
		liveErr = err
		return encodeOutcome(results, err)
	})
	if liveErr != nil { // the error itself, where there is one, since a recording keeps only its text
		return nil, liveErr
	}
	return decodeOutcome(outcome)
}

// encodeOutcome gives the items that a recording stores for an operation. An error is one item, its message.
// A success is no item if it has no results, and otherwise an empty item and then the results.
func encodeOutcome(results [][]byte, err error) [][]byte {
	if err != nil {
		return [][]byte{[]byte(err.Error())}
	}
	if len(results) == 0 {
		return nil
	}
	return append([][]byte{nil}, results...)
}

// decodeOutcome is the reverse of encodeOutcome.
func decodeOutcome(items [][]byte) (results [][]byte, err error) {
	switch len(items) {
	case 0:
		return nil, nil
	case 1:
		return nil, errors.New(string(items[0]))
	}
	return items[1:], nil
}

func checkKey(key string) error {
	if key == "" || len(key) > maxKeyBytes || !utf8.ValidString(key) {
		return fmt.Errorf("a key must be text of 1 to %d bytes", maxKeyBytes)
	}
	return nil
}

// withKey puts the save's key before an error. It returns nil for nil.
func withKey(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("save %q: %w", key, err)
}

// read returns a save's stored bytes. That there is no such save is not an error.
func (s *Store) read(key string) (data []byte, found bool, err error) {
	if err := checkKey(key); err != nil {
		return nil, false, err
	}
	results, err := s.recorded("read "+key, func() ([][]byte, error) {
		stored, err := s.backend.Read(key)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return [][]byte{stored}, err
	})
	if err != nil || len(results) == 0 {
		return nil, false, err
	}
	return results[0], true, nil
}

// modify checks the key, and then runs a write or a deletion of that save. A recording calls both a write.
func (s *Store) modify(key string, run func() error) error {
	if err := checkKey(key); err != nil {
		return withKey(key, err)
	}
	_, err := s.recorded("write "+key, func() ([][]byte, error) { return nil, run() })
	return withKey(key, err)
}

// Save writes a value under a key. On an error the old save is still there.
func Save[T any](h *pack.Host, key string, value T) error {
	data, err := encode(value)
	if err != nil {
		return withKey(key, err)
	}
	s := From(h)
	return s.modify(key, func() error { return s.backend.Write(key, data) })
}

// Load decodes a save over *target, and reports whether it did. With no such save, or an error, *target is unchanged.
func Load[T any](h *pack.Host, key string, target *T) (found bool, err error) {
	if target == nil {
		return false, withKey(key, errors.New("the target is a nil pointer: pass the address of a variable"))
	}
	data, found, err := From(h).read(key)
	if err != nil || !found {
		return false, withKey(key, err)
	}
	if err := decode(data, target); err != nil {
		return false, withKey(key, err)
	}
	return true, nil
}

// Delete removes a save, if there is one.
func (s *Store) Delete(key string) error {
	return s.modify(key, func() error { return s.backend.Delete(key) })
}

// Keys lists the saves, sorted.
func (s *Store) Keys() ([]string, error) {
	items, err := s.recorded("keys", func() (items [][]byte, _ error) {
		keys, err := s.backend.Keys()
		for _, key := range slices.Sorted(slices.Values(keys)) {
			items = append(items, []byte(key))
		}
		return items, err
	})
	if err != nil {
		return nil, fmt.Errorf("listing saves: %w", err)
	}
	keys := make([]string, len(items))
	for i, item := range items {
		keys[i] = string(item)
	}
	return keys, nil
}
