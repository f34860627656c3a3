package realm

import (
	"errors"
	"slices"
)

var (
	errDefeated = errors.New("the party was defeated")
	errStuck    = errors.New("the errand could not be done")
)

// runner plays one errand on its own copy of a game, and writes down the commands.
type runner struct {
	*quest
	game    *Game
	before  *Game // the game just before the errand's last move or question
	steps   []Step
	caution int // turns spent guarding at the start of each fight, which changes how the dice fall
	fights  int
}

// attempt tries an errand, again if it ends in defeat.
func (q *quest) attempt(g *Game, s *source) (r *runner, err error) {
	for caution := range 3 {
		r = &runner{quest: q, game: g.Clone(), before: g, caution: caution}
		if err = r.run(s); !errors.Is(err, errDefeated) {
			break
		}
	}
	return r, err
}

func (r *runner) do(step Step) error {
	if err := step.Do(r.game); err != nil {
		return err
	}
	r.steps = append(r.steps, step)
	return nil
}

// act is do, and then any fight that follows and a rest to heal.
func (r *runner) act(step Step) error {
	g, err := r.game, r.do(step)
	if err != nil {
		return err
	}
	if g.battle != nil {
		r.fights++
	}
	const endless = 10_000 // turns; a foe's on_win can start the next battle for ever
	for turn, guarded := 0, 0; g.battle != nil; turn++ {
		next := Step{Command: "battle_auto"}
		if g.battle.current().Party && guarded < r.caution {
			next.Command, guarded = "battle_guard", guarded+1
		}
		if turn == endless || r.do(next) != nil {
			return errStuck
		}
	}
	switch {
	case g.over():
		return errDefeated
	case slices.ContainsFunc(g.party, func(m member) bool { return m.hp < m.maxHP() }):
		return r.do(Step{Command: "rest", Hours: 1})
	}
	return nil
}

// await rests for the fewest hours after which ready is true.
func (r *runner) await(ready func() bool) error {
	g, now := r.game, r.game.clock
	hours := 0
	for ; hours*60 <= maxWait && !ready(); g.clock += 60 {
		hours++
	}
	switch g.clock = now; {
	case hours*60 > maxWait:
		return errStuck
	case hours == 0:
		return nil
	}
	return r.do(Step{Command: "rest", Hours: hours})
}

func (r *runner) run(s *source) error {
	if err := r.walkTo(s); err != nil {
		return err
	}
	switch s.kind {
	case byAsking:
		return r.ask(s)
	case byHunting:
		return r.hunt()
	case byScript:
		return r.do(Step{Command: "effect", Text: s.word})
	default:
		return nil
	}
}

// walkTo plans again whenever somebody is in the way or an effect has moved the party.
func (r *runner) walkTo(s *source) error {
	g := r.game
	for plans := range 50 {
		routes := r.routesFrom(g, plans > 0)
		last := routes.to(s)
		if last.distance == 0 {
			if err := r.do(Step{Command: "rest", Hours: 1}); err != nil {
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

func (r *runner) follow(path []point) (arrived bool, err error) {
	g := r.game
	for i, way := range path {
		next := place{g.at.area, g.at.add(way)}
		end := next
		if d := next.area.spots[next.point].door; d != nil {
			if end = d.to; r.await(func() bool { return g.unmet(d.needs) == nil }) != nil {
				return false, errStuck
			}
		}
		if i == len(path)-1 {
			r.before = g.Clone()
		}
		if err := r.act(Step{Command: "move", DX: way.x, DY: way.y}); errors.Is(err, ErrRefused) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		if g.at != end && i < len(path)-1 {
			return false, nil
		}
	}
	return true, nil
}

func (r *runner) ask(s *source) error {
	g := r.game
	err := r.await(func() bool {
		at := g.present(s.person)
		return at != nil && !at.asleep && g.at.area.inEarshot(g.at.point, at.point) && g.unmet(s.needs) == nil
	})
	for err == nil && g.talking != s.person {
		err = r.do(Step{Command: "talk"})
	}
	if err == nil {
		r.before = g.Clone()
		err = r.act(Step{Command: "say", Text: s.word})
	}
	if err == nil && g.talking != nil {
		err = r.do(Step{Command: "end_talk"})
	}
	return err
}

// hunt paces on plain squares until something attacks.
func (r *runner) hunt() error {
	g, before := r.game, r.fights
	for paces := 0; r.fights == before; paces++ {
		ways := directions
		if paces%2 == 1 { // back again, if it can
			slices.Reverse(ways[:])
			ways[0], ways[1] = ways[1], ways[0]
		}
		i := slices.IndexFunc(ways[:], func(d point) bool {
			to := g.at.add(d)
			s := g.at.area.spots[to]
			return g.at.area.open(to) && !g.occupied(to) && s.door == nil && (s.guard == nil || g.flags[s.guard.flag] != 0)
		})
		if i < 0 || paces == 2000 {
			return errStuck
		}
		if err := r.act(Step{Command: "move", DX: ways[i].x, DY: ways[i].y}); err != nil {
			return err
		}
	}
	return nil
}
