package lua

import (
	"math"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// The constants that stand for Go helpers until vm.link. Unlike globals, they survive setfenv.
const (
	concatHelper = "\x00helper:concat\x00"
	appendHelper = "\x00helper:append\x00"
	extendHelper = "\x00helper:extend\x00"
)

// maxListed is how many items gopher-lua's table constructor can number.
const maxListed = 511 * 50

func (m *mender) exprs(list []ast.Expr) {
	for i := range list {
		list[i] = m.expr(list[i])
	}
}

func (m *mender) expr(expr ast.Expr) ast.Expr {
	if expr == nil {
		return nil
	}
	m.descend(expr)
	defer func() { m.depth-- }()
	switch e := expr.(type) {
	case *ast.NumberExpr:
		return number(e)
	case *ast.AttrGetExpr:
		e.Object, e.Key = m.expr(e.Object), m.expr(e.Key)
	case *ast.TableExpr:
		for _, field := range e.Fields {
			field.Key, field.Value = m.expr(field.Key), m.expr(field.Value)
		}
		return constructor(e)
	case *ast.FuncCallExpr:
		e.Func, e.Receiver = m.expr(e.Func), m.expr(e.Receiver)
		m.exprs(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = m.expr(e.Lhs), m.expr(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = m.expr(e.Lhs), m.expr(e.Rhs)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = m.expr(e.Lhs), m.expr(e.Rhs)
	case *ast.StringConcatOpExpr:
		return m.concatenation(e)
	case *ast.UnaryMinusOpExpr:
		e.Expr = m.expr(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = m.expr(e.Expr)
	case *ast.UnaryLenOpExpr:
		e.Expr = m.expr(e.Expr)
	case *ast.FunctionExpr:
		m.closures++
		m.block(e.Stmts)
	}
	return expr
}

// isMultiple reports whether an expression can give any number of values.
func isMultiple(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// single is expr in brackets.
func single(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return expr
}

func helper(place ast.Expr, name string, args ...ast.Expr) ast.Expr {
	return at(place, &ast.FuncCallExpr{Func: at(place, &ast.StringExpr{Value: name}), Args: args, AdjustRet: true})
}

func literal(place ast.Expr, n float64) ast.Expr {
	return at(place, &ast.NumberExpr{Value: strconv.FormatFloat(n, 'e', -1, 64)})
}

// number respells a literal. gopher-lua reads 0010 as octal, and 1e999 as NaN.
func number(e *ast.NumberExpr) ast.Expr {
	n, ok := parseNumber(e.Value)
	if !ok {
		panic(&script.Error{Line: e.Line(), Message: "malformed number near '" + e.Value + "'"})
	}
	if math.IsInf(n, 0) {
		return at(e, &ast.ArithmeticOpExpr{Operator: "/", Lhs: literal(e, 1), Rhs: literal(e, 0)})
	}
	return literal(e, n)
}

// concatenation hands a chain of .. to vm.concat, which writes numbers as Lua does and limits the length.
func (m *mender) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	var parts []ast.Expr
	var rest ast.Expr = e
	for link, ok := e, true; ok; link, ok = rest.(*ast.StringConcatOpExpr) {
		parts, rest = append(parts, m.expr(link.Lhs)), link.Rhs
	}
	return helper(e, concatHelper, append(parts, single(m.expr(rest)))...)
}

// constructor avoids gopher-lua's miscounts: of a keyed call in last place, and of whatever follows
// a whole batch of listed items, in a table that has more than those.
func constructor(e *ast.TableExpr) ast.Expr {
	listed := 0
	for _, field := range e.Fields {
		if field.Key == nil {
			listed++
		} else {
			single(field.Value)
		}
	}
	if listed < glua.FieldsPerFlush {
		return e
	}
	last := e.Fields[len(e.Fields)-1]
	if isMultiple(last.Value) {
		e.Fields = e.Fields[:len(e.Fields)-1]
		return helper(e, appendHelper, single(constructor(e)), literal(e, float64(listed-1)), last.Value)
	}
	if listed < len(e.Fields) {
		position := 0.0
		for _, field := range e.Fields {
			if field.Key == nil {
				position++
				field.Key, field.Value = literal(e, position), single(field.Value)
			}
		}
		return e
	}
	var result ast.Expr = e
	if listed > maxListed {
		rest, position := e.Fields[maxListed:], maxListed
		e.Fields = e.Fields[:maxListed]
		single(e.Fields[maxListed-1].Value)
		for batch := range slices.Chunk(rest, maxListed) {
			single(batch[len(batch)-1].Value)
			items := at(e, &ast.TableExpr{Fields: batch})
			result = helper(e, extendHelper, result, literal(e, float64(position)), items)
			position += len(batch)
		}
	}
	return result
}

// appendValues(table, n, ...) sets the items after the nth.
func appendValues(l *glua.LState) int {
	table, n := l.CheckTable(1), l.CheckInt(2)
	for i := 3; i <= l.GetTop(); i++ {
		table.RawSetInt(n+i-2, l.Get(i))
	}
	return push(l, table)
}

// extendList(table, n, items) sets the items after the nth.
func extendList(l *glua.LState) int {
	table, n, items := l.CheckTable(1), l.CheckInt(2), l.CheckTable(3)
	for i := range items.Len() {
		table.RawSetInt(n+i+1, items.RawGetInt(i+1))
	}
	return push(l, table)
}
