package replay

import (
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/package/input"
)

// The package's documentation describes the format.
const (
	magic   = "jengine replay " // begins the first line, and the version ends it
	version = 2                 // that is written; every version from 1 is read

	// These bound the memory that a damaged file can ask for.
	maxStreamBytes = 256 << 20 // unpacked
	maxFrameItems  = 1 << 20   // the sum of one frame's counts
)

// The letters that begin records.
const (
	tagTime      = 't'
	tagInput     = 'i'
	tagOutside   = 'o'
	tagHashes    = 'h'
	tagBackstop  = 'b'
	tagNextFrame = 'n'
)

var (
	errTruncated    = errors.New("it ends in the middle of a record")
	errTooLong      = fmt.Errorf("it is over the limit of %d MiB unpacked", maxStreamBytes>>20)
	errTooManyItems = fmt.Errorf("a frame is over the limit of %d items", maxFrameItems)
)

// outsideCall identifies one use of [pack.Host.Outside] in a frame.
type outsideCall struct {
	channel string
	index   int // how many calls on the channel came before it in the frame
}

// partHash is the hash of one part of the game's state, such as all of its transforms.
type partHash struct {
	part string // its name, as a [Mismatch] gives it
	hash uint32 // zero if the part is gone
}

// frame is all that happened from the end of one frame to the end of the next.
type frame struct {
	hasTime, hasHashes bool // it has a record of that kind
	dt                 float64
	events             []input.Event
	outside            map[outsideCall][][]byte
	changedHashes      []partHash // since the last frame that has hashes
	backstop           string     // the error of a script that the wall clock stopped, or ""
}
