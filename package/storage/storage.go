package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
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
	host      *pack.Host
	backend   Backend
	*versions // behind a pointer, since a Store has always been comparable
}

// versions is what a store knows of the game's versions.
type versions struct {
	version     int               // the game's, or 0 if it has set none
	migrations  map[int]migration // those that last as long as the engine, by the version that they start from
	migrating   map[string]bool   // the keys whose migrations are running
	failedLoads map[string]header // of each save whose latest load failed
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
	s.versions = &versions{migrations: map[int]migration{}, migrating: map[string]bool{}, failedLoads: map[string]header{}}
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
	return userBackend(h.GameName())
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
	if s != nil && s.host.Resuming() { // the code that runs again did this when the scene was first entered
		return nil
	}
	_, err := s.recorded("write "+key, func() ([][]byte, error) {
		if s.migrating[key] {
			return nil, errMigrating
		}
		return nil, run()
	})
	return withKey(key, err)
}

// Save writes a value under a key. On an error the old save is still there.
// It will not replace a save that a newer engine or version of the game made, or one that could not be migrated:
// delete that first.
func Save[T any](h *pack.Host, key string, value T) error {
	s := From(h)
	data, err := encode(value, s.gameVersion())
	if err != nil {
		return withKey(key, err)
	}
	err = s.modify(key, func() error {
		if err := s.checkReplaceable(key); err != nil {
			return err
		}
		return s.backend.Write(key, data)
	})
	if err == nil && !s.host.Resuming() {
		delete(s.failedLoads, key)
	}
	return err
}

// Delete removes a save, if there is one.
func (s *Store) Delete(key string) error {
	if err := s.modify(key, func() error { return s.backend.Delete(key) }); err != nil {
		return err
	}
	if !s.host.Resuming() {
		delete(s.failedLoads, key)
	}
	return nil
}

// Exists reports whether there is a save with a key, without loading it.
func (s *Store) Exists(key string) (bool, error) {
	keys, err := s.Keys()
	return slices.Contains(keys, key), err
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
