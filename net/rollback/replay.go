package rollback

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/rollback/internal/timeline"
	pack "github.com/jengine-go/jengine/package"
)

// Replay plays the recording of a desync, with no server, and returns the [*Desync] that it finds, or nil. It runs the match as
// that peer did, with its wrong guesses, beside a match that only ever gets the right moves. The two differ if a rewind misses some
// state, or if the game reads the clock. If they agree, it holds them against what the peer had: those differ if the cause was that
// machine or its build. Any other error is the file's or the game's. What the peer had is passed over if another version of jengine
// made the file, since its hashes cover the engine's private state.
func Replay(game pack.Factory, file string) error { return replayFile(game, file, true) }

// ReplayInput plays the recording of a desync as [Replay] does, but holds nothing against what the peer had.
// It suits the recording of a bug that has since been fixed.
func ReplayInput(game pack.Factory, file string) error { return replayFile(game, file, false) }

func replayFile(game pack.Factory, path string, withHashes bool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	j, err := decodeJournal(file)
	if err == nil && withHashes && j.Engine != pack.Version {
		slog.Warn(fmt.Sprintf("%s is from jengine %s, and this is %s: what the peer had is not compared", path, j.Engine, pack.Version))
		withHashes = false
	}
	if err == nil {
		err = replayJournal(game, j, withHashes)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// replayer plays a journal on two engines.
type replayer struct {
	journal           *journal
	withHashes        bool
	rewound, straight *match
	played            []playedTick // by rewound, and not yet confirmed
	confirmed         int
	reported          error // the game's first
}

type playedTick struct {
	moves  timeline.Moves
	pieces []pack.StateHash
}

func replayJournal(game pack.Factory, j *journal, withHashes bool) (err error) {
	r := &replayer{journal: j, withHashes: withHashes}
	for _, m := range []**match{&r.rewound, &r.straight} {
		*m, err = newMatch(game, &j.Setup, slog.Default(), func(err error) { r.reported = cmp.Or(r.reported, err) })
		if err != nil {
			return err
		}
		defer (*m).close()
	}
	if name := r.straight.host.GameName(); name != j.Game {
		return fmt.Errorf("it is a recording of %q, and this is %q", j.Game, name)
	}
	for _, op := range j.Ops {
		if err := r.apply(int(op)); err != nil {
			return errors.Join(err, r.reported)
		}
	}
	return r.reported
}

func (r *replayer) apply(op int) error {
	present := r.confirmed + len(r.played)
	loaded := opLoad - op
	switch {
	case op == opSave:
		return r.rewound.save(present)
	case op == opDraw:
		r.rewound.host.Draw()
	case op == opConfirm && len(r.played) > 0:
		return r.confirm()
	case op >= 0 && op < len(r.journal.Moves) && len(r.played) <= wire.MaxWindow:
		result, _ := r.rewound.run(present, r.journal.Moves[op])
		r.played = append(r.played, playedTick{moves: r.journal.Moves[op], pieces: result.pieces})
	case loaded >= r.confirmed && loaded < present:
		r.played = r.played[:loaded-r.confirmed]
		return r.rewound.load(loaded)
	default:
		return fmt.Errorf("it is damaged: at tick %d it has the operation %d", present, op)
	}
	return nil
}

// confirm runs the straight match through the oldest tick that is not confirmed, and compares.
func (r *replayer) confirm() error {
	tick, played := r.confirmed, r.played[0]
	r.played = r.played[1:]
	r.confirmed++
	r.rewound.confirm(tick)
	straight, _ := r.straight.run(tick, played.moves)
	hash := hashOfAll(straight.pieces)
	j := r.journal
	switch {
	case hash != hashOfAll(played.pieces):
		d := &Desync{Tick: tick, between: fmt.Sprintf("the match as seat %d ran it and one with no wrong guess", j.Seat)}
		d.name(r.straight.host, straight.pieces, hashesOf(played.pieces))
		return d
	case r.withHashes && tick < len(j.Hashes) && hash != j.Hashes[tick]:
		d := &Desync{Tick: tick, between: fmt.Sprintf("this machine and seat %d's", j.Seat)}
		if j.Desync.Tick == tick && len(j.Desync.Pieces) > 0 {
			d.name(r.straight.host, straight.pieces, j.Desync.Pieces)
		}
		return d
	}
	return nil
}
