package rollback

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback/internal/timeline"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
)

// bindKeys binds the test games' actions, in the order that a move has them.
func bindKeys(h *pack.Host) {
	keys := input.From(h)
	h.Report(keys.Bind("east", input.Right))
	h.Report(keys.Bind("fire", input.Space))
	h.Report(keys.Bind("west", input.Left))
}

// brawl is a sofa game for four, in which all that a rewind must undo happens often: spawns, deaths, dice, timers and kept state.
func brawl(h *pack.Host) error {
	bindKeys(h)
	keys, transforms := input.From(h), transform.From(h)
	var scores [4]int
	pack.Keep(h, "scores", &scores)
	for number := 1; number <= len(scores); number++ {
		h.Spawn(pack.Name(fmt.Sprint("Hero", number)), transform.At(100*float64(number), 100), pack.OnFixedUpdate(func(hero ecs.Entity, _ float64) {
			player := keys.Player(number)
			transforms.Move(hero, pack.V(2*player.Axis("west", "east"), 0))
			if player.Pressed("fire") {
				shot := h.Spawn(transform.At(transforms.Of(hero).Position.X, 100*h.Rand().Float64()))
				h.For(shot).After(0.2*h.Rand().Float64(), func() {
					scores[number-1] += 1 + h.Rand().IntN(3)
					h.Destroy(shot)
				})
			}
		}))
	}
	return nil
}

// table is a server with one rollback room, "match", whose scene is a function.
type table struct {
	*roomtest.Table
	t      *testing.T
	game   []jengine.Option
	folder string
}

func start(t *testing.T, kind server.Kind, scene func(*pack.Host) error, more ...jengine.Option) *table {
	kind.Mode, kind.Scene = server.Rollback, "match"
	folder := t.TempDir()
	game := append(more, jengine.WithScene("match", scene))
	return &table{t: t, folder: folder, game: game, Table: roomtest.Start(t, game, server.WithRoom("match", kind), server.WithSeed(5))}
}

func (tb *table) factory() pack.Factory {
	return jengine.Factory(append(slices.Clip(tb.game), jengine.WithPackages(net.New(), online.New(), New()))...)
}

// client adds one that has yet to join.
func (tb *table) client(line net.BadLine, more ...jengine.Option) client {
	c := tb.Client(line, append(more, jengine.WithPackages(New(WithRecordings(tb.folder))))...)
	return client{Client: c, System: From(c.Host), keys: input.From(c.Host)}
}

type client struct {
	*roomtest.Client
	*System
	keys *input.State
}

func lineOf(delay int) net.BadLine {
	return net.BadLine{Delay: time.Duration(delay) * time.Millisecond}
}

func (tb *table) join(line net.BadLine, options online.Options, more ...jengine.Option) client {
	tb.t.Helper()
	c := tb.client(line, more...)
	tb.Ask(c.Client, "match", options)
	if c.Online.Status() != online.Joined {
		tb.t.Fatalf("the client is %s: %s", c.Online.Status(), c.Online.Reason())
	}
	return c
}

// pair joins two players on lines of one delay, and plays until both have begun.
func (tb *table) pair(delay int, more ...jengine.Option) (a, b client) {
	a, b = tb.join(lineOf(delay), online.Options{}, more...), tb.join(lineOf(delay), online.Options{})
	tb.Until("the start", func() bool { return a.Stats().Confirmed > 30 && b.Stats().Confirmed > 30 })
	return a, b
}

// mash changes a client's keys now and then.
func (c client) mash(dice *rand.Rand) {
	key := []input.Button{input.Left, input.Right, input.Space}[dice.IntN(3)]
	switch dice.IntN(60) {
	case 0:
		c.keys.Press(key)
	case 1:
		c.keys.Release(key)
	case 2:
		c.keys.Tap(input.Space)
	}
}

func (tb *table) mashFor(steps int, dice *rand.Rand, clients ...client) {
	for range steps {
		for _, c := range clients {
			c.mash(dice)
		}
		tb.Steps(1)
	}
}

func (c client) x(name string) float64 {
	return transform.From(c.Match()).Of(c.Match().Find(name)).Position.X
}

// confirmedMoves works out from a journal what each confirmed tick was last run with.
func confirmedMoves(j *journal) (moves []timeline.Moves) {
	for _, op := range j.Ops {
		if op >= 0 {
			moves = append(moves, j.Moves[op])
		} else if op <= opLoad {
			moves = moves[:opLoad-op]
		}
	}
	return moves[:len(j.Hashes)]
}

// playOnOneSofa plays some moves in an ordinary engine, with a gamepad for each player, and returns each tick's hash.
func playOnOneSofa(t *testing.T, scene func(*pack.Host) error, seed uint64, moves []timeline.Moves) (hashes []uint32) {
	pads := []input.Button{input.PadRight, input.PadA, input.PadLeft}
	g := enginetest.Start(t, jengine.WithSeed(seed), jengine.WithScene("match", func(h *pack.Host) error {
		err := scene(h)
		for i, action := range []input.Button{"east", "fire", "west"} {
			h.Report(input.From(h).Bind(action, pads[i]))
		}
		return err
	}))
	for _, tick := range moves {
		for seat, move := range tick {
			for i, button := range pads {
				input.From(g.Host).Inject(input.Event{Button: button, ID: seat + 1, Value: move.Push(i)})
			}
		}
		g.Tick()
		hashes = append(hashes, hashOfAll(g.StateHashes()))
	}
	return hashes
}

// wantAgreement fails unless some clients have the same hashes, as far as each has confirmed, and that is at least some ticks.
func wantAgreement(t *testing.T, least int, clients ...client) {
	t.Helper()
	for i, c := range clients {
		first, own := clients[0].peer.journal.Hashes, c.peer.journal.Hashes
		both := min(len(first), len(own))
		if both < least || !slices.Equal(first[:both], own[:both]) {
			t.Fatalf("client %d does not agree with the first for %d ticks: it has %+v", i, least, c.Stats())
		}
	}
}
