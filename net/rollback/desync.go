package rollback

import (
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// maxNamed is how many differing pieces a [Desync] names.
const maxNamed = 4

// Desynced carries the first desync of a match, in a player's own engine. The match goes on, since another peer may have lied:
// leave the room here, if that suits the game.
var Desynced = pack.NewHook[*Desync]("rollback.Desynced")

// Desync is the error for peers whose games have come to differ.
type Desync struct {
	// Tick is the first that differs. It counts from 0, as pack.Host.Frame does during that tick.
	Tick int
	// Entity and Component are the first component that differs. They are zero if none does, or if that could not be learnt.
	Entity    ecs.Entity
	Component string
	// Where names what differs, variables too: causes before their likely effects.
	Where []string
	// Recording is this peer's, for [Replay], and File is where that was written. In a browser there is no file.
	Recording []byte
	File      string

	between string // the two that differ
}

func (d *Desync) Error() string {
	text := fmt.Sprintf("desync: %s differ at tick %d", d.between, d.Tick)
	if len(d.Where) > 0 {
		text += ", in " + strings.Join(d.Where, ", ")
	}
	if d.File != "" {
		text += " (rollback.Replay plays " + d.File + ")"
	}
	return text
}

// name notes the pieces of one game that another lacks, by the hashes of the other's.
func (d *Desync) name(h *pack.Host, pieces []pack.StateHash, others []uint32) {
	others = slices.Sorted(slices.Values(others))
	for _, piece := range pieces {
		if _, isShared := slices.BinarySearch(others, hashOf(piece)); isShared {
			continue
		}
		isFirstComponent := piece.Component != "" && d.Component == ""
		if isFirstComponent {
			d.Entity, d.Component = piece.Entity, piece.Component
		}
		if len(d.Where) < maxNamed || isFirstComponent {
			d.Where = append(d.Where, piece.Describe(h))
		}
	}
}

// hashOf leaves out a variable's description, which may hold a Go package's path, and so differ between two builds.
func hashOf(piece pack.StateHash) uint32 {
	key := fnv.New64a()
	_, _ = io.WriteString(key, piece.Component) // a hash takes any write
	const spread = 0x9e3779b97f4a7c15           // from the golden ratio
	mixed := (piece.Hash ^ key.Sum64() + uint64(piece.Entity)*spread) * spread
	return uint32(mixed >> 32)
}

func hashesOf(pieces []pack.StateHash) []uint32 {
	hashes := make([]uint32, len(pieces))
	for i, piece := range pieces {
		hashes[i] = hashOf(piece)
	}
	return hashes
}

// hashOfAll is a sum, so the pieces' order does not count.
func hashOfAll(pieces []pack.StateHash) (sum uint32) {
	for _, piece := range pieces {
		sum += hashOf(piece)
	}
	return sum
}
