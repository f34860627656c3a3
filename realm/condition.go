package realm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// quantity is the number that a condition looks at.
type quantity int

const (
	quantityGold quantity = iota // the first six are in the order of quantityWords
	quantityParty
	quantityHour
	quantityDay
	quantityLevel
	quantitySteps
	quantityVirtue
	quantityFlag
	quantityMember // this one and those after it are 1 for yes and 0 for no
	quantityHeard
	quantityCustom
)

var (
	quantityWords  = []string{"gold", "party", "hour", "day", "level", "steps"}
	conditionWords = []string{"member", "heard"}
	comparisons    = []string{">=", "<=", "==", "!=", ">", "<"} // longest first, so that ">=" is not read as ">"
)

// condition compares a quantity with an operand. One that is written with no comparison means "!= 0".
type condition struct {
	quantity     quantity
	name         string // the flag, the member, the folded word, or a custom condition's argument
	virtue       int    // its index in the config
	custom       func(*Game, string) bool
	op           string
	operand      int
	negated      bool
	text         string // as written, without the failure reply
	failureReply string // what is said when it fails: the part after "|"
}

// parseCondition reads one condition, such as "!flag" or "gold>=50|Come back richer.".
func (w *World) parseCondition(text string) (condition, error) {
	c := condition{op: "!="}
	c.text, c.failureReply, _ = cutTrimmed(text, "|")
	body := c.text
	for strings.HasPrefix(body, "!") {
		body = strings.TrimSpace(body[1:])
		c.negated = !c.negated
	}
	if err := w.parseConditionBody(&c, body); err != nil {
		return c, fmt.Errorf("the condition %q: %w", c.text, err)
	}
	return c, nil
}

// parseConditionBody fills in c from a condition's text, less any leading "!" and any failure reply.
func (w *World) parseConditionBody(c *condition, body string) (err error) {
	word, arg, hasArg := cutTrimmed(body, ":")
	switch {
	case w.options.conditions[word] != nil:
		c.quantity, c.name = quantityCustom, arg
		c.custom = w.options.conditions[word]
	case hasArg && word == "member":
		c.quantity, c.name = quantityMember, arg
		_, err = w.heroes.find("party member", arg)
	case hasArg && word == "heard":
		c.quantity, c.name = quantityHeard, foldWord(arg)
		if c.name == "" {
			err = errors.New("it names no word")
		}
	case hasArg:
		known := slices.AppendSeq(slices.Clone(conditionWords), maps.Keys(w.options.conditions))
		err = fmt.Errorf("there is no condition %q%s", word, plaindata.Hint(word, known))
	case strings.ContainsAny(body, "<>=!"):
		err = w.parseComparison(c, body)
	case slices.Contains(quantityWords, body) || strings.HasPrefix(body, "virtue."):
		err = fmt.Errorf("it needs a comparison, as in %q", body+">=1")
	default:
		c.quantity, c.name = quantityFlag, strings.TrimPrefix(body, "flag.")
		err = checkFlag(c.name)
	}
	return err
}

// parseComparison fills in c from a text such as "gold>=50".
func (w *World) parseComparison(c *condition, body string) (err error) {
	at := strings.IndexAny(body, "<>=!")
	i := slices.IndexFunc(comparisons, func(op string) bool { return strings.HasPrefix(body[at:], op) })
	if i < 0 {
		return fmt.Errorf("compare with one of %s", strings.Join(comparisons, " "))
	}
	c.op = comparisons[i]
	c.operand, err = parseNumber(body[at+len(c.op):], -maxNumber, maxNumber)
	if err != nil {
		return err
	}
	word := strings.TrimSpace(body[:at])
	if name, ok := strings.CutPrefix(word, "virtue."); ok {
		c.quantity, c.name = quantityVirtue, name
		c.virtue, err = w.findVirtue(name)
		return err
	}
	if name, ok := strings.CutPrefix(word, "flag."); ok {
		c.quantity, c.name = quantityFlag, name
		return checkFlag(name)
	}
	position := slices.Index(quantityWords, word)
	if position < 0 {
		return fmt.Errorf("there is no quantity %q: use %s, virtue.<name> or flag.<name>", word, strings.Join(quantityWords, ", "))
	}
	c.quantity = quantity(position)
	return nil
}

// Holds reports whether all of some conditions hold. They are written as in a table, and split at semicolons.
func (g *Game) Holds(conditions string) (bool, error) {
	all := true
	for _, text := range splitPhrases(conditions) {
		c, err := g.world.parseCondition(text)
		if err != nil {
			return false, err
		}
		all = all && g.holds(&c)
	}
	return all, nil
}

// firstUnmet returns the first condition that does not hold, or nil.
func (g *Game) firstUnmet(needs []condition) *condition {
	for i := range needs {
		if !g.holds(&needs[i]) {
			return &needs[i]
		}
	}
	return nil
}

func (g *Game) holds(c *condition) bool { return c.accepts(g.valueOf(c)) }

// accepts reports whether the condition holds when its quantity has a given value.
func (c *condition) accepts(value int) bool {
	var result bool
	switch c.op {
	case ">=":
		result = value >= c.operand
	case "<=":
		result = value <= c.operand
	case ">":
		result = value > c.operand
	case "<":
		result = value < c.operand
	case "==":
		result = value == c.operand
	default:
		result = value != c.operand
	}
	return result != c.negated
}

// valueOf returns the current value of the quantity that a condition looks at.
func (g *Game) valueOf(c *condition) int {
	var yes bool
	switch c.quantity {
	case quantityGold:
		return g.gold
	case quantityParty:
		return len(g.party)
	case quantityHour:
		return g.clock.hour()
	case quantityDay:
		return g.clock.day()
	case quantityLevel:
		return g.party[0].level
	case quantitySteps:
		return g.steps
	case quantityVirtue:
		return g.virtues[c.virtue]
	case quantityFlag:
		return g.flags[c.name]
	case quantityMember:
		yes = g.member(c.name) != nil
	case quantityHeard:
		yes = slices.Contains(g.heard, c.name)
	case quantityCustom:
		yes = c.custom(g, c.name)
	}
	if yes {
		return 1
	}
	return 0
}
