package realm

import (
	"errors"
	"slices"
)

var (
	errDefeated = errors.New("the party was defeated")
	errStuck    = errors.New("the errand could not be done")
)

// Limits on one errand, so that each ends however the tables are written.
const (
	maxAttempts    = 3      // after a defeat, each with one more turn of guarding
	maxBattleTurns = 10_000 // a foe's on_win can start the next battle for ever
	maxRoutePlans  = 50     // people can get in the way again and again
	maxHuntSteps   = 2000   // the chance of an encounter can be tiny
)

// errandRunner plays one errand on its own copy of a game, and writes down the commands.
type errandRunner struct {
	*quest
	game       *Game
	before     *Game // the game just before the errand's last move or question
	steps      []Step
	guardTurns int // turns spent guarding at the start of each fight, which changes how the dice fall
	fights     int // so far
}

// attempt plays a task on a copy of a game. After a defeat it tries again, with the dice falling differently.
func (q *quest) attempt(g *Game, t *task) (r *errandRunner, err error) {
	for guardTurns := range maxAttempts {
		r = &errandRunner{quest: q, game: g.Clone(), before: g, guardTurns: guardTurns}
		err = r.run(t)
		if !errors.Is(err, errDefeated) {
			break
		}
	}
	return r, err
}

// doStep runs one command, and writes it down if it succeeds.
func (r *errandRunner) doStep(step Step) error {
	if err := step.Do(r.game); err != nil {
		return err
	}
	r.steps = append(r.steps, step)
	return nil
}

// doAndFight runs a command, fights any battle that it starts, and then rests if anyone is hurt.
func (r *errandRunner) doAndFight(step Step) error {
	if err := r.doStep(step); err != nil {
		return err
	}
	g := r.game
	if g.battle != nil {
		if err := r.fight(); err != nil {
			return err
		}
	}
	switch {
	case g.partyDown():
		return errDefeated
	case slices.ContainsFunc(g.party, func(m member) bool { return m.hp < m.maxHP() }):
		return r.doStep(Step{Command: "rest", Hours: 1})
	}
	return nil
}

// fight plays the battle that is under way, and any that follow straight on from it.
func (r *errandRunner) fight() error {
	r.fights++
	guardTurnsLeft := r.guardTurns
	for turn := 0; r.game.battle != nil; turn++ {
		if turn == maxBattleTurns {
			return errStuck
		}
		next := Step{Command: "battle_auto"}
		if r.game.battle.current().Party && guardTurnsLeft > 0 {
			next.Command = "battle_guard"
			guardTurnsLeft--
		}
		if err := r.doStep(next); err != nil {
			return errStuck
		}
	}
	return nil
}

// restUntil rests for the fewest hours after which ready is true.
func (r *errandRunner) restUntil(ready func() bool) error {
	const maxHours = maxWait / 60
	// Find the hour by winding the clock on, and then put it back, so that the time passes in a real command.
	g := r.game
	now := g.clock
	hours := 0
	for hours <= maxHours && !ready() {
		hours++
		g.clock += 60
	}
	g.clock = now
	switch {
	case hours > maxHours:
		return errStuck
	case hours == 0:
		return nil
	}
	return r.doStep(Step{Command: "rest", Hours: hours})
}

// run walks to a task and does it. For an item, a guard or a door, the walk's last step is the task.
func (r *errandRunner) run(t *task) error {
	if err := r.walkTo(t); err != nil {
		return err
	}
	switch t.kind {
	case taskAsk:
		return r.ask(t)
	case taskHunt:
		return r.hunt()
	case taskScript:
		return r.doStep(Step{Command: "effect", Text: t.word})
	default:
		return nil
	}
}

// walkTo takes the party to a task. It plans again whenever somebody is in the way or an effect has moved the party.
func (r *errandRunner) walkTo(t *task) error {
	for plans := range maxRoutePlans {
		avoidPeople := plans > 0
		routes := r.routesFrom(r.game, avoidPeople)
		last := routes.lastStepTo(t)
		if !last.exists() { // whoever is in the way may have gone in an hour
			if err := r.doStep(Step{Command: "rest", Hours: 1}); err != nil {
				return err
			}
			continue
		}
		if arrived, err := r.follow(routes.path(last)); arrived || err != nil {
			return err
		}
	}
	return errStuck
}

// follow walks a list of directions, and waits at any door that opens only at certain times. It stops early, with no
// error, if a step is refused or leaves the party somewhere unplanned.
func (r *errandRunner) follow(path []point) (arrived bool, err error) {
	g := r.game
	for i, direction := range path {
		isLast := i == len(path)-1
		expected := place{area: g.at.area, point: g.at.add(direction)}
		if d := expected.door(); d != nil {
			expected = d.to
			if err := r.restUntil(func() bool { return g.firstUnmet(d.needs) == nil }); err != nil {
				return false, errStuck
			}
		}
		if isLast {
			r.before = g.Clone()
		}
		err := r.doAndFight(Step{Command: "move", DX: direction.x, DY: direction.y})
		if errors.Is(err, ErrRefused) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		if g.at != expected && !isLast {
			return false, nil
		}
	}
	return true, nil
}

// ask waits until a task's person is in earshot and awake, and then asks them about its word.
func (r *errandRunner) ask(t *task) error {
	g := r.game
	err := r.restUntil(func() bool {
		entry := g.entryIfPresent(t.person)
		canTalk := entry != nil && !entry.asleep && g.at.area.inEarshot(g.at.point, entry.point)
		return canTalk && g.firstUnmet(t.needs) == nil
	})
	if err != nil {
		return err
	}
	for g.talking != t.person { // each talk turns to the next person in earshot
		if err := r.doStep(Step{Command: "talk"}); err != nil {
			return err
		}
	}
	r.before = g.Clone()
	if err := r.doAndFight(Step{Command: "say", Text: t.word}); err != nil {
		return err
	}
	if g.talking == nil {
		return nil
	}
	return r.doStep(Step{Command: "end_talk"})
}

// hunt walks to and fro until something attacks.
func (r *errandRunner) hunt() error {
	// Directions in order of preference. The second list tends to undo the first, so the party stays near where it is.
	north, east, south, west := directions[0], directions[1], directions[2], directions[3]
	preferences := [2][]point{{north, east, south, west}, {south, west, east, north}}
	fightsBefore := r.fights
	for steps := 0; r.fights == fightsBefore; steps++ {
		preferred := preferences[steps%2]
		i := slices.IndexFunc(preferred, r.isPlainStep)
		if i < 0 || steps == maxHuntSteps {
			return errStuck
		}
		if err := r.doAndFight(Step{Command: "move", DX: preferred[i].x, DY: preferred[i].y}); err != nil {
			return err
		}
	}
	return nil
}

// isPlainStep reports whether a step leads to a free square that has no door and no unbeaten guard.
func (r *errandRunner) isPlainStep(direction point) bool {
	g := r.game
	to := g.at.add(direction)
	contents := g.at.area.contents[to]
	guarded := contents.guard != nil && g.flags[contents.guard.flag] == 0
	return g.at.area.isOpen(to) && !g.occupied(to) && contents.door == nil && !guarded
}
