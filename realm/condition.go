package realm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// subject is the number that a condition looks at.
type subject int

const (
	ofGold subject = iota // the first six are in the order of quantityWords
	ofParty
	ofHour
	ofDay
	ofLevel
	ofSteps
	ofVirtue
	ofFlag
	ofMember // these are 1 or 0
	ofHeard
	ofCustom
)

var (
	quantityWords  = []string{"gold", "party", "hour", "day", "level", "steps"}
	conditionWords = []string{"member", "heard"}
	comparisons    = []string{">=", "<=", "==", "!=", ">", "<"}
)

// condition compares a subject with n. Those written with no comparison are "!= 0".
type condition struct {
	subject subject
	name    string // the flag, the member, the folded word, or a custom condition's argument
	virtue  int
	custom  func(*Game, string) bool
	op      string
	n       int
	negated bool
	text    string // as written, without the refusal
	refusal string
}

func (w *World) parseCondition(text string) (condition, error) {
	c := condition{op: "!="}
	c.text, c.refusal, _ = cut(text, "|")
	body := c.text
	for strings.HasPrefix(body, "!") {
		body, c.negated = strings.TrimSpace(body[1:]), !c.negated
	}
	if err := w.parseSubject(&c, body); err != nil {
		return c, fmt.Errorf("the condition %q: %w", c.text, err)
	}
	return c, nil
}

func (w *World) parseSubject(c *condition, body string) (err error) {
	word, arg, hasArg := cut(body, ":")
	switch {
	case w.options.conditions[word] != nil:
		c.subject, c.name, c.custom = ofCustom, arg, w.options.conditions[word]
	case hasArg && word == "member":
		c.subject, c.name = ofMember, arg
		_, err = w.heroes.find("party member", arg)
	case hasArg && word == "heard":
		if c.subject, c.name = ofHeard, fold(arg); c.name == "" {
			err = errors.New("it names no word")
		}
	case hasArg:
		err = fmt.Errorf("there is no condition %q%s", word, plaindata.Hint(word, slices.AppendSeq(slices.Clone(conditionWords), maps.Keys(w.options.conditions))))
	case strings.ContainsAny(body, "<>=!"):
		err = w.parseComparison(c, body)
	case slices.Contains(quantityWords, body) || strings.HasPrefix(body, "virtue."):
		err = fmt.Errorf("it needs a comparison, as in %q", body+">=1")
	default:
		c.subject, c.name = ofFlag, strings.TrimPrefix(body, "flag.")
		err = checkFlag(c.name)
	}
	return err
}

func (w *World) parseComparison(c *condition, body string) (err error) {
	at := strings.IndexAny(body, "<>=!")
	i := slices.IndexFunc(comparisons, func(op string) bool { return strings.HasPrefix(body[at:], op) })
	if i < 0 {
		return fmt.Errorf("compare with one of %s", strings.Join(comparisons, " "))
	}
	c.op = comparisons[i]
	if c.n, err = parseNumber(body[at+len(c.op):], -maxNumber, maxNumber); err != nil {
		return err
	}
	quantity := strings.TrimSpace(body[:at])
	if name, ok := strings.CutPrefix(quantity, "virtue."); ok {
		c.subject, c.name = ofVirtue, name
		c.virtue, err = w.virtue(name)
		return err
	}
	if name, ok := strings.CutPrefix(quantity, "flag."); ok {
		c.subject, c.name = ofFlag, name
		return checkFlag(name)
	}
	if i = slices.Index(quantityWords, quantity); i < 0 {
		return fmt.Errorf("there is no quantity %q: use %s, virtue.<name> or flag.<name>", quantity, strings.Join(quantityWords, ", "))
	}
	c.subject = subject(i)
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

// unmet returns the first condition that does not hold, or nil.
func (g *Game) unmet(needs []condition) *condition {
	for i := range needs {
		if !g.holds(&needs[i]) {
			return &needs[i]
		}
	}
	return nil
}

func (g *Game) holds(c *condition) bool { return c.accepts(g.measure(c)) }

// accepts reports whether the condition holds when its subject has a value.
func (c *condition) accepts(value int) bool {
	var result bool
	switch c.op {
	case ">=":
		result = value >= c.n
	case "<=":
		result = value <= c.n
	case ">":
		result = value > c.n
	case "<":
		result = value < c.n
	case "==":
		result = value == c.n
	default:
		result = value != c.n
	}
	return result != c.negated
}

func (g *Game) measure(c *condition) int {
	var yes bool
	switch c.subject {
	case ofGold:
		return g.gold
	case ofParty:
		return len(g.party)
	case ofHour:
		return g.clock.hour()
	case ofDay:
		return g.clock.day()
	case ofLevel:
		return g.party[0].level
	case ofSteps:
		return g.steps
	case ofVirtue:
		return g.virtues[c.virtue]
	case ofFlag:
		return g.flags[c.name]
	case ofMember:
		yes = g.member(c.name) != nil
	case ofHeard:
		yes = slices.Contains(g.heard, c.name)
	case ofCustom:
		yes = c.custom(g, c.name)
	}
	if yes {
		return 1
	}
	return 0
}
