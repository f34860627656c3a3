package snapshot

import (
	"fmt"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script"
)

var (
	// Saved carries the key of a save that has just been written. A game that saves and leaves switches scene here: a switch
	// that is asked for in the frame of the save is a part of it, and happens again when it is loaded.
	Saved = pack.NewHook[string]("snapshot.Saved")
	// SaveFailed carries the key of a save that could not be written, so that a menu can tell the player. The cause is reported.
	SaveFailed = pack.NewHook[string]("snapshot.SaveFailed")
	// LoadFailed carries the key of a save that has been refused, so that a menu can tell the player. That is during
	// [System.Load] if it cannot be read, and as the frame ends if it does not fit the game.
	LoadFailed = pack.NewHook[string]("snapshot.LoadFailed")
)

// Save keeps the whole game in storage under a key, as the frame ends. If it cannot, the old save is still there.
// It will not replace a save that [System.Load] has refused, until that loads or is deleted.
func (s *System) Save(key string) error {
	if storage.From(s.host) == nil {
		return fmt.Errorf("saving a game needs the package %s", storage.Name)
	}
	s.atFrameEnd(func() error {
		if err := s.saveNow(key); err != nil {
			SaveFailed.Emit(s.host, key)
			return err
		}
		Saved.Emit(s.host, key)
		return nil
	})
	return nil
}

func (s *System) saveNow(key string) error {
	if err := s.checkNotRefused(key); err != nil {
		return err
	}
	game, err := pack.SaveGame(s.host)
	if err != nil {
		return fmt.Errorf("save %q: %w", key, err)
	}
	return storage.Save(s.host, key, game)
}

// checkNotRefused keeps a game that goes on after a failed load from saving over the player's progress.
// Storage guards only a save of another version. This also guards one that is damaged or does not fit the game.
func (s *System) checkNotRefused(key string) error {
	if !s.refused[key] {
		return nil
	}
	exists, err := storage.From(s.host).Exists(key)
	if err != nil {
		return err
	}
	if exists {
		return fmt.Errorf("save %q: it could not be loaded, so it is kept: delete it to start again", key)
	}
	delete(s.refused, key)
	return nil
}

// Load reads and migrates a save now, and resumes that game as the frame ends. With no error, it reports whether there is
// such a save. Loading drops every snapshot.
func (s *System) Load(key string, options storage.LoadOptions) (found bool, err error) {
	var game any
	found, err = storage.Load(s.host, key, &game)
	if err != nil {
		s.refuse(key)
	}
	if !found || err != nil {
		return false, err
	}
	s.atFrameEnd(func() error {
		if err := pack.LoadGame(s.host, game, script.DecodeOptions(options)); err != nil {
			s.refuse(key)
			return fmt.Errorf("save %q: %w", key, err)
		}
		delete(s.refused, key)
		clear(s.held) // or an id in the save could name one that this process has taken
		return nil
	})
	return true, nil
}

// refuse guards a save that has not loaded, and tells the game.
func (s *System) refuse(key string) {
	s.refused[key] = true
	LoadFailed.Emit(s.host, key)
}
