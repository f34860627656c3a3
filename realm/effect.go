package realm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

type effectKind int

const (
	doSetFlag effectKind = iota // the first eleven are in the order of effectWords
	doClear
	doJoin
	doLeave
	doHeal
	doHurt
	doTeach
	doWait
	doBattle
	doTravel
	doEvent
	doGold
	doVirtue
	doXP
	doAddFlag
	doCustom
)

var effectWords = []string{"flag", "clear", "join", "leave", "heal", "hurt", "teach", "wait", "battle", "travel", "event"}

type effect struct {
	kind   effectKind
	name   string // the flag, the folded word, the event, or a custom effect's argument
	n      int
	virtue int
	hero   *hero
	foe    *foe
	to     place
	custom func(*Game, string)
	text   string // as written
}

func (w *World) parseEffect(text string) (effect, error) {
	e := effect{text: strings.TrimSpace(text)}
	word, arg, hasArg := cut(text, ":")
	var err error
	if i := slices.Index(effectWords, word); i >= 0 {
		e.kind = effectKind(i)
		err = w.parseArgument(&e, arg)
	} else if e.custom = w.options.effects[word]; e.custom != nil {
		e.kind, e.name = doCustom, arg
	} else if sign := strings.LastIndexAny(word, "+-"); sign >= 0 && !hasArg {
		err = w.parseSum(&e, strings.TrimSpace(word[:sign]), word[sign], word[sign+1:])
	} else {
		err = fmt.Errorf("there is no effect %q%s", word, plaindata.Hint(word, slices.AppendSeq(slices.Clone(effectWords), maps.Keys(w.options.effects))))
	}
	if err != nil {
		return e, fmt.Errorf("the effect %q: %w", e.text, err)
	}
	return e, nil
}

func (w *World) parseArgument(e *effect, arg string) (err error) {
	if e.name = arg; (arg == "") != (e.kind == doHeal) {
		if e.kind == doHeal {
			return errors.New("it takes no argument")
		}
		return errors.New(`it needs an argument, after a ":"`)
	}
	switch e.kind {
	case doSetFlag:
		name, value, valued := cut(arg, "=")
		if e.name, e.n = name, 1; valued {
			e.n, err = parseNumber(value, -maxNumber, maxNumber)
		}
		err = cmp.Or(checkFlag(name), err)
	case doClear:
		err = checkFlag(arg)
	case doJoin, doLeave:
		e.hero, err = w.heroes.find("party member", arg)
	case doHurt:
		e.n, err = parseNumber(arg, 0, maxNumber)
	case doTeach:
		e.name = fold(arg)
	case doWait:
		e.n, err = parseNumber(arg, 0, maxWait)
	case doBattle:
		e.foe, err = w.foes.find("foe", arg)
	case doTravel:
		e.to, err = w.parsePlace(arg)
	default:
	}
	return err
}

func (w *World) parseSum(e *effect, name string, sign byte, amount string) (err error) {
	if e.n, err = parseNumber(amount, 0, maxNumber); err != nil {
		return err
	}
	if sign == '-' {
		e.n = -e.n
	}
	virtue, isVirtue := strings.CutPrefix(name, "virtue.")
	switch {
	case isVirtue:
		e.kind, e.name = doVirtue, virtue
		e.virtue, err = w.virtue(virtue)
	case name == "gold":
		e.kind = doGold
	case name == "xp":
		if e.kind = doXP; e.n < 0 {
			err = errors.New("experience cannot be lost")
		}
	case slices.Contains(quantityWords, name):
		err = fmt.Errorf("%s cannot be added to; for a flag of that name, write flag.%s", name, name)
	default:
		e.kind, e.name = doAddFlag, strings.TrimPrefix(name, "flag.")
		err = checkFlag(e.name)
	}
	return err
}

func checkOneBattle(effects []effect) error {
	isBattle := func(e effect) bool { return e.kind == doBattle }
	if first := slices.IndexFunc(effects, isBattle); first >= 0 && slices.ContainsFunc(effects[first+1:], isBattle) {
		return errors.New("a list can start only one battle: put the next in the first foe's on_win")
	}
	return nil
}
