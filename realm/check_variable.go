package realm

import "slices"

// variable is one number that conditions read and effects change, such as the gold or one flag.
type variable struct {
	quantity quantity
	name     string
}

func (c *condition) variable() variable { return variable{quantity: c.quantity, name: c.name} }

// comparison is what a condition asks, however it is worded.
type comparison struct {
	variable
	op      string
	operand int
	negated bool
}

func (c *condition) comparison() comparison {
	return comparison{variable: c.variable(), op: c.op, operand: c.operand, negated: c.negated}
}

// change is what an effect does to a variable: it sets it to amount, or adds amount to it.
type change struct {
	variable
	amount int
	add    bool
}

// maySpoil reports whether the change could make a condition stop holding.
func (c change) maySpoil(need condition) bool {
	if need.variable() != c.variable {
		return false
	}
	lowers := c.amount < 0
	hasUpperLimit := !need.accepts(maxNumber)
	setsWrongValue := !c.add && !need.accepts(c.amount)
	return lowers || hasUpperLimit || setsWrongValue
}

// helps reports whether the change brings a condition nearer to holding, when its quantity is at value.
func (c change) helps(need *condition, value int) bool {
	switch {
	case need.variable() != c.variable:
		return false
	case !c.add:
		return need.accepts(c.amount) || abs(c.amount-need.operand) < abs(value-need.operand)
	case c.amount > 0:
		return need.acceptsSome(value+1, maxNumber)
	default:
		return c.amount < 0 && need.acceptsSome(-maxNumber, value-1)
	}
}

// changes returns what an effect does to the variables that conditions can read.
func (e *effect) changes() []change {
	set := func(q quantity, name string, value int) change {
		return change{variable: variable{quantity: q, name: name}, amount: value}
	}
	add := func(q quantity, name string, amount int) change {
		return change{variable: variable{quantity: q, name: name}, amount: amount, add: true}
	}
	switch e.kind {
	case effectSetFlag, effectClear:
		return []change{set(quantityFlag, e.name, e.amount)}
	case effectAddFlag:
		return []change{add(quantityFlag, e.name, e.amount)}
	case effectGold:
		return []change{add(quantityGold, "", e.amount)}
	case effectVirtue:
		return []change{add(quantityVirtue, e.name, e.amount)}
	case effectXP: // a point of experience gives at most one level
		return []change{add(quantityLevel, "", e.amount)}
	case effectJoin:
		return []change{set(quantityMember, e.hero.id, 1), add(quantityParty, "", 1)}
	case effectLeave:
		return []change{set(quantityMember, e.hero.id, 0), add(quantityParty, "", -1)}
	case effectTeach:
		return []change{set(quantityHeard, e.name, 1)}
	default:
		return nil
	}
}

// acceptsSome reports whether the condition holds for any value from low to high.
func (c *condition) acceptsSome(low, high int) bool {
	// Between the two ends, only the operand itself can give a result that neither end does.
	operandInRange := low <= c.operand && c.operand <= high
	return c.accepts(low) || c.accepts(high) || operandInRange && c.accepts(c.operand)
}

// isAboutTime reports whether waiting is all that a condition can need.
func (c *condition) isAboutTime() bool {
	return c.quantity == quantityHour || c.quantity == quantityDay
}

// allowedHours yields the hours of the day at which all of some conditions can hold.
func allowedHours(needs []condition) func(func(int) bool) {
	return func(yield func(int) bool) {
		for hour := range 24 {
			wrong := func(c condition) bool { return c.quantity == quantityHour && !c.accepts(hour) }
			if !slices.ContainsFunc(needs, wrong) && !yield(hour) {
				return
			}
		}
	}
}
