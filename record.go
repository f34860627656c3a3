package jengine

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/package/storage"
)

// withFirst installs a package before all others, in place of any of the same name.
func withFirst(p pack.Package) Option {
	return func(o *options) {
		same := isNamed(p.Meta().Name)
		o.packages = slices.DeleteFunc(slices.Clone(o.packages), same)
		o.core = append([]pack.Package{p}, slices.DeleteFunc(slices.Clone(o.core), same)...)
	}
}

// withSaves returns a game's options with what -saves asks for.
func (f Flags) withSaves(opts []Option) []Option {
	opts = slices.Clip(opts)
	switch f.Saves {
	case "":
		return opts
	case "memory":
		return append(opts, withFirst(storage.Use(storage.Memory())))
	}
	return append(opts, withFirst(storage.Use(storage.Folder(f.Saves))))
}

// newEngine makes the engine with what -saves, -replay and -record ask for. Call finish once it is closed.
func (f Flags) newEngine(opts []Option) (eng *Engine, finish func() error, err error) {
	opts = f.withSaves(opts)
	// The file is created last, and put in this writer then, so that a game that cannot start leaves an old recording alone.
	recorded := &struct{ io.Writer }{io.Discard}
	if f.Replay != "" {
		replaying, err := f.replayOptions(recorded)
		if err != nil {
			return nil, nil, err
		}
		opts = append(opts, replaying...)
	} else if f.Record != "" {
		opts = append(opts, withFirst(replay.Record(recorded)))
	}
	eng, err = New(opts...)
	if err != nil || f.Record == "" {
		return eng, func() error { return nil }, err
	}
	file, err := os.Create(f.Record)
	if err != nil {
		eng.Close()
		return nil, nil, fmt.Errorf("-record: %w", err)
	}
	recorded.Writer = file
	return eng, file.Close, nil
}

// replayOptions returns the options for -replay. With -record too, the new run is written to recorded.
func (f Flags) replayOptions(recorded io.Writer) ([]Option, error) {
	recording, err := replay.Open(f.Replay)
	if err != nil {
		return nil, fmt.Errorf("-replay: %w", err)
	}
	if f.Seed != nil && *f.Seed != recording.Seed {
		return nil, fmt.Errorf("-seed is %d, and %s was recorded with %d: leave -seed out", *f.Seed, f.Replay, recording.Seed)
	}
	if f.Frames > 0 {
		recording.Frames = min(recording.Frames, f.Frames)
	}
	if f.Record == "" {
		return withReplay(recording), nil
	}
	if sameFile(f.Replay, f.Record) {
		return nil, errors.New("-record would write over the file that -replay reads: give it another name")
	}
	return withReplay(recording, replay.InputOnly(), replay.RecordTo(recorded)), nil
}

func withReplay(r *replay.Recording, opts ...replay.Option) []Option {
	return []Option{WithSeed(r.Seed), withFirst(replay.Play(r, opts...))}
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
