package gosource

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// addFile adds a file's doc comment, imports, packages, components and constructor to what is known of the folder.
// constants holds those of the whole folder.
func (f *Folder) addFile(file *ast.File, constants map[string]ast.Expr) {
	f.GoName = file.Name.Name
	f.Doc = strings.TrimSpace(f.Doc + "\n\n" + file.Doc.Text())
	for _, spec := range file.Imports {
		f.Imports = append(f.Imports, stringLiteral(spec.Path))
	}
	contract := contractName(file)
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.CompositeLit:
			f.addLiteral(node, contract, constants)
		case *ast.FuncDecl:
			preferred := f.Constructor == "" || node.Name.Name == "New"
			if preferred && isConstructor(node, contract) {
				f.Constructor = node.Name.Name
			}
		}
	}
}

// addLiteral adds the name that a pack.Meta literal gives, or the key that a pack.Component literal does.
func (f *Folder) addLiteral(literal *ast.CompositeLit, contract string, constants map[string]ast.Expr) {
	if isQualifiedName(literal.Type, contract, "Meta") {
		f.Packages = appendNew(f.Packages, stringField(literal, "Name", constants))
	}
	if generic, ok := literal.Type.(*ast.IndexExpr); ok && isQualifiedName(generic.X, contract, "Component") {
		f.Components = appendNew(f.Components, stringField(literal, "Key", constants))
	}
}

// appendNew appends a name to a list, unless it is empty or there already.
func appendNew(names []string, name string) []string {
	if name == "" || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// contractName returns the name under which a file imports the package contract, or "" if it does not.
func contractName(file *ast.File) string {
	name := ""
	for _, spec := range file.Imports {
		if stringLiteral(spec.Path) != Contract {
			continue
		}
		name = "pack"
		if spec.Name != nil {
			name = spec.Name.Name
		}
	}
	return name
}

// isConstructor reports whether fn is an exported function, neither a method nor generic, that returns just a pack.Package.
func isConstructor(fn *ast.FuncDecl, contract string) bool {
	if fn.Recv != nil || fn.Type.TypeParams != nil || !fn.Name.IsExported() {
		return false
	}
	results := fn.Type.Results
	return results.NumFields() == 1 && isQualifiedName(results.List[0].Type, contract, "Package")
}

// isQualifiedName reports whether an expression is pkg.name.
func isQualifiedName(e ast.Expr, pkg, name string) bool {
	selector, ok := e.(*ast.SelectorExpr)
	return ok && selector.Sel.Name == name && isIdent(selector.X, pkg)
}

func isIdent(e ast.Expr, name string) bool {
	ident, ok := e.(*ast.Ident)
	return ok && ident.Name == name
}

// stringField returns the string that a struct literal gives to a field, directly or as a constant, or else "".
func stringField(literal *ast.CompositeLit, name string, constants map[string]ast.Expr) string {
	for _, element := range literal.Elts {
		field, ok := element.(*ast.KeyValueExpr)
		if !ok || !isIdent(field.Key, name) {
			continue
		}
		if constant, ok := field.Value.(*ast.Ident); ok {
			return stringLiteral(constants[constant.Name])
		}
		return stringLiteral(field.Value)
	}
	return ""
}

// constantValues returns the expression that the files give to each of their top-level constants, by its name.
func constantValues(files []sourceFile) map[string]ast.Expr {
	constants := map[string]ast.Expr{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.CONST {
				addConstants(constants, group)
			}
		}
	}
	return constants
}

// addConstants adds those constants of a const declaration that have a value written beside them.
func addConstants(constants map[string]ast.Expr, group *ast.GenDecl) {
	for _, spec := range group.Specs {
		line, ok := spec.(*ast.ValueSpec)
		if !ok || len(line.Values) != len(line.Names) {
			continue
		}
		for i, name := range line.Names {
			constants[name.Name] = line.Values[i]
		}
	}
}

// stringLiteral returns the value of a string literal, or "" for any other expression.
func stringLiteral(e ast.Expr) string {
	literal, ok := e.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value) // the parser has checked it
	return text
}
