package storage

import (
	"errors"
	"fmt"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

var (
	errMigrating = errors.New("a migration cannot load, save or delete the save that it is migrating")
	errNoResult  = errors.New("it returned nothing: return the data, changed or not")
)

// Migration returns a save of one version of the game as the next version would have saved it. It is called for every
// key, and returns data as it is for those that have not changed.
//
// data is the save as plain data, which it may change, or read into a type with script.Decode. Numbers are float64, except
// that an integer past 2^53 is an int64 or a uint64. The result may be any value that [Save] takes.
type Migration func(key string, data any) (any, error)

// migration is one step of the chain, from Go or from a script.
type migration func(key string, old contents) (any, error)

// migrationRequest asks the running scripts for the migration from a version. The last to answer is used.
type migrationRequest struct {
	from  int
	found migration
}

var migrationWanted = pack.NewHook[*migrationRequest]("storage.migrationWanted")

// SetMigration gives the step from one version of the game to the next, in place of any earlier one. A nil migrate says
// that the step changes nothing.
func (s *Store) SetMigration(from int, migrate Migration) error {
	return s.setLastingMigration(from, func(key string, old contents) (any, error) {
		if migrate == nil {
			return old.data, nil
		}
		return migrate(key, old.data)
	})
}

func (s *Store) setLastingMigration(from int, step migration) error {
	if s == nil {
		return errNotInstalled
	}
	if err := checkVersion(from); err != nil {
		return err
	}
	s.migrations[from] = step
	return nil
}

// migrate brings a save from its own version up to the game's.
func (s *Store) migrate(key string, saved contents, version int) (contents, error) {
	if s.migrating[key] {
		return contents{}, errMigrating
	}
	steps, err := s.stepsFrom(version)
	if err != nil {
		return contents{}, err
	}
	s.migrating[key] = true
	defer delete(s.migrating, key)
	for i, step := range steps {
		saved, err = s.runStep(step, key, saved)
		if err != nil {
			return contents{}, fmt.Errorf("the migration from version %d to %d: %w", version+i, version+i+1, err)
		}
	}
	return saved, nil
}

// stepsFrom returns the whole chain from a version to the game's, so that a gap is found before any step has run.
func (s *Store) stepsFrom(version int) ([]migration, error) {
	current := s.gameVersion()
	if version > current {
		return nil, fmt.Errorf("%w: it is from version %d, and this is version %d", ErrNewerGame, version, current)
	}
	var steps []migration
	for from := version; from < current; from++ {
		request := migrationRequest{from: from, found: s.migrations[from]}
		migrationWanted.Emit(s.host, &request)
		if request.found == nil {
			return nil, fmt.Errorf("it is from version %d of the game and this is version %d, but there is no migration from version %d to %d"+
				" (one that an entity's script sets ends with that script)", version, current, from, from+1)
		}
		steps = append(steps, request.found)
	}
	return steps, nil
}

// runStep runs one migration, and returns its result as if that had been saved. A panic becomes an error.
func (s *Store) runStep(step migration, key string, old contents) (migrated contents, err error) {
	world := s.host.World()
	loopDepth := world.Depth()
	defer func() {
		if value := recover(); value != nil {
			world.Unwind(loopDepth)
			err = fmt.Errorf("panic: %v", value)
		}
	}()
	result, err := step(key, old)
	if err != nil {
		return contents{}, err
	}
	migrated, err = contentsOf(result)
	if err != nil {
		return contents{}, err
	}
	if migrated.data == nil && old.data != nil {
		return contents{}, errNoResult
	}
	if _, fromScript := result.(script.Value); !fromScript { // Go sees only text, so the keys that it leaves alone stay numbers
		migrated.keys = old.keys
	}
	migrated.goOnly = migrated.goOnly || old.goOnly // struct keys that were passed along now look like any other text
	return migrated, nil
}
