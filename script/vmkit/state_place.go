package vmkit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// stepsAtEachEnd is how much of a very long path an error shows.
const stepsAtEachEnd = 8

// dottedStateKey matches a key that a script can write after a dot.
var dottedStateKey = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

// StatePlace is a path from a script's state table to a value, for errors. A nil one is the table itself.
type StatePlace struct {
	parent *StatePlace
	key    any
}

// At returns the place of a key inside this one. The key is a string, or else what to print between brackets.
func (p *StatePlace) At(key any) *StatePlace { return &StatePlace{parent: p, key: key} }

// Wrap starts an error with the path, as in "state.foes[2].think: ". If err is nil, so is the result.
func (p *StatePlace) Wrap(err error) error {
	if err == nil {
		return nil
	}
	var steps []string
	for place := p; place != nil; place = place.parent {
		steps = append(steps, place.step())
	}
	slices.Reverse(steps)
	if len(steps) > 2*stepsAtEachEnd {
		steps = slices.Replace(steps, stepsAtEachEnd, len(steps)-stepsAtEachEnd, " … ")
	}
	return fmt.Errorf("state%s: %w", strings.Join(steps, ""), err)
}

// Errorf is Wrap for a new error.
func (p *StatePlace) Errorf(format string, args ...any) error {
	return p.Wrap(fmt.Errorf(format, args...))
}

func (p *StatePlace) step() string {
	name, ok := p.key.(string)
	switch {
	case !ok:
		return fmt.Sprintf("[%v]", p.key)
	case dottedStateKey.MatchString(name):
		return "." + name
	}
	return fmt.Sprintf("[%.40q]", name)
}
