package pack

import (
	"hash/fnv"
	"io"
	"math/rand/v2"
)

// Seed returns the seed that all the engine's random numbers follow from.
func (h *Host) Seed() uint64 { return h.config.Seed }

// Rand returns the game's random numbers, which scripts share.
func (h *Host) Rand() *rand.Rand { return h.rand }

// Dice returns the source of [Host.Rand]. Copy it to read its state, assign to it to set that, or call its Seed.
func (h *Host) Dice() *rand.PCG { return h.dice }

// NewRand returns random numbers of their own, which follow from the seed and a name. Use it for effects,
// so that drawing more sparks does not change the game's dice. If the game depends on them, give them to [Keep].
func (h *Host) NewRand(name string) *rand.Rand { return rand.New(newDice(h.config.Seed, name)) }

func newDice(seed uint64, name string) *rand.PCG {
	stream := fnv.New64a()
	_, _ = io.WriteString(stream, name) // a hash takes any write
	return rand.NewPCG(seed, stream.Sum64())
}
