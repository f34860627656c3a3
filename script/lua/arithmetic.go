package lua

import (
	"math"

	"github.com/jengine-go/jengine/package/portable"
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// openStringArithmetic gives strings a metamethod for each arithmetic operator, as Lua 5.4 does. Without one, gopher-lua
// reads a string as Go would: "010" as 8, and "1_0" and "inf" as numbers.
func (v *vm) openStringArithmetic() {
	pow := portable.Pow
	if v.config.PlatformMath {
		pow = math.Pow
	}
	methods := functions{
		"__add": stringOperator("add", func(x, y float64) float64 { return x + y }),
		"__sub": stringOperator("sub", func(x, y float64) float64 { return x - y }),
		"__mul": stringOperator("mul", func(x, y float64) float64 { return x * y }),
		"__div": stringOperator("div", func(x, y float64) float64 { return x / y }),
		"__mod": stringOperator("mod", modulo),
		"__pow": stringOperator("pow", pow),
		"__unm": negateString,
	}
	v.define(v.stringMetatable, methods)
	for name := range methods { // they stand for operators, so they are no level of an error or a trace
		v.helpers[glua.LString(helperPrefix+name)] = v.stringMetatable.RawGetString(name)
	}
}

// stringOperator makes the metamethod of strings for a binary operator. Its error is in gopher-lua's words.
func stringOperator(name string, operate func(x, y float64) float64) glua.LGFunction {
	return func(l *glua.LState) int {
		left, right := l.Get(1), l.Get(2)
		x, leftIsNumber := asNumber(left)
		y, rightIsNumber := asNumber(right)
		if leftIsNumber && rightIsNumber {
			return push(l, glua.LNumber(operate(x, y)))
		}
		if method := l.GetMetaField(right, "__"+name); method != glua.LNil && right.Type() != glua.LTString {
			push(l, method, left, right)
			l.Call(2, 1)
			return 1
		}
		l.RaiseError("cannot perform %s operation between %s and %s", name, operandType(left), operandType(right))
		return 0
	}
}

// operandType returns a value's type, or that of numbers for a string that reads as one.
func operandType(value glua.LValue) glua.LValueType {
	if _, ok := asNumber(value); ok {
		return glua.LTNumber
	}
	return value.Type()
}

func negateString(l *glua.LState) int {
	n, ok := asNumber(l.Get(1))
	if !ok {
		l.RaiseError("__unm undefined")
	}
	return push(l, glua.LNumber(-n))
}

// modulo is the % operator, whose result has the sign of y.
func modulo(x, y float64) float64 {
	rest := math.Mod(x, y)
	if y > 0 && rest < 0 || y < 0 && rest > 0 {
		return rest + y
	}
	return rest
}

// negativeZero is what loopBound adds. It changes no number, not even itself, and no source has a reason to add it.
var negativeZero = glua.LNumber(math.Copysign(0, -1))

// loopBound has a numeric for loop read a string as a number, which gopher-lua refuses to. It adds negativeZero to a bound
// that may be a string: an addition is far cheaper than a call.
func loopBound(bound ast.Expr) ast.Expr {
	switch bound.(type) {
	case *ast.IdentExpr, *ast.AttrGetExpr, *ast.FuncCallExpr, *ast.StringExpr, *ast.LogicalOpExpr, *ast.Comma3Expr:
		limitToOneValue(bound)
		return at(bound, &ast.ArithmeticOpExpr{Operator: "+", Lhs: bound, Rhs: at(bound, &ast.StringExpr{Value: zeroHelper})})
	}
	return bound
}

// loopBoundError returns the message for a failure of the addition that loopBound made, or "" if the code point is at any other
// instruction.
func (p codePoint) loopBoundError() string {
	failed := p.instructionAt(p.pc)
	if failed.operation() != glua.OP_ADD {
		return ""
	}
	constant := failed.c() &^ constantFlag
	if failed.c()&constantFlag == 0 { // one of many constants is loaded into a register first
		if p.pc == 0 || p.instructionAt(p.pc-1).operation() != glua.OP_LOADK {
			return ""
		}
		constant = p.instructionAt(p.pc - 1).bx()
	}
	if !identical(p.proto.Constants[constant], negativeZero) {
		return ""
	}
	bounds := []string{"init", "limit", "step"} // in the order of their registers
	for _, word := range p.proto.Code[p.pc:] {
		loop := instruction(word)
		if bound := failed.a() - loop.a(); loop.operation() == glua.OP_FORPREP && 0 <= bound && bound < len(bounds) {
			return "for statement " + bounds[bound] + " must be a number"
		}
	}
	return ""
}
