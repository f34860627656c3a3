package lua

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/yuin/gopher-lua/ast"
)

// maxSyntaxDepth bounds the nesting of blocks and expressions, which the compiler walks by recursion.
const maxSyntaxDepth = 1000

// mender rewrites the forms that gopher-lua compiles wrongly into forms that it compiles rightly.
// The names that it makes up are in brackets, so no script can write them.
type mender struct {
	depth            int
	closures, breaks int // met so far
}

func (m *mender) descend(node ast.PositionHolder) {
	if m.depth++; m.depth > maxSyntaxDepth {
		panic(&script.Error{Line: node.Line(), Message: "chunk has too many syntax levels"})
	}
}

// at gives a made-up node the place of the one that it stands for.
func at[N ast.PositionHolder](place ast.PositionHolder, node N) N {
	node.SetLine(place.Line())
	node.SetLastLine(max(place.Line(), place.LastLine()))
	return node
}

func (m *mender) block(stmts []ast.Stmt) []ast.Stmt {
	for i, stmt := range stmts {
		m.descend(stmt)
		closures, breaks := m.closures, m.breaks
		stmts[i] = m.stmt(stmt)
		switch stmt.(type) {
		case *ast.WhileStmt, *ast.RepeatStmt, *ast.NumberForStmt, *ast.GenericForStmt:
			if m.closures > closures && m.breaks > breaks {
				stmts[i] = closingUpvalues(stmts[i])
			}
		}
		m.depth--
	}
	return stmts
}

func (m *mender) stmt(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		m.exprs(s.Lhs)
		if m.exprs(s.Rhs); len(s.Lhs) > 1 || len(s.Rhs) > 1 || writesEarly(s.Lhs[0], s.Rhs[0]) {
			return heldAssignment(s)
		}
	case *ast.LocalAssignStmt:
		// "local f = function" is compiled as "local function f", which sees itself. Only that has a last line.
		if m.exprs(s.Exprs); len(s.Names) == 1 && len(s.Exprs) == 1 && s.LastLine() == 0 {
			if _, ok := s.Exprs[0].(*ast.FunctionExpr); ok {
				s.Exprs = append(s.Exprs, at(s, &ast.FalseExpr{}))
			}
		}
	case *ast.FuncCallStmt:
		s.Expr = m.expr(s.Expr)
	case *ast.DoBlockStmt:
		m.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition, s.Stmts = landingCondition(m.expr(s.Condition)), m.block(s.Stmts)
	case *ast.RepeatStmt:
		s.Condition, s.Stmts = m.expr(s.Condition), slices.Insert(m.block(s.Stmts), 0, landing(s))
	case *ast.IfStmt:
		s.Condition, s.Then, s.Else = m.expr(s.Condition), m.block(s.Then), m.block(s.Else)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step, s.Stmts = m.expr(s.Init), m.expr(s.Limit), m.expr(s.Step), m.block(s.Stmts)
	case *ast.GenericForStmt:
		m.exprs(s.Exprs)
		if s.Stmts = slices.Insert(m.block(s.Stmts), 0, landing(s)); len(s.Exprs) > 1 || !isMultiple(s.Exprs[0]) {
			return paddedIterator(s)
		}
	case *ast.FuncDefStmt:
		m.expr(s.Func)
	case *ast.ReturnStmt:
		m.exprs(s.Exprs)
	case *ast.LabelStmt, *ast.GotoStmt: // gopher-lua has these from Lua 5.2, and misplaces some of their jumps
		panic(&script.Error{Line: s.Line(), Message: "syntax error (this is Lua 5.1, which has no goto)"})
	case *ast.BreakStmt:
		m.breaks++
	}
	return stmt
}

// writesEarly reports whether gopher-lua would work a value out in its target. It then clobbers the
// target in "x = (a.b or c) and x", skips it in "x = a.b and c", and wipes later locals in "x = (...)".
func writesEarly(target, value ast.Expr) bool {
	switch value.(type) {
	case *ast.LogicalOpExpr, *ast.Comma3Expr:
		_, named := target.(*ast.IdentExpr)
		return named
	}
	return false
}

// landing is a statement that does nothing, for a backward jump to land on. gopher-lua sends a jump
// that lands on an earlier jump to the wrong place.
func landing(place ast.Stmt) ast.Stmt {
	return at(place, &ast.DoBlockStmt{Stmts: []ast.Stmt{at(place, &ast.LocalAssignStmt{Names: []string{"(landing)"}})}})
}

// landingCondition is landing for a while loop, whose backward jump lands on its condition.
func landingCondition(condition ast.Expr) ast.Expr {
	if comparison, ok := condition.(*ast.RelationalOpExpr); ok {
		if _, named := comparison.Lhs.(*ast.IdentExpr); named {
			return condition
		}
	}
	always := at(condition, &ast.RelationalOpExpr{Operator: "==", Lhs: literal(condition, 1), Rhs: literal(condition, 1)})
	return at(condition, &ast.LogicalOpExpr{Operator: "and", Lhs: always, Rhs: condition})
}

// heldAssignment evaluates every table, key and value into a local before it assigns any.
// gopher-lua writes to a local as soon as it has that local's value.
func heldAssignment(s *ast.AssignStmt) ast.Stmt {
	held := at(s, &ast.LocalAssignStmt{})
	reserve := func() ast.Expr {
		held.Names = append(held.Names, fmt.Sprintf("(held %d)", len(held.Names)))
		return at(s, &ast.IdentExpr{Value: held.Names[len(held.Names)-1]})
	}
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			held.Exprs, field.Object = append(held.Exprs, field.Object), reserve()
			if _, constant := field.Key.(ast.ConstExpr); !constant {
				held.Exprs, field.Key = append(held.Exprs, field.Key), reserve()
			}
		}
	}
	held.Exprs = append(held.Exprs, s.Rhs...)
	var stmts []ast.Stmt
	for _, target := range s.Lhs {
		stmts = append(stmts, at(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{reserve()}}))
	}
	stmts = append(stmts, held)
	slices.Reverse(stmts) // Lua assigns from the right
	return at(s, &ast.DoBlockStmt{Stmts: stmts})
}

// paddedIterator gives a loop all three of its values. gopher-lua leaves those not written holding junk.
func paddedIterator(s *ast.GenericForStmt) ast.Stmt {
	held := at(s, &ast.LocalAssignStmt{Names: []string{"(next)", "(state)", "(key)"}, Exprs: s.Exprs})
	s.Exprs = nil
	for _, name := range held.Names {
		s.Exprs = append(s.Exprs, at(s, &ast.IdentExpr{Value: name}))
	}
	return at(s, &ast.DoBlockStmt{Stmts: []ast.Stmt{held, s}})
}

// closingUpvalues puts a loop in a block that has an upvalue, so that leaving the block closes all the
// upvalues inside. gopher-lua's break closes none of those in the blocks that it jumps out of.
func closingUpvalues(loop ast.Stmt) ast.Stmt {
	use := at(loop, &ast.ReturnStmt{Exprs: []ast.Expr{at(loop, &ast.IdentExpr{Value: "(anchor)"})}})
	closure := at(loop, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{use}})
	return at(loop, &ast.DoBlockStmt{Stmts: []ast.Stmt{
		at(loop, &ast.LocalAssignStmt{Names: []string{"(anchor)"}}),
		at(loop, &ast.IfStmt{
			Condition: at(loop, &ast.FalseExpr{}),
			Then:      []ast.Stmt{at(loop, &ast.ReturnStmt{Exprs: []ast.Expr{closure}})},
		}),
		loop,
	}})
}
