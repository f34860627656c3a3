package js

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"
)

func (v *vm) Load(name string, src []byte) error {
	s, err := v.newSource(name, src)
	if err != nil {
		return err
	}
	top := topLevel{transformed: v.transform != nil}
	compiled, err := s.compile(top.confine)
	if err != nil {
		return err
	}
	return v.run(nil, func() error {
		module := v.newModule()
		if err := v.try(func() { v.prepareGlobals(top, module) }); err != nil {
			return err
		}
		if _, err := v.runtime.RunProgram(compiled); err != nil {
			return err
		}
		return v.try(func() { v.shareExports(top, module) })
	})
}

// prepareGlobals makes each var a plain global, which a later source can replace with a declaration of any kind.
// Left to itself, var would make one that cannot be replaced, or assign to an earlier source's const.
func (v *vm) prepareGlobals(top topLevel, module *goja.Object) {
	for _, name := range top.vars {
		v.defineGlobal(name, cmp.Or(v.runtime.Get(name), goja.Undefined()))
	}
	if top.transformed {
		v.defineGlobal("module", module)
		v.defineGlobal("exports", module.Get("exports"))
	}
}

// shareExports makes globals of what a source exports under names that it does not declare.
func (v *vm) shareExports(top topLevel, module *goja.Object) {
	if exports, ok := module.Get("exports").(*goja.Object); ok {
		for _, name := range exports.Keys() {
			if !slices.Contains(top.vars, name) && !slices.Contains(top.own, name) {
				v.defineGlobal(name, exports.Get(name))
			}
		}
	}
}

// defineGlobal leaves alone the few that cannot change, such as undefined.
func (v *vm) defineGlobal(name string, value goja.Value) {
	_ = v.runtime.GlobalObject().DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// topLevel is what a loaded source declares.
type topLevel struct {
	transformed bool
	vars        []string // by var and function
	own         []string // by let, const and class
}

// confine puts a source in a block. JavaScript lets no script declare a let, const or class that another has, so
// otherwise a file could not be loaded twice, and two files could not both start with "const util = require(...)".
// In the block they are the source's own, and a global of the same name reads and writes each.
// Functions must be inside to see them, so each becomes a var that is assigned first.
func (top *topLevel) confine(tree *ast.Program) error {
	start := slices.IndexFunc(tree.Body, func(s ast.Statement) bool { return !isDirective(s) })
	if start < 0 {
		return nil
	}
	var hoisted, rest []ast.Statement
	for _, statement := range tree.Body[start:] {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			hoisted = append(hoisted, asVar(tree, declaration.Function))
			continue
		}
		if top.transformed {
			statement = ownImport(tree, statement)
		}
		names := ownNames(statement)
		shared, err := accessors(names)
		if err != nil {
			return err
		}
		top.own, rest = append(top.own, names...), append(append(rest, statement), shared...)
	}
	for _, declaration := range tree.DeclarationList {
		top.vars = append(top.vars, declaredBy(declaration.List)...)
	}
	tree.Body = append(tree.Body[:start], &ast.BlockStatement{LeftBrace: 1, List: append(hoisted, rest...)})
	return nil
}

// asVar declares a function's name as a var, and returns the assignment of the function to it.
func asVar(tree *ast.Program, fn *ast.FunctionLiteral) ast.Statement {
	name := fn.Name
	fn.Name = nil // it takes its name from the assignment
	tree.DeclarationList = append(tree.DeclarationList, &ast.VariableDeclaration{Var: name.Idx, List: []*ast.Binding{{Target: name}}})
	return &ast.ExpressionStatement{Expression: &ast.AssignExpression{Operator: token.ASSIGN, Left: name, Right: fn}}
}

// ownImport makes a let of the var in which esbuild keeps an import. Its name is the file's without the folder,
// so two sources could otherwise overwrite each other's imports.
func ownImport(tree *ast.Program, statement ast.Statement) ast.Statement {
	s, ok := statement.(*ast.VariableStatement)
	if !ok || !isESBuildImport(s) {
		return statement
	}
	tree.DeclarationList = slices.DeleteFunc(tree.DeclarationList, func(d *ast.VariableDeclaration) bool { return d.Var == s.Var })
	return &ast.LexicalDeclaration{Idx: s.Var, Token: token.LET, List: s.List}
}

func ownNames(statement ast.Statement) []string {
	switch s := statement.(type) {
	case *ast.ClassDeclaration:
		return []string{s.Class.Name.Name.String()}
	case *ast.LexicalDeclaration:
		return declaredBy(s.List)
	}
	return nil
}

// accessors returns the code that makes globals of a source's own names. It uses no global, since any may be one of them.
// The code is written as text because that is far shorter than its tree. Only names that the parser has read go into it.
func accessors(names []string) ([]ast.Statement, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var code strings.Builder
	for _, name := range names {
		fmt.Fprintf(&code, `({}).constructor.defineProperty(this,"%s",{configurable:true,get:()=>%[1]s,set:%[1]s_=>{%[1]s=%[1]s_}});`, name)
	}
	tree, err := parser.ParseFile(nil, "", code.String(), 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, err
	}
	return tree.Body, nil
}
