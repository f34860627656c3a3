package timeline

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/net/internal/relay"
	"github.com/jengine-go/jengine/net/internal/track"
	"github.com/jengine-go/jengine/net/internal/wire"
)

// toy is a game whose state is a hash of all its moves. One state in a few hundred must be sure.
type toy struct {
	states    []uint64 // before each tick, and after the last
	saved     map[int]bool
	confirmed []uint64
}

func next(state uint64, moves Moves) uint64 {
	for _, move := range moves {
		state = (state+uint64(move.Player)+uint64(len(move.Pushes))<<8)*0x9e3779b97f4a7c15 + 1
		state ^= state >> 29
	}
	return state
}

func mustBeSure(state uint64) bool { return state%300 == 0 }

func (g *toy) Save(tick int) error {
	g.saved[tick] = true
	return nil
}

func (g *toy) Load(tick int) error {
	if present := len(g.states) - 1; !g.saved[tick] || tick < len(g.confirmed) || present-tick > wire.MaxWindow {
		return fmt.Errorf("tick %d cannot be loaded at tick %d", tick, present)
	}
	g.states = g.states[:tick+1]
	return nil
}

func (g *toy) Run(tick int, moves Moves) bool {
	g.states = append(g.states, next(g.states[tick], moves))
	return mustBeSure(g.states[tick+1])
}

func (g *toy) Confirm(tick int) bool {
	g.confirmed = append(g.confirmed, g.states[tick+1])
	return true
}

// parcel is something on its way over a line.
type parcel struct {
	due     int
	deliver func() error
}

// client is a timeline, its line, and the room's end of that.
type client struct {
	*Timeline
	game *toy
	lag  int // in ticks, each way

	up, down []parcel
	sent     []int // how much of each track; nil while the room has no connection
	cutUntil int   // 0 while the line is whole
	wakesAt  int   // until then it runs no frame
}

// world is a room and its clients, by seat. The one at 0 is a spectator.
type world struct {
	t       *testing.T
	dice    *rand.Rand
	relay   *relay.Relay
	clients []*client
	players int
	now     int
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("in step %d: %v", w.now, err)
	}
}

func (w *world) join(seat int) {
	game := &toy{states: []uint64{1}, saved: map[int]bool{}}
	c := &client{Timeline: New(game, len(w.clients)-1, seat), game: game, lag: w.dice.IntN(20)}
	w.retune(c)
	w.clients[seat] = c
	w.connect(c)
}

func (w *world) retune(c *client) {
	c.Delay = w.dice.IntN(wire.MaxInputDelay + 1)
	c.Window = 1 + w.dice.IntN(wire.MaxWindow)
}

func (w *world) post(c *client, line *[]parcel, deliver func() error) {
	if c.cutUntil == 0 {
		*line = append(*line, parcel{due: w.now + c.lag + w.dice.IntN(4), deliver: deliver})
	}
}

func (w *world) deliver(line *[]parcel) {
	for ; len(*line) > 0 && (*line)[0].due <= w.now; *line = (*line)[1:] {
		w.must((*line)[0].deliver())
	}
}

func (w *world) send(c *client, move wire.OwnMove) {
	w.post(c, &c.up, func() error { return w.relay.Take(c.seat, move) })
}

func (w *world) connect(c *client) {
	c.cutUntil, c.sent = 0, nil
	if c.seat != 0 && c.Present() > 0 {
		w.relay.StopWaiting(c.seat) // a room learns of a cut by now, at the latest
	}
	from, unsettled := c.Reconnect()
	w.post(c, &c.up, func() error {
		c.sent = slices.Repeat([]int{from}, len(w.clients)-1)
		return nil
	})
	for _, move := range unsettled {
		w.send(c, move)
	}
}

func (w *world) cut(c *client) {
	c.up, c.down = nil, nil
	c.cutUntil = w.now + 1 + w.dice.IntN(200)
}

// disturb now and then does one of the things that go wrong in a match.
func (w *world) disturb() {
	seat := w.dice.IntN(len(w.clients))
	switch c := w.clients[seat]; w.dice.IntN(500) {
	case 0:
		w.cut(c)
	case 1:
		for _, each := range w.clients {
			w.cut(each)
		}
	case 2:
		c.wakesAt = w.now + w.dice.IntN(300)
	case 3, 4, 5:
		w.retune(c)
	case 6:
		if seat != 0 {
			w.players++
			w.relay.Seat(seat, w.players)
		}
		w.join(seat)
	}
}

func (w *world) step() {
	w.now++
	for _, c := range w.clients {
		w.deliver(&c.up)
	}
	w.must(w.relay.Tick())
	for _, c := range w.clients {
		for i := range c.sent {
			known := &w.relay.Tracks()[i]
			stretch := wire.Stretch{Seat: i + 1, Runs: known.Runs(c.sent[i], track.MaxTicks)}
			c.sent[i] = known.Len()
			w.post(c, &c.down, func() error { return c.Learn(stretch) })
		}
		if w.now >= c.wakesAt {
			w.playFrame(c)
		}
	}
}

func (w *world) playFrame(c *client) {
	if c.cutUntil != 0 && w.now >= c.cutUntil {
		w.connect(c)
	}
	w.deliver(&c.down)
	pushes := func() string { return "\x7f\x7f"[:1+(w.now/20+c.seat)%2] }
	if move, mustSend := c.Step(pushes); mustSend {
		w.send(c, move)
	}
	w.must(c.Advance())
	if slices.ContainsFunc(c.game.states[c.Confirmed()+1:], mustBeSure) {
		w.t.Fatalf("in step %d, seat %d shows a guess that must be sure", w.now, c.seat)
	}
}

// truth returns the state after each settled tick.
func (w *world) truth() (states []uint64) {
	state := uint64(1)
	for tick := range w.relay.Settled() {
		var moves Moves
		for i := range w.relay.Tracks() {
			moves[i] = w.relay.Tracks()[i].At(tick)
		}
		state = next(state, moves)
		states = append(states, state)
	}
	return states
}

func TestPeersAgreeAndPlayOnWhateverHappensToTheirLines(t *testing.T) {
	const stormy, calm = 1500, 600
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := &world{t: t, dice: rand.New(rand.NewPCG(seed, 0))}
			w.players = 1 + w.dice.IntN(4)
			w.relay = relay.New([]int{1, 2, 3, 4}[:w.players], wire.TicksPerSecond)
			w.clients = make([]*client, 1+w.players)
			for seat := range w.clients {
				w.join(seat)
			}
			for w.now < stormy+calm {
				if w.now < stormy {
					w.disturb()
				}
				w.step()
			}
			settled := w.relay.Settled()
			for range calm {
				w.step()
			}
			w.wantAgreementSince(settled)
		})
	}
}

// wantAgreementSince fails unless all have confirmed the truth past some tick, and every player's moves have counted since.
func (w *world) wantAgreementSince(settled int) {
	truth := w.truth()
	for seat, c := range w.clients {
		if c.Confirmed() < settled+10 || !slices.Equal(c.game.confirmed, truth[:c.Confirmed()]) {
			w.t.Errorf("seat %d has confirmed %d ticks, of which some are wrong or too few are past %d", seat, c.Confirmed(), settled)
		}
	}
	for i := range w.relay.Tracks() {
		if slices.ContainsFunc(w.relay.Tracks()[i].Runs(settled, track.MaxTicks), func(run wire.Run) bool { return run.Pushes == "" }) {
			w.t.Errorf("seat %d is still put at rest", i+1)
		}
	}
}
