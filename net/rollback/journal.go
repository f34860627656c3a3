package rollback

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/jengine-go/jengine/net/rollback/internal/timeline"
	pack "github.com/jengine-go/jengine/package"
)

const (
	journalVersion = 1
	// These bound a journal to about 100 MB: some hours of play with keys, or half an hour of eight sticks that never rest.
	maxOps, maxMoves = 1 << 23, 1 << 18
	// maxJournalBytes is more than such a journal takes as JSON.
	maxJournalBytes = 512 << 20
)

// The operations in a journal. One from 0 up runs the next tick, with the moves at that place in its list.
const (
	opSave    = -1 // before the next tick
	opDraw    = -2
	opConfirm = -3 // the oldest tick that is not yet confirmed
	opLoad    = -4 // goes back to before tick 0; each lower number stands for one tick later
)

// journal is all that one peer has done to its match, wrong guesses too, since what a rewind fails to undo is the commonest cause
// of a desync. A recording is this, as JSON in gzip.
type journal struct {
	Version int
	Engine  string // the version of jengine that made it
	Game    string
	Seat    int
	Setup   setup
	Moves   []timeline.Moves // each different one once
	Ops     []int32
	Hashes  []uint32 // of each confirmed tick
	Desync  journalDesync

	places map[timeline.Moves]int32 // in Moves
	isFull bool
}

type journalDesync struct {
	Tick   int
	Pieces []uint32 // the hashes of this peer's, at that tick
}

func (j *journal) note(op int32) {
	j.isFull = j.isFull || len(j.Ops) >= maxOps
	if !j.isFull {
		j.Ops = append(j.Ops, op)
	}
}

func (j *journal) noteLoad(tick int) { j.note(opLoad - int32(tick)) }

func (j *journal) noteRun(moves timeline.Moves) {
	place, isListed := j.places[moves]
	j.isFull = j.isFull || !isListed && len(j.Moves) >= maxMoves
	if !isListed && !j.isFull {
		if j.places == nil {
			j.places = map[timeline.Moves]int32{}
		}
		place = int32(len(j.Moves))
		j.places[moves] = place
		j.Moves = append(j.Moves, moves)
	}
	j.note(place)
}

func (j *journal) noteConfirmed(hash uint32) {
	j.note(opConfirm)
	j.Hashes = append(j.Hashes, hash)
}

func (j *journal) encode() ([]byte, error) {
	if j.isFull {
		return nil, errors.New("the match has been too long to record")
	}
	var file bytes.Buffer
	packer := gzip.NewWriter(&file)
	if err := json.NewEncoder(packer).Encode(j); err != nil {
		return nil, err
	}
	err := packer.Close()
	return file.Bytes(), err
}

func decodeJournal(file io.Reader) (*journal, error) {
	unpacker, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("it is not the recording of a match: %w", err)
	}
	j := &journal{}
	err = json.NewDecoder(io.LimitReader(unpacker, maxJournalBytes)).Decode(j)
	switch {
	case j.Version > journalVersion:
		return nil, fmt.Errorf("it has version %d, and this release reads %d", j.Version, journalVersion)
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	case j.Version < 1:
		return nil, errors.New("it is not the recording of a match: it has no version")
	case j.Setup.Rules < pack.RulesPlatform || j.Setup.Rules > pack.RulesNewest:
		return nil, fmt.Errorf("it was played under rules %d, and this release has rules 1 to %d", j.Setup.Rules, pack.RulesNewest)
	}
	return j, nil
}
