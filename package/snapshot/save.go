package snapshot

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script"
)

// Save keeps the whole game in storage under a key, as the frame ends. If it cannot, the old save is still there.
// One that [System.Load] has found to be of a newer format is not replaced until it is deleted.
func (s *System) Save(key string) error {
	if storage.From(s.host) == nil {
		return fmt.Errorf("saving a game needs the package %s", storage.Name)
	}
	s.atFrameEnd(func() error {
		game, err := s.host.SaveGame()
		if err == nil {
			err = s.checkReplaceable(key, formatOf(game))
		}
		if err != nil {
			return fmt.Errorf("save %q: %w", key, err)
		}
		return storage.Save(s.host, key, game)
	})
	return nil
}

// Load reads and migrates a save now, and resumes that game as the frame ends. It reports whether there is such a save.
func (s *System) Load(key string, options storage.LoadOptions) (found bool, err error) {
	var game any
	found, err = storage.Load(s.host, key, &game)
	s.formats[key] = formatOf(game)
	if !found || err != nil {
		return false, err
	}
	s.atFrameEnd(func() error {
		if err := s.host.LoadGame(game, script.DecodeOptions(options)); err != nil {
			return fmt.Errorf("save %q: %w", key, err)
		}
		return nil
	})
	return true, nil
}

// formatOf returns the format of a saved game, or 0 if the data is not one.
func formatOf(game any) int {
	var header struct{ Format int }
	_ = script.DecodeKnown(game, &header) // LoadGame is what names the fault
	return header.Format
}

// checkReplaceable keeps a game that could not load a newer engine's save from writing over it.
func (s *System) checkReplaceable(key string, ownFormat int) error {
	if s.formats[key] <= ownFormat {
		return nil
	}
	keys, err := storage.From(s.host).Keys()
	if err != nil {
		return err
	}
	if slices.Contains(keys, key) {
		return fmt.Errorf("the old save is kept, as a newer jengine made it in format %d: delete it to start again", s.formats[key])
	}
	delete(s.formats, key)
	return nil
}
