package lua

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// deletions returns the targets of an assignment that it is likely to delete from a table, as in "t[k] = nil" and
// "t[k] = on or nil". A key that is spelled out does not count: a source has only so many.
func deletions(s *ast.AssignStmt) []*ast.AttrGetExpr {
	var fields []*ast.AttrGetExpr
	for i, target := range s.Lhs {
		field, isField := target.(*ast.AttrGetExpr)
		if !isField || i < len(s.Rhs) && !endsInNil(s.Rhs[i]) {
			continue
		}
		if _, isConstant := field.Key.(ast.ConstExpr); !isConstant {
			fields = append(fields, field)
		}
	}
	return fields
}

func endsInNil(value ast.Expr) bool {
	if logical, ok := value.(*ast.LogicalOpExpr); ok {
		return endsInNil(logical.Rhs)
	}
	_, isNil := value.(*ast.NilExpr)
	return isNil
}

// deleteAndTidy rewrites an assignment whose one target is a deletion. "a.b[k] = nil" becomes
//
//	do local t = a.b; freeDeletedKeys(t); t[k] = nil; shortenList(t) end
func deleteAndTidy(s *ast.AssignStmt, field *ast.AttrGetExpr) ast.Stmt {
	const temporary = "(table)"
	block := at(s, &ast.DoBlockStmt{})
	if _, isVariable := field.Object.(*ast.IdentExpr); !isVariable {
		block.Stmts = append(block.Stmts, at(s, &ast.LocalAssignStmt{Names: []string{temporary}, Exprs: []ast.Expr{field.Object}}))
		field.Object = at(s, &ast.IdentExpr{Value: temporary})
	}
	block.Stmts = append(block.Stmts, withTidying([]*ast.AttrGetExpr{field}, s)...)
	return block
}

// withTidying puts the calls that tidy each field's table around the assignments that delete them. Each table must be a variable.
func withTidying(fields []*ast.AttrGetExpr, assignments ...ast.Stmt) []ast.Stmt {
	var before, after []ast.Stmt
	for _, field := range fields {
		table := field.Object
		before = append(before, at(table, &ast.FuncCallStmt{Expr: helperCall(table, freeHelper, table)}))
		after = append(after, at(table, &ast.FuncCallStmt{Expr: helperCall(table, shortenHelper, table)}))
	}
	return slices.Concat(before, assignments, after)
}
