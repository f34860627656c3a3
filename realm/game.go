package realm

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
)

// ErrRefused matches the error of an action that the rules forbid just now, such as a step into a wall or a blow
// out of turn. Such an action changes nothing. For scripts it is not an error.
var ErrRefused = errors.New("the rules forbid it")

// refusal is the error of an action that the rules forbid. Every refusal matches [ErrRefused].
type refusal string

func (r refusal) Error() string        { return string(r) }
func (r refusal) Is(target error) bool { return target == ErrRefused }

const (
	errPaused   refusal = "the game is paused"
	errInBattle refusal = "a battle is being fought"
	errNoBattle refusal = "there is no battle"
	errAllDown  refusal = "the whole party is down"
	errNotAStep refusal = "a step is one square north, east, south or west"
	errBlocked  refusal = "the way is blocked"
)

// Game is one playing of a [World]. It belongs to one goroutine. The same seed and actions give the same game.
type Game struct {
	world *World `keep:"-"`
	seed  uint64
	progress

	listeners     []*listener // replaced, not edited, so that one may be cancelled during a delivery
	afterAction   func()      // runs after each action, before its events are delivered
	pendingEvents []Event     // raised by the action under way, and not yet delivered
	actionDepth   int         // how many actions are under way, one inside another
	revision      int         // counts actions, for those who cache a view
}

// progress is all that play changes. Every pointer from it into the [World] is tagged `keep:"-"`, so that a snapshot
// notes which row is meant, and neither copies nor hashes the tables.
type progress struct {
	at        place
	clock     clock
	steps     int
	gold      int
	party     []member // never empty; the first is the leader
	flags     map[string]int
	virtues   []int    // in the config's order
	heard     []string // replaced, not edited, so clones share it
	paused    bool
	talking   *person `keep:"-"` // nil if there is no conversation
	lastReply string  // in this conversation
	battle    *battle // nil if there is none
	random    rand.PCG
}

// randomStream is the second half of the generator's seed: "realm" in ASCII. Changing it would change every game.
const randomStream = 0x7265616c6d

// NewGame returns a fresh party at the start.
func (w *World) NewGame(seed uint64) *Game {
	g := &Game{world: w, seed: seed}
	g.Restart()
	return g
}

// Restart begins the game again, with the seed that it was made with.
func (g *Game) Restart() {
	defer g.beginAction().endAction()
	w := g.world
	g.progress = progress{
		at: w.start, clock: firstMorning, gold: w.config.startGold, flags: map[string]int{},
		virtues: slices.Repeat([]int{w.config.virtueStart}, len(w.config.virtues)), random: *rand.NewPCG(g.seed, randomStream),
	}
	for _, h := range w.heroes.all {
		if !h.companion {
			g.party = append(g.party, newMember(h, 1))
		}
	}
}

// Clone returns a game that goes on from here independently, dice and any battle included, with no listeners.
// Its cost follows the party and the flags that are set, not the size of the world.
func (g *Game) Clone() *Game {
	c := &Game{world: g.world, seed: g.seed, progress: g.progress}
	c.party = slices.Clone(g.party)
	c.flags = maps.Clone(g.flags)
	c.virtues = slices.Clone(g.virtues)
	if g.battle != nil {
		c.battle = new(*g.battle)
		c.battle.fighters = slices.Clone(g.battle.fighters)
	}
	return c
}

// SetPaused holds the clock, the walking, the talking and any battle, or lets them go on.
func (g *Game) SetPaused(paused bool) {
	defer g.beginAction().endAction()
	g.paused = paused
}

// Flag returns a flag's value. One that is not set is 0.
func (g *Game) Flag(name string) int { return g.flags[name] }

// checkCanAct says why the party cannot act on the map, if that is so.
func (g *Game) checkCanAct() error {
	switch {
	case g.paused:
		return errPaused
	case g.battle != nil:
		return errInBattle
	case g.partyDown():
		return errAllDown
	}
	return nil
}

// roll returns a number from 0 to n-1. It uses only the generator's raw output, which Go keeps the same for good.
func (g *Game) roll(n int) int { return int(g.random.Uint64() % uint64(n)) }

// chance returns true with probability p. The top 53 bits of a draw are as many as a float64 holds exactly.
func (g *Game) chance(p float64) bool { return float64(g.random.Uint64()>>11)/(1<<53) < p }
