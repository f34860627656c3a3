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

const maxKey = 64

var errAbsent = errors.New("the engine has no package " + Name)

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
	if s.backend == nil && testing.Testing() {
		s.backend = Memory()
	} else if s.backend == nil {
		s.backend = usersOwn(gameName(h))
	}
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

func gameName(h *pack.Host) string {
	if h.GameName() != "" || len(os.Args) == 0 {
		return h.GameName()
	}
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
}

// outside runs an operation on the backend, unless a replay supplies its outcome.
// On the tape, a failure is its message and a success is an empty item and then the results.
func (s *Store) outside(operation string, run func() ([][]byte, error)) ([][]byte, error) {
	if s == nil {
		return nil, errAbsent
	}
	var live error
	items := s.host.Outside("storage "+operation, func() [][]byte {
		var results [][]byte
		if results, live = run(); live != nil {
			return [][]byte{[]byte(live.Error())}
		} else if len(results) == 0 {
			return nil
		}
		return append([][]byte{nil}, results...)
	})
	switch {
	case live != nil || len(items) == 0:
		return nil, live
	case len(items) == 1:
		return nil, errors.New(string(items[0]))
	}
	return items[1:], nil
}

func checkKey(key string) error {
	if key == "" || len(key) > maxKey || !utf8.ValidString(key) {
		return fmt.Errorf("a key must be text of 1 to %d bytes", maxKey)
	}
	return nil
}

func about(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("save %q: %w", key, err)
}

// read returns nothing if there is no such save, and otherwise one item.
func (s *Store) read(key string) ([][]byte, error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	return s.outside("read "+key, func() ([][]byte, error) {
		data, err := s.backend.Read(key)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return [][]byte{data}, err
	})
}

func (s *Store) change(key string, run func() error) error {
	err := checkKey(key)
	if err == nil {
		_, err = s.outside("write "+key, func() ([][]byte, error) { return nil, run() })
	}
	return about(key, err)
}

// Save writes a value under a key. On an error the old save is still there.
func Save[T any](h *pack.Host, key string, value T) error {
	data, err := encode(value)
	if err != nil {
		return about(key, err)
	}
	s := From(h)
	return s.change(key, func() error { return s.backend.Write(key, data) })
}

// Load decodes a save over *target, and reports whether it did. With no such save, or an error, *target is unchanged.
func Load[T any](h *pack.Host, key string, target *T) (found bool, err error) {
	if target == nil {
		return false, about(key, errors.New("the target is a nil pointer: pass the address of a variable"))
	}
	items, err := From(h).read(key)
	if err == nil && len(items) > 0 {
		err = decode(items[0], target)
	}
	return err == nil && len(items) > 0, about(key, err)
}

// Delete removes a save, if there is one.
func (s *Store) Delete(key string) error {
	return s.change(key, func() error { return s.backend.Delete(key) })
}

// Keys lists the saves, sorted.
func (s *Store) Keys() ([]string, error) {
	items, err := s.outside("keys", func() (items [][]byte, _ error) {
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
