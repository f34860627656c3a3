// Package timeline is the rules by which one peer plays a match of rollback: what it guesses, when it rewinds, and when it waits.
// It knows no engine and no connection.
//
// The room's tracks are the truth for every seat, this peer's own too. Its own moves are only very good guesses, so one that has
// reached the room too late is corrected like any other.
package timeline

import (
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/net/internal/track"
	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// maxTicksInFrame bounds the work of one frame, for a peer that is catching up. It is more than any window.
	maxTicksInFrame = 100
	// A spectator who falls further behind the match than farBehind ticks jumps to cushion ticks behind it.
	farBehind, cushion = 30, 6
	// maxChanges bounds the memory of the tracks, whatever a server sends. It is twice what a room allows.
	maxChanges = 1 << 21
)

// Moves is what every seat does in one tick.
type Moves [wire.MaxMatchSeats]wire.Move

// Game is what a timeline plays. Ticks count from 0.
type Game interface {
	// Save keeps the game as it stands before a tick. At most wire.MaxWindow ticks are run between that and its Load.
	Save(tick int) error
	// Load puts the game back to before a tick.
	Load(tick int) error
	// Run runs the next tick. It reports whether that has done what no player may see undone, such as changing the scene.
	Run(tick int, moves Moves) (mustBeSure bool)
	// Confirm says that a tick's last run is final. It reports whether the game goes on.
	Confirm(tick int) (goesOn bool)
}

// Timeline is one peer's view of a match.
type Timeline struct {
	Delay, Window int // in ticks; they may be changed between calls

	game   Game
	seat   int // 0 for a spectator
	tracks []track.Track
	resent []int // for each track, how far the connection has come; what it sends again is skipped

	nextMove int            // the tick of this peer's next own move
	guesses  map[int]string // its own moves that the room has yet to settle, by tick

	present   int     // how many ticks have been run
	confirmed int     // how many of them are final
	played    []Moves // with which those after that were run
	barrier   int     // a tick that waits until its moves are known, or -1
	isOver    bool

	rewinds, rerun int
}

// New returns the timeline of a seat, or with 0 of a spectator.
func New(game Game, seats, seat int) *Timeline {
	return &Timeline{
		game: game, seat: seat, tracks: make([]track.Track, seats), resent: make([]int, seats), guesses: map[int]string{}, barrier: -1,
	}
}

// Known returns for how many ticks every seat's move is known.
func (t *Timeline) Known() int { return track.Shortest(t.tracks) }

// Present returns how many ticks have been run.
func (t *Timeline) Present() int { return t.present }

// Confirmed returns how many of them are final.
func (t *Timeline) Confirmed() int { return t.confirmed }

// Rewinds returns how often a guess was wrong, and how many ticks were undone in all.
func (t *Timeline) Rewinds() (count, ticks int) { return t.rewinds, t.rerun }

// IsOver reports whether the game has ended in a tick that is final.
func (t *Timeline) IsOver() bool { return t.isOver }

// IsCatchingUp reports whether the match is further on than one frame can go.
func (t *Timeline) IsCatchingUp() bool { return t.Known()-t.present > maxTicksInFrame }

// IsWaiting reports whether the game can go no further until more moves are known.
func (t *Timeline) IsWaiting() bool {
	known := t.Known()
	if t.seat == 0 {
		return t.target() >= known
	}
	return known == 0 || t.barrier >= known || t.target()-known >= t.Window
}

// Lead returns how far this peer's moves are past the slowest other's.
func (t *Timeline) Lead() int {
	slowest := track.MaxTicks
	for i := range t.tracks {
		if i+1 != t.seat {
			slowest = min(slowest, t.tracks[i].Len())
		}
	}
	return t.nextMove - slowest
}

// target is how many ticks should have been run by now.
func (t *Timeline) target() int { return max(t.nextMove-t.Delay, 1) }

// Reconnect starts on a new connection. It returns the tick to follow the match from, and the own moves that may have been lost.
func (t *Timeline) Reconnect() (from int, unsettled []wire.OwnMove) {
	from = t.Known()
	for i := range t.resent {
		t.resent[i] = from
	}
	for tick := t.nextMove - len(t.guesses); tick < t.nextMove; tick++ {
		unsettled = append(unsettled, wire.OwnMove{Tick: tick, Lead: t.Lead(), Pushes: t.guesses[tick]})
	}
	return from, unsettled
}

// Learn takes in moves that the room has settled.
func (t *Timeline) Learn(stretch wire.Stretch) error {
	if stretch.Seat > len(t.tracks) {
		return fmt.Errorf("the room has no seat %d", stretch.Seat)
	}
	known, reached := &t.tracks[stretch.Seat-1], &t.resent[stretch.Seat-1]
	for _, run := range stretch.Runs {
		*reached += run.Ticks
		if *reached > track.MaxTicks || track.Changes(t.tracks) > maxChanges {
			return errors.New("the match is longer than any can be")
		}
		known.Add(run.Move, *reached-known.Len())
	}
	if stretch.Seat == t.seat {
		for tick := t.nextMove - len(t.guesses); tick < min(known.Len(), t.nextMove); tick++ {
			delete(t.guesses, tick)
		}
		t.nextMove = max(t.nextMove, known.Len()) // the room has moved for this seat meanwhile
	}
	return nil
}

// Step is called each time that a tick's worth of time has passed. Unless the game must wait, it takes the player's next move, and
// returns that for the room.
func (t *Timeline) Step(pushes func() string) (move wire.OwnMove, mustSend bool) {
	if t.seat == 0 && t.Known()-t.target() > farBehind {
		t.nextMove = t.Known() - cushion + t.Delay
	}
	if t.isOver || t.IsWaiting() || t.seat != 0 && t.IsCatchingUp() {
		return move, false
	}
	t.nextMove++
	if t.seat == 0 {
		return move, false
	}
	move = wire.OwnMove{Tick: t.nextMove - 1, Lead: t.Lead(), Pushes: pushes()}
	t.guesses[move.Tick] = move.Pushes
	return move, true
}

// movesAt returns what is known of a tick. For the rest, each other player is taken to go on as they were.
func (t *Timeline) movesAt(tick int) (moves Moves) {
	for i := range t.tracks {
		moves[i] = t.tracks[i].At(tick)
	}
	if pushes, isGuessed := t.guesses[tick]; isGuessed {
		moves[t.seat-1].Pushes = pushes
	}
	return moves
}

// Advance rewinds to the first wrong guess, and runs the game as far as it should be.
func (t *Timeline) Advance() error {
	known := t.Known()
	goal := max(t.target(), t.present)
	if t.seat == 0 {
		goal = min(goal, known)
	}
	if err := t.undoWrongGuesses(); err != nil {
		return err
	}
	t.confirm(known)
	for range maxTicksInFrame {
		if t.isOver || known == 0 || t.present >= min(goal, known+wire.MaxWindow) || t.present == t.barrier && t.barrier >= known {
			break
		}
		if err := t.runNext(known); err != nil {
			return err
		}
		t.confirm(known)
	}
	return nil
}

// PlayOut is the last Advance, for when no more moves will come. It runs those that are known, as far as one frame can.
func (t *Timeline) PlayOut() error {
	t.nextMove = max(t.nextMove, t.Known()+t.Delay)
	return t.Advance()
}

func (t *Timeline) undoWrongGuesses() error {
	for i, played := range t.played {
		if tick := t.confirmed + i; played != t.movesAt(tick) {
			t.rewinds++
			t.rerun += t.present - tick
			t.barrier = -1 // the game may come out otherwise now
			return t.rewind(tick)
		}
	}
	return nil
}

func (t *Timeline) rewind(tick int) error {
	t.present = tick
	t.played = t.played[:tick-t.confirmed]
	return t.game.Load(tick)
}

// runNext runs a tick. A guess that has led to what must be sure is undone at once.
func (t *Timeline) runNext(known int) error {
	tick := t.present
	isGuess := tick >= known
	if isGuess {
		if err := t.game.Save(tick); err != nil {
			return err
		}
	}
	moves := t.movesAt(tick)
	mustBeSure := t.game.Run(tick, moves)
	t.played = append(t.played, moves)
	t.present++
	if isGuess && mustBeSure {
		t.barrier = tick
		return t.rewind(tick)
	}
	return nil
}

// confirm passes on the ticks that were run with the moves that are now known.
func (t *Timeline) confirm(known int) {
	for t.confirmed < min(known, t.present) && !t.isOver {
		t.isOver = !t.game.Confirm(t.confirmed)
		t.confirmed++
		t.played = t.played[1:]
	}
}
