package lua

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	"github.com/yuin/gopher-lua/ast"
)

// maxSyntaxDepth bounds the nesting of blocks and expressions, which the rewriter and the compiler walk by recursion.
const maxSyntaxDepth = 1000

// rewriter works around bugs in gopher-lua's compiler. It walks a syntax tree, and replaces each form that would be
// compiled wrongly with one that means the same and is compiled rightly. The locals that it adds have parentheses in
// their names, so no script can write them.
//
// It reports an error in the source by panicking with a *script.Error, which compileChunk recovers.
type rewriter struct {
	platformMath     bool // leave ^ to gopher-lua
	depth            int
	closures, breaks int // how many it has met so far

	file          string
	functionNames map[vmkit.Place]string // filled in for a profiler; otherwise nil
}

// descend goes one level deeper, or fails at the limit. The caller takes the level off again.
func (r *rewriter) descend(node ast.PositionHolder) {
	r.depth++
	if r.depth > maxSyntaxDepth {
		panic(&script.Error{Line: node.Line(), Message: "chunk has too many syntax levels"})
	}
}

// at gives a new node the lines of the original that it stands for, so that errors point there.
func at[N ast.PositionHolder](original ast.PositionHolder, node N) N {
	node.SetLine(original.Line())
	node.SetLastLine(max(original.Line(), original.LastLine()))
	return node
}

// block rewrites a list of statements in place.
func (r *rewriter) block(stmts []ast.Stmt) {
	for i, stmt := range stmts {
		r.descend(stmt)
		r.nameFunctions(stmt)
		closuresBefore, breaksBefore := r.closures, r.breaks
		stmts[i] = r.stmt(stmt)
		hasClosureAndBreak := r.closures > closuresBefore && r.breaks > breaksBefore
		if hasClosureAndBreak && isLoop(stmt) {
			stmts[i] = closeUpvaluesAfter(stmts[i])
		}
		r.depth--
	}
}

func isLoop(stmt ast.Stmt) bool {
	switch stmt.(type) {
	case *ast.WhileStmt, *ast.RepeatStmt, *ast.NumberForStmt, *ast.GenericForStmt:
		return true
	}
	return false
}

// stmt rewrites what is inside a statement, and returns the statement or its replacement.
func (r *rewriter) stmt(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		r.exprs(s.Lhs)
		r.exprs(s.Rhs)
		isMultiple := len(s.Lhs) > 1 || len(s.Rhs) > 1
		if isMultiple || evaluatesInTarget(s.Lhs[0], s.Rhs[0]) {
			return assignThroughTemporaries(s)
		}
		if deleted := deletions(s); len(deleted) > 0 {
			return deleteAndTidy(s, deleted[0])
		}
	case *ast.LocalAssignStmt:
		r.exprs(s.Exprs)
		hideLocalFromItsValue(s)
	case *ast.FuncCallStmt:
		s.Expr = r.expr(s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition = startWithoutJump(r.expr(s.Condition))
		r.block(s.Stmts)
	case *ast.RepeatStmt:
		s.Condition = r.expr(s.Condition)
		r.block(s.Stmts)
		s.Stmts = slices.Insert(s.Stmts, 0, noOperation(s))
	case *ast.IfStmt:
		s.Condition = r.expr(s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.NumberForStmt:
		s.Init = loopBound(r.expr(s.Init))
		s.Limit = loopBound(r.expr(s.Limit))
		s.Step = loopBound(r.expr(s.Step))
		r.block(s.Stmts)
	case *ast.GenericForStmt:
		r.exprs(s.Exprs)
		r.block(s.Stmts)
		s.Stmts = slices.Insert(s.Stmts, 0, noOperation(s))
		if len(s.Exprs) > 1 || !isMultiValued(s.Exprs[0]) {
			return padIteratorValues(s)
		}
	case *ast.FuncDefStmt:
		r.expr(s.Name.Func) // a name has nothing to rewrite, but each of its dots is a level of nesting
		r.expr(s.Name.Receiver)
		r.expr(s.Func)
	case *ast.ReturnStmt:
		r.exprs(s.Exprs)
	case *ast.LabelStmt, *ast.GotoStmt: // gopher-lua has these from Lua 5.2, and misplaces some of their jumps
		panic(&script.Error{Line: s.Line(), Message: "syntax error (this is Lua 5.1, which has no goto)"})
	case *ast.BreakStmt:
		r.breaks++
	}
	return stmt
}

// hideLocalFromItsValue keeps the function in "local f = function() end" from seeing the new f. gopher-lua compiles
// that as "local function f() end", which does see itself. A second value, which is dropped, stops it from doing so.
func hideLocalFromItsValue(s *ast.LocalAssignStmt) {
	isLocalFunction := s.LastLine() != 0 // the only sign in the tree that the source said "local function"
	if isLocalFunction || len(s.Names) != 1 || len(s.Exprs) != 1 {
		return
	}
	if isFunction(s.Exprs[0]) {
		s.Exprs = append(s.Exprs, at(s, &ast.FalseExpr{}))
	}
}

// evaluatesInTarget reports whether gopher-lua would use an assignment's target to work the value out in. It then
// overwrites x too early in "x = (a.b or c) and x", leaves it unset in "x = a.b and c", and wipes later locals in
// "x = (...)".
func evaluatesInTarget(target, value ast.Expr) bool {
	switch value.(type) {
	case *ast.LogicalOpExpr, *ast.Comma3Expr:
		_, isVariable := target.(*ast.IdentExpr)
		return isVariable
	}
	return false
}

// noOperation returns a statement that does nothing, to start a loop's body with. gopher-lua sends a backward jump to
// the wrong place if it lands on another jump, so the first instruction of a loop must not be one.
func noOperation(loop ast.Stmt) ast.Stmt {
	declaration := at(loop, &ast.LocalAssignStmt{Names: []string{"(unused)"}})
	return at(loop, &ast.DoBlockStmt{Stmts: []ast.Stmt{declaration}})
}

// startWithoutJump does noOperation's job for a while loop, whose backward jump lands on its condition. It returns
// "1 == 1 and condition", unless the condition starts by comparing a variable, which is safe as it is.
func startWithoutJump(condition ast.Expr) ast.Expr {
	if comparison, ok := condition.(*ast.RelationalOpExpr); ok {
		if _, isVariable := comparison.Lhs.(*ast.IdentExpr); isVariable {
			return condition
		}
	}
	always := at(condition, &ast.RelationalOpExpr{Operator: "==", Lhs: numberLiteral(condition, 1), Rhs: numberLiteral(condition, 1)})
	return at(condition, &ast.LogicalOpExpr{Operator: "and", Lhs: always, Rhs: condition})
}

// assignThroughTemporaries evaluates every table, key and value of an assignment before it assigns any. gopher-lua
// writes to a local as soon as it has that local's value, which breaks a swap. So "a, b = b, a" becomes
//
//	do local t0, t1 = b, a; b = t1; a = t0 end
func assignThroughTemporaries(s *ast.AssignStmt) ast.Stmt {
	deleted := deletions(s)
	declaration := at(s, &ast.LocalAssignStmt{})
	newTemporary := func() ast.Expr {
		name := fmt.Sprintf("(temporary %d)", len(declaration.Names))
		declaration.Names = append(declaration.Names, name)
		return at(s, &ast.IdentExpr{Value: name})
	}
	for _, target := range s.Lhs {
		field, ok := target.(*ast.AttrGetExpr)
		if !ok {
			continue
		}
		declaration.Exprs = append(declaration.Exprs, field.Object)
		field.Object = newTemporary()
		if _, isConstant := field.Key.(ast.ConstExpr); !isConstant {
			declaration.Exprs = append(declaration.Exprs, field.Key)
			field.Key = newTemporary()
		}
	}
	declaration.Exprs = append(declaration.Exprs, s.Rhs...)
	var assignments []ast.Stmt
	for _, target := range s.Lhs {
		assignments = append(assignments, at(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{newTemporary()}}))
	}
	slices.Reverse(assignments) // Lua assigns from the right
	return at(s, &ast.DoBlockStmt{Stmts: append([]ast.Stmt{declaration}, withTidying(deleted, assignments...)...)})
}

// padIteratorValues gives a for loop all three of its values, with nil for those that the source leaves out. gopher-lua
// would use whatever was in their registers. So "for k in next, t do end" becomes
//
//	do local f, s, key = next, t; for k in f, s, key do end end
func padIteratorValues(s *ast.GenericForStmt) ast.Stmt {
	declaration := at(s, &ast.LocalAssignStmt{Names: []string{"(next)", "(state)", "(key)"}, Exprs: s.Exprs})
	s.Exprs = nil
	for _, name := range declaration.Names {
		s.Exprs = append(s.Exprs, at(s, &ast.IdentExpr{Value: name}))
	}
	return at(s, &ast.DoBlockStmt{Stmts: []ast.Stmt{declaration, s}})
}

// closeUpvaluesAfter makes sure that the closures made in a loop keep their own variables after a break. gopher-lua's
// break closes no upvalues in the blocks that it jumps out of. But the end of a block that has an upvalue of its own
// closes all those inside it too. So the loop becomes
//
//	do local captured; if false then return function() return captured end end; LOOP end
func closeUpvaluesAfter(loop ast.Stmt) ast.Stmt {
	const captured = "(captured)"
	returning := func(value ast.Expr) []ast.Stmt {
		return []ast.Stmt{at(loop, &ast.ReturnStmt{Exprs: []ast.Expr{value}})}
	}
	variable := at(loop, &ast.IdentExpr{Value: captured})
	closure := at(loop, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: returning(variable)})
	return at(loop, &ast.DoBlockStmt{Stmts: []ast.Stmt{
		at(loop, &ast.LocalAssignStmt{Names: []string{captured}}),
		at(loop, &ast.IfStmt{Condition: at(loop, &ast.FalseExpr{}), Then: returning(closure)}),
		loop,
	}})
}
