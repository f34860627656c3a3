package js

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"
	"github.com/jengine-go/jengine/script/vmkit"
)

// topLevel rewrites the syntax tree of a source given to Load, and keeps the names that the source declares.
type topLevel struct {
	transformed  bool     // whether the code comes from a Transform
	varNames     []string // declared by var and function
	varPlaces    map[string]vmkit.Place
	lexicalNames []string // declared by let, const and class
}

// moveIntoBlock puts a source's statements in a block. JavaScript lets no script declare a let, const or class that
// another has. So without the block a file could not be loaded twice, and two files could not both start with
// "const util = require(...)".
//
// In the block those names are the source's own, and a global of the same name reads and writes each. Functions must be
// in the block to see them, yet stay global, so each becomes a var that is assigned at the top of the block.
func (top *topLevel) moveIntoBlock(tree *ast.Program) error {
	start := countDirectives(tree.Body)
	var functions, others []ast.Statement
	for _, statement := range tree.Body[start:] {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			functions = append(functions, functionToVar(tree, declaration.Function))
			continue
		}
		if top.transformed {
			statement = importToLet(tree, statement)
		}
		names := lexicalNamesOf(statement)
		accessors, err := globalAccessors(names, statement)
		if err != nil {
			return err
		}
		top.lexicalNames = append(top.lexicalNames, names...)
		others = append(others, statement)
		others = append(others, accessors...)
	}
	for _, declaration := range tree.DeclarationList {
		for _, name := range declaredBy(declaration.List) {
			top.varNames = append(top.varNames, name)
			top.varPlaces[name] = placeOf(tree.File, declaration.Var)
		}
	}
	body := block(append(functions, others...)...)
	accessor := exposeVariables(tree.File, body.List, nil)
	prepend(body, declare(token.CONST, topName, accessor))
	tree.Body = append(tree.Body[:start], body) // directives such as "use strict" work only outside it
	return nil
}

// functionToVar declares a function's name as a var, and returns the assignment of the function to it.
func functionToVar(tree *ast.Program, fn *ast.FunctionLiteral) ast.Statement {
	name := fn.Name
	fn.Name = nil // it takes its name from the assignment
	declaration := &ast.VariableDeclaration{Var: name.Idx, List: []*ast.Binding{{Target: name}}}
	tree.DeclarationList = append(tree.DeclarationList, declaration)
	return statementOf(assign(name, fn))
}

// importToLet makes a let of the var in which esbuild keeps an import, and returns any other statement as it is.
// The var is named after the file without its folder, so two sources could otherwise overwrite each other's imports.
func importToLet(tree *ast.Program, statement ast.Statement) ast.Statement {
	declaration, ok := statement.(*ast.VariableStatement)
	if !ok || !isESBuildImport(declaration) {
		return statement
	}
	tree.DeclarationList = slices.DeleteFunc(tree.DeclarationList, func(d *ast.VariableDeclaration) bool {
		return d.Var == declaration.Var // the same position
	})
	return &ast.LexicalDeclaration{Idx: declaration.Var, Token: token.LET, List: declaration.List}
}

// lexicalNamesOf returns the names that a let, const or class declares, and nil for any other statement.
func lexicalNamesOf(statement ast.Statement) []string {
	switch s := statement.(type) {
	case *ast.ClassDeclaration:
		return []string{s.Class.Name.Name.String()}
	case *ast.LexicalDeclaration:
		return declaredBy(s.List)
	}
	return nil
}

// accessorCode makes a global that reads and writes a variable of the block. It reaches Object through a literal, and
// names its parameter after the variable, since the source may have declared any fixed name.
const accessorCode = `({}).constructor.defineProperty(this,"%[1]s",` +
	`{__proto__:null,configurable:true,get:()=>%[1]s,set:%[1]s_=>{%[1]s=%[1]s_}});`

// globalAccessors returns accessorCode for each name. The code is written as text because that is far shorter than its
// tree. Only names that the parser has read go into it. An error in it, as for assigning to a const, points at the declaration.
func globalAccessors(names []string, declaration ast.Statement) ([]ast.Statement, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var code strings.Builder
	for _, name := range names {
		fmt.Fprintf(&code, accessorCode, name)
	}
	tree, err := parser.ParseFile(nil, "", code.String(), 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, err
	}
	for node := range descendants(tree) {
		if identifier, ok := node.(*ast.Identifier); ok {
			identifier.Idx = declaration.Idx0()
		}
	}
	return tree.Body, nil
}
