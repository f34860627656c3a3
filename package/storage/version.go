package storage

import (
	"errors"
	"fmt"
	"io/fs"

	pack "github.com/jengine-go/jengine/package"
)

// firstGameVersion is the version of a game that states none, and of its saves.
const firstGameVersion = 1

// ErrNewerGame is the cause of the error for loading a save that a newer version of the game made.
var ErrNewerGame = errors.New("a newer version of the game made it")

// SetVersion states the version of the game's saves, which is 1 until then. Each save is marked with it, and an older one is
// migrated as it loads: see [Store.SetMigration]. Call it before the first load or save.
func (s *Store) SetVersion(version int) error {
	if s == nil {
		return errNotInstalled
	}
	if err := checkVersion(version); err != nil {
		return err
	}
	s.version = version
	return nil
}

func checkVersion(version int) error {
	if version < firstGameVersion {
		return fmt.Errorf("a game's version must be %d or more, not %d", firstGameVersion, version)
	}
	return nil
}

func (s *Store) gameVersion() int {
	if s == nil {
		return firstGameVersion
	}
	return max(s.version, firstGameVersion)
}

// checkReplaceable refuses to write over a save that this version of the game cannot read. A game whose load has failed is
// likely to go on with its defaults, and to save those over the player's progress.
// It may ask the backend, so call it only inside a recorded operation.
func (s *Store) checkReplaceable(key string) error {
	if made, failed := s.failedLoads[key]; failed && (s.isNewer(made) || s.isOlder(made)) {
		return s.keptError(made)
	}
	if s.version == 0 { // a game that has no version does not pay for a read
		return nil
	}
	file, err := s.backend.Read(key)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("reading the version of the old save: %w", err)
	}
	if made := headerOf(file); s.isNewer(made) {
		return s.keptError(made)
	}
	return nil
}

// isNewer reports whether a later engine, or a later version of the game, made a save.
func (s *Store) isNewer(made header) bool {
	return made.Format > exactFormat || made.Format == exactFormat && made.GameVersion > s.gameVersion()
}

// isOlder reports whether an earlier version of the game made a save.
func (s *Store) isOlder(made header) bool {
	return made.Format >= plainFormat && made.GameVersion >= firstGameVersion && made.GameVersion < s.gameVersion()
}

func (s *Store) keptError(made header) error {
	if made.Format > exactFormat {
		return fmt.Errorf("the old save is kept, as it is in format %d and jengine %s cannot load it: delete it to start again",
			made.Format, pack.Version)
	}
	return fmt.Errorf("the old save is kept, as it is from version %d of the game and version %d cannot load it: delete it to start again",
		made.GameVersion, s.gameVersion())
}
