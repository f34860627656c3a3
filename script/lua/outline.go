package lua

import "github.com/yuin/gopher-lua/ast"

// unusedFunctions returns the names of a chunk's top-level functions that no other code mentions, each once and in the
// source's order. It must see the tree as it was parsed, because compiling rewrites it.
//
// A mention is any use of a variable of that name outside the function's own body. Scopes are not resolved, so the use
// of an inner local of the same name counts too: a missed warning does less harm than a false one. Strings, comments,
// fields and methods are not variables.
func unusedFunctions(chunk []ast.Stmt) []string {
	o := outliner{mentioned: map[string]bool{}}
	for _, stmt := range chunk {
		o.readTopLevel(stmt)
	}
	var unused []string
	listed := map[string]bool{}
	for _, name := range o.defined {
		if !o.mentioned[name] && !listed[name] {
			listed[name] = true
			unused = append(unused, name)
		}
	}
	return unused
}

// outliner collects the functions that a chunk defines and the variables that it mentions.
type outliner struct {
	defined   []string
	mentioned map[string]bool

	// pending holds the nodes that are still to be read. It takes the place of recursion, because nothing has limited
	// the depth of the tree yet.
	pending []ast.PositionHolder
}

// readTopLevel reads one statement of the chunk itself, which is where definitions count.
func (o *outliner) readTopLevel(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.FuncDefStmt:
		if variable, ok := s.Name.Func.(*ast.IdentExpr); ok {
			o.define(variable.Value, s.Func)
			return
		}
	case *ast.LocalAssignStmt: // "local function f()" is parsed as one of these
		for i, value := range s.Exprs {
			if i < len(s.Names) && isFunction(value) {
				o.define(s.Names[i], value)
			} else {
				o.readMentions(value, "")
			}
		}
		return
	case *ast.AssignStmt:
		o.readAssignment(s)
		return
	}
	o.readMentions(stmt, "")
}

// readAssignment reads a top-level assignment, in which each variable that is given a function is a definition.
func (o *outliner) readAssignment(s *ast.AssignStmt) {
	for i := range max(len(s.Lhs), len(s.Rhs)) {
		target, value := exprAt(s.Lhs, i), exprAt(s.Rhs, i)
		if variable, ok := target.(*ast.IdentExpr); ok && isFunction(value) {
			o.define(variable.Value, value)
			continue
		}
		o.readMentions(target, "")
		o.readMentions(value, "")
	}
}

// exprAt returns nil past the end of the list.
func exprAt(list []ast.Expr, i int) ast.Expr {
	if i >= len(list) {
		return nil
	}
	return list[i]
}

func isFunction(expr ast.Expr) bool {
	_, ok := expr.(*ast.FunctionExpr)
	return ok
}

// define notes a top-level function, and what its body mentions.
func (o *outliner) define(name string, body ast.Expr) {
	o.defined = append(o.defined, name)
	o.readMentions(body, name)
}

// readMentions notes every variable that is used under root, except the one named ignored.
func (o *outliner) readMentions(root ast.PositionHolder, ignored string) {
	o.pending = append(o.pending, root)
	for len(o.pending) > 0 {
		last := len(o.pending) - 1
		node := o.pending[last]
		o.pending = appendChildren(o.pending[:last], node)
		if variable, ok := node.(*ast.IdentExpr); ok && variable.Value != ignored {
			o.mentioned[variable.Value] = true
		}
	}
}

// appendChildren appends the statements and expressions that are directly inside a node. A part that the source leaves
// out, such as the step of a for loop, is appended as nil, which has no children.
func appendChildren(list []ast.PositionHolder, node ast.PositionHolder) []ast.PositionHolder {
	switch n := node.(type) {
	case *ast.AssignStmt:
		return appendNodes(list, n.Lhs, n.Rhs)
	case *ast.LocalAssignStmt:
		return appendNodes(list, n.Exprs)
	case *ast.FuncCallStmt:
		return append(list, n.Expr)
	case *ast.DoBlockStmt:
		return appendNodes(list, n.Stmts)
	case *ast.WhileStmt:
		return append(appendNodes(list, n.Stmts), n.Condition)
	case *ast.RepeatStmt:
		return append(appendNodes(list, n.Stmts), n.Condition)
	case *ast.IfStmt:
		return append(appendNodes(list, n.Then, n.Else), n.Condition)
	case *ast.NumberForStmt:
		return append(appendNodes(list, n.Stmts), n.Init, n.Limit, n.Step)
	case *ast.GenericForStmt:
		list = appendNodes(list, n.Exprs)
		return appendNodes(list, n.Stmts)
	case *ast.FuncDefStmt:
		return append(list, n.Name.Func, n.Name.Receiver, n.Func)
	case *ast.ReturnStmt:
		return appendNodes(list, n.Exprs)
	case *ast.FunctionExpr:
		return appendNodes(list, n.Stmts)
	case *ast.FuncCallExpr:
		return append(appendNodes(list, n.Args), n.Func, n.Receiver)
	case *ast.AttrGetExpr:
		return append(list, n.Object, n.Key)
	case *ast.TableExpr:
		for _, field := range n.Fields {
			list = append(list, field.Key, field.Value)
		}
	case *ast.LogicalOpExpr:
		return append(list, n.Lhs, n.Rhs)
	case *ast.RelationalOpExpr:
		return append(list, n.Lhs, n.Rhs)
	case *ast.ArithmeticOpExpr:
		return append(list, n.Lhs, n.Rhs)
	case *ast.StringConcatOpExpr:
		return append(list, n.Lhs, n.Rhs)
	case *ast.UnaryMinusOpExpr:
		return append(list, n.Expr)
	case *ast.UnaryNotOpExpr:
		return append(list, n.Expr)
	case *ast.UnaryLenOpExpr:
		return append(list, n.Expr)
	}
	return list
}

// appendNodes is append for slices of statements or of expressions, which Go does not convert to the list's type.
func appendNodes[N ast.PositionHolder](list []ast.PositionHolder, groups ...[]N) []ast.PositionHolder {
	for _, group := range groups {
		for _, node := range group {
			list = append(list, node)
		}
	}
	return list
}
