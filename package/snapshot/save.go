package snapshot

import (
	"fmt"

	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script"
)

// Save keeps the whole game in storage under a key, as the frame ends. If it cannot, the old save is still there.
func (s *System) Save(key string) error {
	if storage.From(s.host) == nil {
		return fmt.Errorf("saving a game needs the package %s", storage.Name)
	}
	s.atFrameEnd(func() error {
		game, err := s.host.SaveGame()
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
