package lua

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/jengine-go/jengine/script/plaindata"
	glua "github.com/yuin/gopher-lua"
)

// compareHint follows gopher-lua's error for comparing a number with a userdata, for which Lua 5.1 asks no metamethod.
const compareHint = "; to compare an integer past 2^53 with a number, give it to tonumber first"

// largeInteger is an int64 or a uint64 past 2^53, which a Lua number would round. Equal ones share a userdata, so that ==
// and table keys work.
type largeInteger struct {
	negative  bool
	magnitude uint64
}

func largeIntegerOf(n int64) largeInteger {
	if n < 0 {
		return largeInteger{negative: true, magnitude: -uint64(n)}
	}
	return largeInteger{magnitude: uint64(n)}
}

// parseInteger reads the digits of an int64 or a uint64.
func parseInteger(text string) (n largeInteger, ok bool) {
	if signed, err := strconv.ParseInt(text, 10, 64); err == nil {
		return largeIntegerOf(signed), true
	}
	unsigned, err := strconv.ParseUint(text, 10, 64)
	return largeInteger{magnitude: unsigned}, err == nil
}

// bits returns the integer as its two's complement.
func (n largeInteger) bits() uint64 {
	if n.negative {
		return -n.magnitude
	}
	return n.magnitude
}

// plain returns the integer as an int64, or as a uint64 if it needs one.
func (n largeInteger) plain() any {
	if n.negative || n.magnitude <= math.MaxInt64 {
		return int64(n.bits())
	}
	return n.magnitude
}

// rounded returns the nearest number.
func (n largeInteger) rounded() float64 {
	if n.negative {
		return -float64(n.magnitude)
	}
	return float64(n.magnitude)
}

func (n largeInteger) String() string { return fmt.Sprint(n.plain()) }

func (n largeInteger) compare(other largeInteger) int {
	switch {
	case n.negative != other.negative:
		return cmp.Compare(n.rounded(), other.rounded())
	case n.negative:
		return cmp.Compare(other.magnitude, n.magnitude)
	}
	return cmp.Compare(n.magnitude, other.magnitude)
}

// integerToLua gives a number if one holds the integer exactly, and otherwise its userdata.
func (v *vm) integerToLua(n largeInteger) glua.LValue {
	if n.magnitude <= plaindata.MaxInteger {
		return glua.LNumber(n.rounded())
	}
	return v.integers.Get(n, func() *glua.LUserData { return &glua.LUserData{Value: n, Metatable: v.integerMetatable} })
}

// openIntegers makes the metatable of large integers. They need no __concat, since asText takes them.
func (v *vm) openIntegers() {
	metamethods := functions{
		"__tostring": func(l *glua.LState) int { return push(l, glua.LString(checkString(l, 1))) },
		"__lt":       func(l *glua.LState) int { return push(l, glua.LBool(compareOperands(l) < 0)) },
		"__le":       func(l *glua.LState) int { return push(l, glua.LBool(compareOperands(l) <= 0)) },
	}
	for _, name := range []string{"__add", "__sub", "__mul", "__div", "__mod", "__pow", "__unm"} {
		metamethods[name] = v.refuseArithmetic
	}
	v.integerMetatable = v.hiddenMetatable(metamethods)
}

// compareOperands compares a metamethod's arguments. Lua calls it only if both have the same one.
func compareOperands(l *glua.LState) int {
	left, _ := held[largeInteger](l.Get(1))
	right, _ := held[largeInteger](l.Get(2))
	return left.compare(right)
}

func (v *vm) refuseArithmetic(l *glua.LState) int {
	n, isLeft := held[largeInteger](l.Get(1))
	if !isLeft {
		n, _ = held[largeInteger](l.Get(2))
	}
	v.raise(l, fmt.Errorf("attempt to perform arithmetic on %s, an exact integer past 2^53: tonumber gives it rounded", n))
	return 0
}

// lessThan is the < operator, but also orders a number and a large integer, so that table.sort can sort any ids.
func lessThan(l *glua.LState, left, right glua.LValue) bool {
	if left.Type() != right.Type() {
		x, y := exactValue(left), exactValue(right)
		if x != nil && y != nil {
			return x.Cmp(y) < 0
		}
	}
	return l.LessThan(left, right)
}

// exactValue returns a number or a large integer with no rounding. It is nil for NaN and for any other value.
func exactValue(value glua.LValue) *big.Float {
	if n, ok := value.(glua.LNumber); ok && !math.IsNaN(float64(n)) {
		return big.NewFloat(float64(n))
	}
	n, ok := held[largeInteger](value)
	if !ok {
		return nil
	}
	exact := new(big.Float).SetUint64(n.magnitude)
	if n.negative {
		exact.Neg(exact)
	}
	return exact
}
