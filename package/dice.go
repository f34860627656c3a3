package pack

import (
	"encoding/hex"
	"errors"
	"hash/fnv"
	"io"
	"math/rand/v2"

	"github.com/jengine-go/jengine/script"
)

// Seed returns the seed that all the engine's random numbers follow from.
func (h *Host) Seed() uint64 { return h.config.Seed }

// Rand returns the game's random numbers, which scripts share.
func (h *Host) Rand() *rand.Rand { return h.rand }

// Dice returns the source of [Host.Rand]. Copy it to read its state, and assign to it to set that.
func (h *Host) Dice() *rand.PCG { return h.dice }

// Reseed starts [Host.Rand] again, as it starts in an engine with that seed. [Host.Seed] does not change.
func (h *Host) Reseed(seed uint64) { *h.dice = *newDice(seed, "") }

// NewRand returns random numbers of their own, which follow from the seed and a name. Use it for effects,
// so that drawing more sparks does not change the game's dice. If the game depends on them, give them to [Keep].
func (h *Host) NewRand(name string) *rand.Rand { return rand.New(newDice(h.config.Seed, name)) }

func newDice(seed uint64, name string) *rand.PCG {
	stream := fnv.New64a()
	_, _ = io.WriteString(stream, name) // a hash takes any write
	return rand.NewPCG(seed, stream.Sum64())
}

func registerDiceCommands(h *Host, group *script.Group) {
	script.Command1(group, "reseed(seed)", "Starts the game's random numbers again from a seed.", func(seed uint64) error {
		h.Reseed(seed)
		return nil
	})
	script.Query0(group, "dice()", "The state of the game's random numbers, as text.", func() (string, error) {
		state, err := h.dice.MarshalBinary()
		return hex.EncodeToString(state), err
	})
	script.Command1(group, "set_dice(state)", "Puts the random numbers back in a state that Game.dice gave.", func(text string) error {
		state, err := hex.DecodeString(text)
		if err != nil || h.dice.UnmarshalBinary(state) != nil {
			return errors.New("this is not a state that Game.dice gave")
		}
		return nil
	})
}
