package realm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Verdict says whether a realm's goal can be reached.
type Verdict string

// The verdicts. Finishable and Impossible are proved; anything less is Unknown.
const (
	Finishable Verdict = "finishable"
	Impossible Verdict = "impossible"
	Unknown    Verdict = "unknown"
)

// Search sets up [Check]'s search for a walkthrough. The zero value suits a game of a few hours.
type Search struct {
	// Seed is the dice that the walkthrough is for, as given to [World.NewGame].
	Seed uint64
	// Budget is the most errands to try: one conversation, fight or pickup each, with the walk to it. 0 means 5000.
	Budget int
}

const defaultBudget = 5000 // errands

// Report is what [Check] found.
type Report struct {
	Verdict Verdict
	// Reason says why the verdict is not Finishable.
	Reason string
	// Walkthrough leads from a new game to the goal, if that is Finishable.
	Walkthrough []Errand
	// Faults and Warnings each start with their file, line, row and field.
	Faults, Warnings []error
}

// Err returns the faults, and the reason if the goal is Impossible, or else nil.
func (r *Report) Err() error {
	if r.Verdict == Impossible {
		return errors.Join(append(slices.Clone(r.Faults), errors.New(r.Reason))...)
	}
	return errors.Join(r.Faults...)
}

// Errand is one line of a walkthrough, and the commands that carry it out.
type Errand struct {
	Text  string
	Steps []Step
}

// Step is one of Realm's commands.
type Step struct {
	Command string // move, talk, say, end_talk, rest, battle_auto, battle_guard, or effect for a script's flag
	DX, DY  int    // for move
	Hours   int    // for rest
	Text    string // for say and effect
}

// Do runs the command on a game.
func (s Step) Do(g *Game) (err error) {
	switch s.Command {
	case "move":
		err = g.Move(s.DX, s.DY)
	case "talk":
		err = g.Talk()
	case "say":
		_, err = g.Say(s.Text)
	case "end_talk":
		g.EndTalk()
	case "rest":
		err = g.Rest(s.Hours)
	case "battle_auto":
		err = g.BattleAuto()
	case "battle_guard":
		err = g.BattleGuard()
	case "effect":
		err = g.Apply(s.Text)
	default:
		err = fmt.Errorf("there is no step %q", s.Command)
	}
	return err
}

// Check looks for mistakes in a quest, and then for a way to the config table's goal.
//
// Its faults are flags that are read and never set, people who are never both awake and reachable, maps and items
// that cannot be reached, doors that never open, and doors and choices that strand the party. A capitalised word
// that nobody answers is a warning.
//
// It never guesses. Finishable comes with a walkthrough that has been replayed from a new game, fights included,
// with no defeat. Impossible means that the goal is out of reach even if every fight is won and nothing is ever spent.
// Otherwise the verdict is Unknown. The search does not flee, and fights as [Game.BattleAuto] does, so a goal that needs
// flight or clever tactics is Unknown too. Stranding is tried at each point of the search, not in every possible game.
//
// Scripts are taken to do nothing but set the flags in script_sets, whenever that helps. Once a game's own effect
// ([WithEffect]) can run, anything might happen, so nothing is called unreachable or impossible.
//
// The findings cost in proportion to the tables, and so does each errand that is tried. [Search.Budget] bounds those.
func Check(w *World, search Search) *Report {
	q := newQuest(w)
	start := w.NewGame(search.Seed)
	reachable := q.reachableFrom(start)
	report := &Report{Verdict: Unknown, Faults: slices.Concat(q.unsetFlags(), reachable.unreachable()), Warnings: q.unansweredWords()}
	if len(w.config.goal) == 0 {
		report.Reason = "the config table has no goal"
		report.Faults = append(report.Faults, reachable.strandingDoors()...)
		return report
	}
	if blocker := reachable.blocker(w.config.goal); blocker != nil {
		err := fmt.Errorf("the goal is impossible: it needs %s", reachable.explain(blocker, nil))
		report.Verdict = Impossible
		report.Reason = w.config.origin.at("goal").locate(err).Error()
		report.Faults = append(report.Faults, reachable.strandingDoors()...)
		return report
	}
	s := &searcher{quest: q, budget: cmp.Or(search.Budget, defaultBudget), seen: map[string]bool{}, reported: map[*task]bool{}}
	walkthrough, reason := s.run(start)
	report.Faults = append(report.Faults, s.errs...)
	if reason == "" {
		reason = replay(w.NewGame(search.Seed), walkthrough)
	}
	if reason != "" {
		report.Reason = reason
		return report
	}
	report.Verdict = Finishable
	report.Walkthrough = walkthrough
	return report
}

// replay plays a walkthrough on a game, and returns what went wrong, or "" if it reached the goal.
func replay(g *Game, walkthrough []Errand) string {
	for _, errand := range walkthrough {
		for _, step := range errand.Steps {
			if err := step.Do(g); err != nil {
				return fmt.Sprintf("a walkthrough was found, but its replay failed at %q: %v", errand.Text, err)
			}
		}
	}
	if unmet := g.firstUnmet(g.world.config.goal); unmet != nil {
		return fmt.Sprintf("a walkthrough was found, but its replay ended without %q", unmet.text)
	}
	return ""
}

// String lists the findings, the verdict, and any walkthrough.
func (r *Report) String() string {
	var out strings.Builder
	for _, err := range r.Faults {
		fmt.Fprintf(&out, "fault: %v\n", err)
	}
	for _, err := range r.Warnings {
		fmt.Fprintf(&out, "warning: %v\n", err)
	}
	if r.Verdict != Finishable {
		fmt.Fprintf(&out, "%s: %s\n", r.Verdict, r.Reason)
		return out.String()
	}
	fmt.Fprintf(&out, "%s:\n", r.Verdict)
	for i, errand := range r.Walkthrough {
		fmt.Fprintf(&out, "%3d. %s\n", i+1, errand.Text)
	}
	return out.String()
}
