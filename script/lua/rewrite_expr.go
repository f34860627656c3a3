package lua

import (
	"math"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/script"
	"github.com/yuin/gopher-lua/ast"
)

// Rewritten code calls a few Go functions, its helpers. Each is compiled as one of these placeholder strings, which
// linkHelpers then replaces with the function. Unlike a global, a constant cannot be changed or hidden by setfenv.
const (
	helperPrefix  = "\x00helper:"
	concatHelper  = helperPrefix + "concat\x00"
	appendHelper  = helperPrefix + "append\x00"
	extendHelper  = helperPrefix + "extend\x00"
	powerHelper   = helperPrefix + "power\x00"
	freeHelper    = helperPrefix + "free\x00"
	shortenHelper = helperPrefix + "shorten\x00"
	zeroHelper    = helperPrefix + "zero\x00" // stands for negativeZero, which no literal can
)

// exprs rewrites a list of expressions in place.
func (r *rewriter) exprs(list []ast.Expr) {
	for i := range list {
		list[i] = r.expr(list[i])
	}
}

// expr rewrites what is inside an expression, and returns the expression or its replacement. A part that the source
// leaves out is nil, and stays so.
func (r *rewriter) expr(expr ast.Expr) ast.Expr {
	if expr == nil {
		return nil
	}
	r.descend(expr)
	defer func() { r.depth-- }()
	switch e := expr.(type) {
	case *ast.NumberExpr:
		return rewriteNumber(e)
	case *ast.StringExpr:
		if strings.HasPrefix(e.Value, helperPrefix) { // joined as it runs, so that it is not taken for a placeholder
			return helperCall(e, concatHelper, at(e, &ast.StringExpr{Value: e.Value[:1]}), at(e, &ast.StringExpr{Value: e.Value[1:]}))
		}
	case *ast.AttrGetExpr:
		e.Object, e.Key = r.expr(e.Object), r.expr(e.Key)
	case *ast.TableExpr:
		for _, field := range e.Fields {
			r.nameFunction(field.Value, plainName(field.Key))
			field.Key, field.Value = r.expr(field.Key), r.expr(field.Value)
		}
		return rewriteTable(e)
	case *ast.FuncCallExpr:
		e.Func, e.Receiver = r.expr(e.Func), r.expr(e.Receiver)
		r.exprs(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.expr(e.Lhs), r.expr(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = r.expr(e.Lhs), r.expr(e.Rhs)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = r.expr(e.Lhs), r.expr(e.Rhs)
		if e.Operator == "^" && !r.platformMath {
			return rewritePower(e)
		}
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.expr(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expr(e.Expr)
	case *ast.UnaryLenOpExpr:
		e.Expr = r.expr(e.Expr)
	case *ast.FunctionExpr:
		r.closures++
		r.block(e.Stmts)
	}
	return expr
}

// isMultiValued reports whether an expression can give any number of values: a call or "...", not in parentheses.
func isMultiValued(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// limitToOneValue changes an expression as parentheses around it would.
func limitToOneValue(expr ast.Expr) {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
}

// helperCall returns a call of a helper, which gives one value, on the lines of the original.
func helperCall(original ast.Expr, placeholder string, args ...ast.Expr) ast.Expr {
	helper := at(original, &ast.StringExpr{Value: placeholder})
	return at(original, &ast.FuncCallExpr{Func: helper, Args: args, AdjustRet: true})
}

// numberLiteral returns a finite number, on the lines of the original, in a spelling that gopher-lua reads exactly.
func numberLiteral(original ast.Expr, n float64) ast.Expr {
	return at(original, &ast.NumberExpr{Value: strconv.FormatFloat(n, 'e', -1, 64)})
}

// rewriteNumber respells a literal. gopher-lua reads 0010 as octal, and 1e999 as NaN.
func rewriteNumber(e *ast.NumberExpr) ast.Expr {
	n, ok := parseNumber(e.Value)
	if !ok {
		panic(&script.Error{Line: e.Line(), Message: "malformed number near '" + e.Value + "'"})
	}
	if math.IsInf(n, 0) {
		return at(e, &ast.ArithmeticOpExpr{Operator: "/", Lhs: numberLiteral(e, 1), Rhs: numberLiteral(e, 0)})
	}
	return numberLiteral(e, n)
}

// rewritePower turns a ^ b into a call of power, or into its value if both are literals. gopher-lua would use math.Pow,
// whose last bits depend on the processor, both to run it and to fold it. Where they do not, as in x^2, the operator
// stays, because it is faster than a call.
func rewritePower(e *ast.ArithmeticOpExpr) ast.Expr {
	base, baseIsLiteral := literalValue(e.Lhs)
	exponent, exponentIsLiteral := literalValue(e.Rhs)
	if exponentIsLiteral && isPortableExponent(exponent) {
		return e
	}
	if baseIsLiteral && exponentIsLiteral {
		if n := portable.Pow(base, exponent); !math.IsInf(n, 0) { // never NaN, because a literal has no sign
			return numberLiteral(e, n)
		}
	}
	limitToOneValue(e.Rhs)
	return helperCall(e, powerHelper, e.Lhs, e.Rhs)
}

// isPortableExponent reports whether math.Pow gives the bits of [portable.Pow] for every base. For a whole number it only
// multiplies and doubles, which fusing cannot change, and for a half it takes a square root.
func isPortableExponent(exponent float64) bool {
	return exponent == math.Trunc(exponent) || exponent == 0.5
}

// literalValue returns the number that an expression spells out, if it is a number literal.
func literalValue(expr ast.Expr) (float64, bool) {
	literal, ok := expr.(*ast.NumberExpr)
	if !ok {
		return 0, false
	}
	return parseNumber(literal.Value)
}

// concatenation turns a .. b .. c into one call of vm.concat, which writes numbers as Lua does and limits the length.
func (r *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	var operands []ast.Expr
	var rest ast.Expr = e
	for { // the operator groups to the right, so the rest of the chain is always the right operand
		pair, ok := rest.(*ast.StringConcatOpExpr)
		if !ok {
			break
		}
		operands = append(operands, r.expr(pair.Lhs))
		rest = pair.Rhs
	}
	last := r.expr(rest)
	limitToOneValue(last)
	return helperCall(e, concatHelper, append(operands, last)...)
}
