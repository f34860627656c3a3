package realm

import (
	"errors"
	"fmt"
	"slices"
)

// Option adds a word of the game's own to those that its tables can use. Both [Load] and [New] take them.
type Option func(*options)

// options holds a game's own conditions and effects by name, and any errors in how they were given.
type options struct {
	conditions map[string]func(*Game, string) bool
	effects    map[string]func(*Game, string)
	err        error
}

// WithCondition adds the condition "name", or "name:arg". holds must only read the game.
func WithCondition(name string, holds func(g *Game, arg string) bool) Option {
	return func(o *options) {
		taken := o.conditions[name] != nil || slices.Contains(conditionWords, name) || slices.Contains(quantityWords, name)
		o.checkNewWord("condition", name, holds == nil, taken)
		o.conditions[name] = holds
	}
}

// WithEffect adds the effect "name", or "name:arg". apply may change the game, with [Game.Apply] for one.
// State that it keeps anywhere else is not in a save.
func WithEffect(name string, apply func(g *Game, arg string)) Option {
	return func(o *options) {
		taken := o.effects[name] != nil || slices.Contains(effectWords, name)
		o.checkNewWord("effect", name, apply == nil, taken)
		o.effects[name] = apply
	}
}

// checkNewWord records an error if a condition or an effect has a bad name, a missing function or a name that is taken.
func (o *options) checkNewWord(what, name string, missing, taken bool) {
	o.err = errors.Join(o.err, checkName("name for a game's own "+what, name))
	if missing {
		o.err = errors.Join(o.err, fmt.Errorf("the %s %q has no function", what, name))
	}
	if taken {
		o.err = errors.Join(o.err, fmt.Errorf("the %s %q already exists", what, name))
	}
}

func collectOptions(opts []Option) options {
	o := options{conditions: map[string]func(*Game, string) bool{}, effects: map[string]func(*Game, string){}}
	for _, opt := range opts {
		opt(&o)
	}
	return o
}
