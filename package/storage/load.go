package storage

import (
	"errors"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// LoadOptions says how [LoadWith] is less strict than [Load], at every depth. The zero value changes nothing.
type LoadOptions struct {
	// IgnoreUnknown passes over saved fields that the target's structs lack. They are gone once the target is saved.
	// Scripts have no structs, so they always get every field.
	IgnoreUnknown bool
	// MergeMaps keeps the entries of the target's maps that the save lacks, and loads the others over their present values.
	// So an entry that the player removed comes back. Lists are still replaced whole.
	MergeMaps bool
}

// Load decodes a save over *target, and reports whether it did. With no such save, or an error, *target is unchanged.
// A save from an older version of the game is migrated first. Loading never changes the stored save.
func Load[T any](h *pack.Host, key string, target *T) (found bool, err error) {
	return LoadWith(h, key, target, LoadOptions{})
}

// LoadWith is [Load] for a save from before a patch: it can pass over fields that are gone, and keep the new entries of a map.
func LoadWith[T any](h *pack.Host, key string, target *T, options LoadOptions) (found bool, err error) {
	if target == nil {
		return false, withKey(key, errors.New("the target is a nil pointer: pass the address of a variable"))
	}
	return From(h).load(key, func(saved contents) error {
		return script.DecodeWith(saved.data, target, script.DecodeOptions(options))
	})
}

// load reads a save, brings it up to the game's version, and gives it to accept.
func (s *Store) load(key string, accept func(contents) error) (found bool, err error) {
	file, found, err := s.read(key)
	if err != nil {
		return false, withKey(key, err)
	}
	if found {
		err = s.open(key, file, accept)
	}
	if err != nil {
		s.failedLoads[key] = headerOf(file)
		return false, withKey(key, err)
	}
	delete(s.failedLoads, key)
	return found, nil
}

// open is load for a save that has been read.
func (s *Store) open(key string, file []byte, accept func(contents) error) error {
	saved, version, err := decode(file)
	if err != nil {
		return err
	}
	saved, err = s.migrate(key, saved, version)
	if err != nil {
		return err
	}
	return accept(saved)
}
