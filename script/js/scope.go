package js

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// binding is a declared variable.
type binding struct {
	name       string
	at         file.Idx
	changeable bool
	used       bool
}

// scope is a function, a class or a block, with the variables that it declares.
type scope struct {
	outer    *scope // nil for a source's top level
	bindings []*binding
	byName   map[string]*binding
	inWith   bool // whether it is inside a with statement

	// These are for a function or a class, which can outlive the scopes around it.
	closure  ast.Node
	captures []*binding // the variables that it uses of those scopes, but for the top level
	usesTop  bool
}

// The names under which a scope declares what every ordinary function has.
const (
	thisName      = "this"
	argumentsName = "arguments"
)

// declare adds a variable, unless the scope has it already.
func (s *scope) declare(name string, at file.Idx, changeable bool) {
	if s.byName[name] != nil {
		return
	}
	if s.byName == nil {
		s.byName = map[string]*binding{}
	}
	isAssignable := name != "eval" && name != argumentsName // strict code may read these, but not assign to them
	s.byName[name] = &binding{name: name, at: at, changeable: changeable && isAssignable}
	s.bindings = append(s.bindings, s.byName[name])
}

func (s *scope) declarePattern(pattern ast.Expression, changeable bool) {
	for _, identifier := range appendBound(nil, pattern) {
		s.declare(identifier.Name.String(), identifier.Idx, changeable)
	}
}

func (s *scope) declareBindings(bindings []*ast.Binding, changeable bool) {
	for _, b := range bindings {
		s.declarePattern(b.Target, changeable)
	}
}

// declareBody adds the variables of a block. vars are those of the whole function, if the block is its body.
func (s *scope) declareBody(statements []ast.Statement, vars []*ast.VariableDeclaration) {
	for _, declaration := range vars {
		s.declareBindings(declaration.List, true)
	}
	for _, statement := range statements {
		switch d := statement.(type) {
		case *ast.LexicalDeclaration:
			s.declareBindings(d.List, d.Token != token.CONST)
		case *ast.FunctionDeclaration:
			s.declarePattern(d.Function.Name, true)
		case *ast.ClassDeclaration:
			s.declarePattern(d.Class.Name, true)
		}
	}
}

// use notes that code in the scope mentions a name. Every closure between it and the declaration captures the variable.
func (s *scope) use(name string) {
	home := s
	for home != nil && home.byName[name] == nil {
		home = home.outer
	}
	if home == nil { // a global
		return
	}
	used := home.byName[name]
	used.used = true
	for inner := s; inner != home; inner = inner.outer {
		switch {
		case inner.closure == nil:
		case home.outer == nil:
			inner.usesTop = true
		case !slices.Contains(inner.captures, used):
			inner.captures = append(inner.captures, used)
		}
	}
}

// closureFinder works out which variables each function and class of a source captures.
// Like descendants, it keeps a stack of its own.
type closureFinder struct {
	pending  []scopedNode
	closures []*scope
}

type scopedNode struct {
	node  ast.Node
	scope *scope
}

// findClosures returns the scope of every function and class in statements, which are those of the scope top.
func findClosures(statements []ast.Statement, top *scope) []*scope {
	var f closureFinder
	f.addChildren(block(statements...), top)
	for len(f.pending) > 0 {
		last := len(f.pending) - 1
		next := f.pending[last]
		f.pending = f.pending[:last]
		f.visit(next.node, next.scope)
	}
	return f.closures
}

func (f *closureFinder) addChildren(parent ast.Node, s *scope) {
	for _, child := range appendChildren(nil, parent) {
		f.pending = append(f.pending, scopedNode{node: child, scope: s})
	}
}

// newScope returns a scope inside outer. closure is nil for a block.
func (f *closureFinder) newScope(outer *scope, closure ast.Node) *scope {
	s := &scope{outer: outer, closure: closure, inWith: outer.inWith}
	if closure != nil {
		f.closures = append(f.closures, s)
	}
	return s
}

func (f *closureFinder) visit(node ast.Node, s *scope) {
	switch n := node.(type) {
	case *ast.Identifier:
		s.use(n.Name.String())
	case *ast.ThisExpression, *ast.SuperExpression:
		s.use(thisName)
	case *ast.FunctionDeclaration:
		f.visitFunction(n.Function, f.newScope(s, n.Function))
	case *ast.FunctionLiteral:
		inner := f.newScope(s, n)
		f.visitFunction(n, inner)
		if n.Name != nil {
			inner.declarePattern(n.Name, false)
		}
	case *ast.ArrowFunctionLiteral:
		f.visitBody(n.ParameterList, blockBodyOf(n), n.DeclarationList, f.newScope(s, n))
	case *ast.MethodDefinition:
		if isConstructor(n) { // it is no function apart from its class
			f.visitFunction(n.Body, f.newScope(s, nil))
		} else {
			f.addChildren(n, s)
		}
	default:
		f.addChildren(n, f.scopeInside(n, s))
	}
}

func (f *closureFinder) visitFunction(fn *ast.FunctionLiteral, s *scope) {
	f.visitBody(fn.ParameterList, fn.Body, fn.DeclarationList, s)
	s.declare(thisName, fn.Body.LeftBrace, false)
	s.declare(argumentsName, fn.Body.LeftBrace, false)
}

func (f *closureFinder) visitBody(parameters *ast.ParameterList, body *ast.BlockStatement, vars []*ast.VariableDeclaration, s *scope) {
	s.declareBindings(parameters.List, true)
	s.declarePattern(parameters.Rest, true)
	s.declareBody(body.List, vars)
	f.addChildren(parameters, s)
	f.addChildren(body, s)
}

// scopeInside returns the scope of the children of a node that is no function. For most nodes that is outer.
func (f *closureFinder) scopeInside(node ast.Node, outer *scope) *scope {
	s := &scope{outer: outer, inWith: outer.inWith}
	switch n := node.(type) {
	case *ast.ClassLiteral:
		s = f.newScope(outer, n)
		if n.Name != nil {
			s.declarePattern(n.Name, false)
		}
	case *ast.FieldDefinition:
		s.declare(thisName, n.Idx, false)
	case *ast.ClassStaticBlock:
		s.declare(thisName, n.Static, false)
		s.declareBody(nil, n.DeclarationList)
	case *ast.BlockStatement:
		s.declareBody(n.List, nil)
	case *ast.SwitchStatement:
		for _, c := range n.Body {
			s.declareBody(c.Consequent, nil)
		}
	case *ast.CatchStatement:
		s.declarePattern(n.Parameter, true)
	case *ast.ForStatement:
		if head, ok := n.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			s.declareBody([]ast.Statement{&head.LexicalDeclaration}, nil)
		}
	case *ast.ForInStatement:
		s.declareLoopVariable(n.Into)
	case *ast.ForOfStatement:
		s.declareLoopVariable(n.Into)
	case *ast.WithStatement:
		s.inWith = true
	default:
		return outer
	}
	return s
}

func (s *scope) declareLoopVariable(into ast.ForInto) {
	if declaration, ok := into.(*ast.ForDeclaration); ok {
		s.declarePattern(declaration.Target, !declaration.IsConst)
	}
}
