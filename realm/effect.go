package realm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// effectKind says what an effect does, and so which of its fields are filled.
type effectKind int

const (
	effectSetFlag effectKind = iota // the first eleven are in the order of effectWords
	effectClear
	effectJoin
	effectLeave
	effectHeal
	effectHurt
	effectTeach
	effectWait
	effectBattle
	effectTravel
	effectEvent
	effectGold
	effectVirtue
	effectXP
	effectAddFlag
	effectCustom
)

var effectWords = []string{"flag", "clear", "join", "leave", "heal", "hurt", "teach", "wait", "battle", "travel", "event"}

// effect is one parsed change to a game, such as "gold+5" or "join:wren".
type effect struct {
	kind   effectKind
	name   string // the flag, the folded word, the event, or a custom effect's argument
	amount int
	virtue int // its index in the config
	hero   *hero
	foe    *foe
	to     place
	custom func(*Game, string)
	text   string // as written
}

// parseEffect reads one effect: a word with its argument, or a sum such as "gold+5".
func (w *World) parseEffect(text string) (effect, error) {
	e := effect{text: strings.TrimSpace(text)}
	word, arg, hasArg := cutTrimmed(text, ":")
	builtIn := slices.Index(effectWords, word)
	signAt := strings.LastIndexAny(word, "+-")
	var err error
	switch {
	case builtIn >= 0:
		e.kind = effectKind(builtIn)
		err = w.parseArgument(&e, arg)
	case w.options.effects[word] != nil:
		e.kind, e.name = effectCustom, arg
		e.custom = w.options.effects[word]
	case signAt >= 0 && !hasArg:
		err = w.parseSum(&e, strings.TrimSpace(word[:signAt]), word[signAt], word[signAt+1:])
	default:
		known := slices.AppendSeq(slices.Clone(effectWords), maps.Keys(w.options.effects))
		err = fmt.Errorf("there is no effect %q%s", word, plaindata.Hint(word, known))
	}
	if err != nil {
		return e, fmt.Errorf("the effect %q: %w", e.text, err)
	}
	return e, nil
}

// parseArgument fills in e, whose kind is set, from what follows its ":".
func (w *World) parseArgument(e *effect, arg string) (err error) {
	e.name = arg
	if e.kind == effectHeal && arg != "" {
		return errors.New("it takes no argument")
	}
	if e.kind != effectHeal && arg == "" {
		return errors.New(`it needs an argument, after a ":"`)
	}
	switch e.kind {
	case effectSetFlag:
		e.name, e.amount, err = parseFlagValue(arg, "=")
	case effectClear:
		err = checkFlag(arg)
	case effectJoin, effectLeave:
		e.hero, err = w.heroes.find("party member", arg)
	case effectHurt:
		e.amount, err = parseNumber(arg, 0, maxNumber)
	case effectTeach:
		e.name = foldWord(arg)
	case effectWait:
		e.amount, err = parseNumber(arg, 0, maxWait)
	case effectBattle:
		e.foe, err = w.foes.find("foe", arg)
	case effectTravel:
		e.to, err = w.parsePlace(arg)
	default:
	}
	return err
}

// parseFlagValue reads a flag's name, and the value that follows a separator. With no separator the value is 1.
func parseFlagValue(text, separator string) (name string, value int, err error) {
	name, number, hasValue := cutTrimmed(text, separator)
	value = 1
	if hasValue {
		value, err = parseNumber(number, -maxNumber, maxNumber)
	}
	if nameErr := checkFlag(name); nameErr != nil {
		return name, value, nameErr
	}
	return name, value, err
}

// parseSum fills in e from the three parts of an effect such as "gold+5".
func (w *World) parseSum(e *effect, name string, sign byte, amount string) (err error) {
	e.amount, err = parseNumber(amount, 0, maxNumber)
	if err != nil {
		return err
	}
	if sign == '-' {
		e.amount = -e.amount
	}
	virtue, isVirtue := strings.CutPrefix(name, "virtue.")
	switch {
	case isVirtue:
		e.kind, e.name = effectVirtue, virtue
		e.virtue, err = w.findVirtue(virtue)
	case name == "gold":
		e.kind = effectGold
	case name == "xp":
		e.kind = effectXP
		if e.amount < 0 {
			err = errors.New("experience cannot be lost")
		}
	case slices.Contains(quantityWords, name):
		err = fmt.Errorf("%s cannot be added to; for a flag of that name, write flag.%s", name, name)
	default:
		e.kind, e.name = effectAddFlag, strings.TrimPrefix(name, "flag.")
		err = checkFlag(e.name)
	}
	return err
}

// checkOneBattle fails for a list that would start more than one battle.
func checkOneBattle(effects []effect) error {
	isBattle := func(e effect) bool { return e.kind == effectBattle }
	if first := slices.IndexFunc(effects, isBattle); first >= 0 && slices.ContainsFunc(effects[first+1:], isBattle) {
		return errors.New("a list can start only one battle: put the next in the first foe's on_win")
	}
	return nil
}
