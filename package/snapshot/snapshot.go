package snapshot

import (
	"fmt"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script"
)

// Name is the package's name.
const Name = "jengine-snapshot"

// maxHeld is a minute of ticks and some to spare. A game that holds more has most likely forgotten to drop them.
const maxHeld = 4096

// ID names a snapshot in memory. Zero names none.
type ID int

// System is the package's Go API. What it is asked to do happens as the frame ends, in the order of asking, and an
// error then goes to [pack.Host.Report]. Between frames, [pack.Host.Snapshot] and [pack.SaveGame] act at once.
type System struct {
	host  *pack.Host
	held  map[ID]*pack.Snapshot
	spare *pack.Snapshot // a dropped one, whose memory the next can use
	asked asked

	refused map[string]bool // the keys whose saves did not load
}

// asked is kept state, so that a frame which is run twice asks once, and gets the same ids.
type asked struct {
	lastID   ID        // saved, so that an id in a save never names a later snapshot
	requests []request `keep:"memory"`
}

// request is something to do as the frame ends.
type request struct {
	takes ID // the snapshot that it makes, if any
	run   func() error
}

// From returns the engine's snapshot system, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Rewinds the whole game, and saves it to resume later.",
		Optional: []string{storage.Name},
	}, install)
}

func install(h *pack.Host) error {
	s := &System{host: h, held: map[ID]*pack.Snapshot{}, refused: map[string]bool{}}
	pack.Keep(h, "asked", &s.asked)
	pack.BetweenFrames.On(h, func(struct{}) { s.runRequests() })
	pack.Provide(h, s)

	commands := h.GivingWay().Commands().Namespace("Snapshot", "snapshot_")
	script.Query0(commands, "take()", "Captures the game as this frame ends, and gives the snapshot's id at once.", s.Take)
	script.Command1(commands, "restore(id)", "Puts the game back as a snapshot has it, as this frame ends.", s.Restore)
	script.Command1(commands, "drop(id)", "Forgets a snapshot, if there is one with that id.", func(id ID) error {
		s.Drop(id)
		return nil
	})
	script.Command1(commands, "save(key)", "Keeps the game in storage, as this frame ends.", s.Save)
	script.Query2(commands, "load(key, options?)", "Resumes a saved game as this frame ends. False if there is no such save.", s.Load)
	script.Command1(commands, "on_saved(fn)", "Calls fn(key) whenever a save has been written.", s.listenTo(Saved))
	script.Command1(commands, "on_save_failed(fn)", "Calls fn(key) whenever a save cannot be written.", s.listenTo(SaveFailed))
	script.Command1(commands, "on_load_failed(fn)", "Calls fn(key) whenever a save is refused.", s.listenTo(LoadFailed))
	return nil
}

// listenTo returns the command by which a script hears a hook, for as long as that script runs.
func (s *System) listenTo(hook pack.Hook[string]) func(script.Func) error {
	return func(fn script.Func) error {
		owner, call := s.host.Callback(fn)
		hook.On(owner, func(key string) { call(key) })
		return nil
	}
}

// Take captures the game as the frame ends. If a script then holds what cannot be captured, such as a pending wait,
// that is reported and the id names nothing.
func (s *System) Take() (ID, error) {
	if len(s.held) >= maxHeld || len(s.asked.requests) >= maxHeld {
		return 0, fmt.Errorf("a game can hold %d snapshots: drop those that it no longer needs", maxHeld)
	}
	s.asked.lastID++
	id := s.asked.lastID
	s.ask(id, func() error {
		if s.spare == nil {
			s.spare = &pack.Snapshot{}
		}
		if err := s.host.Snapshot(s.spare); err != nil {
			return fmt.Errorf("taking a snapshot: %w", err)
		}
		s.held[id] = s.spare
		s.spare = nil
		return nil
	})
	return id, nil
}

// Restore puts the game back as a snapshot has it, as the frame ends. The snapshot stays, and so do those that were taken after it.
func (s *System) Restore(id ID) error {
	missing := fmt.Errorf("there is no snapshot %d", id)
	willBeTaken := id != 0 && slices.ContainsFunc(s.asked.requests, func(r request) bool { return r.takes == id })
	if s.held[id] == nil && !willBeTaken {
		return missing
	}
	s.atFrameEnd(func() error {
		if s.held[id] == nil {
			return missing
		}
		return s.host.Restore(s.held[id])
	})
	return nil
}

// Drop forgets a snapshot, if there is one with that id.
func (s *System) Drop(id ID) {
	s.atFrameEnd(func() error {
		if dropped := s.held[id]; dropped != nil {
			s.spare = dropped
			delete(s.held, id)
		}
		return nil
	})
}

func (s *System) atFrameEnd(run func() error) { s.ask(0, run) }

// ask adds a request. It runs once, even if someone else's snapshot captures it while it waits, and brings it back.
func (s *System) ask(takes ID, run func() error) {
	done := false
	s.asked.requests = append(s.asked.requests, request{takes: takes, run: func() error {
		if done {
			return nil
		}
		done = true
		return run()
	}})
}

// runRequests runs what the frame has asked for. What is asked meanwhile, by on_reload say, waits for the next frame.
func (s *System) runRequests() {
	requests := s.asked.requests
	s.asked.requests = nil
	for _, r := range requests {
		lastID := s.asked.lastID
		s.host.Report(r.run())
		s.asked.lastID = max(s.asked.lastID, lastID) // a restore has rewound it, and no id may name two snapshots
	}
}
