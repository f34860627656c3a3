package js

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// replacePowers turns each ** and **= into a call of our own function, because goja's operator uses math.Pow, whose last
// bits differ between processors.
func replacePowers(tree *ast.Program) {
	for node := range descendants(tree) {
		replaceExpressions(node, withoutPower)
	}
}

// withoutPower returns the replacement of a ** or a **=, and any other expression as it is.
func withoutPower(expression ast.Expression) ast.Expression {
	switch e := expression.(type) {
	case *ast.BinaryExpression:
		if e.Operator == token.EXPONENT {
			return callOf(powerName, e.Idx0(), e.Left, e.Right)
		}
	case *ast.AssignExpression:
		if e.Operator == token.EXPONENT {
			written, read := splitTarget(e.Left)
			return assign(written, callOf(powerName, e.Idx0(), read, e.Right))
		}
	}
	return expression
}

// splitTarget returns two expressions for the left side of a **=, which together evaluate its parts only once:
//
//	object.name   (%target = object).name                                   %target.name
//	object[key]   (%target = [object, %propertyKey(key)])[0][%target[1]]    %target[0][%target[1]]
//
// One variable serves them all, since none of the script's code runs between the two.
func splitTarget(left ast.Expression) (written, read ast.Expression) {
	held := variable(targetName, left.Idx0())
	switch target := left.(type) {
	case *ast.DotExpression:
		if isSuper(target.Left) {
			return left, left
		}
		written = &ast.DotExpression{Left: assign(held, target.Left), Identifier: target.Identifier}
		return written, &ast.DotExpression{Left: held, Identifier: target.Identifier}
	case *ast.PrivateDotExpression:
		written = &ast.PrivateDotExpression{Left: assign(held, target.Left), Identifier: target.Identifier}
		return written, &ast.PrivateDotExpression{Left: held, Identifier: target.Identifier}
	case *ast.BracketExpression:
		return splitBracketTarget(target, held)
	}
	return left, left // a variable
}

func splitBracketTarget(target *ast.BracketExpression, held *ast.Identifier) (written, read ast.Expression) {
	index := func(object, key ast.Expression) ast.Expression {
		return &ast.BracketExpression{Left: object, Member: key, LeftBracket: target.LeftBracket}
	}
	key := callOf(propertyKeyName, target.LeftBracket, target.Member)
	if isSuper(target.Left) { // super is no value, so it cannot be held
		return index(target.Left, assign(held, key)), index(target.Left, held)
	}
	pair := &ast.ArrayLiteral{LeftBracket: held.Idx, Value: []ast.Expression{target.Left, key}}
	return index(itemOf(assign(held, pair), 0), itemOf(held, 1)), index(itemOf(held, 0), itemOf(held, 1))
}

func isSuper(expression ast.Expression) bool {
	_, ok := expression.(*ast.SuperExpression)
	return ok
}
