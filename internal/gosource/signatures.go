package gosource

import (
	"go/ast"
	"go/types"
	"strings"
)

// This file writes declarations as one line of Go each.

// maxValueBytes is the longest value of a constant that is shown.
const maxValueBytes = 40

// funcName returns a function's name, or Type.Method.
func funcName(fn *ast.FuncDecl) string {
	if fn.Recv.NumFields() == 0 {
		return fn.Name.Name
	}
	return baseName(fn.Recv.List[0].Type) + "." + fn.Name.Name
}

// baseName returns the name of a type without its star, package and type arguments, or "" if it has no name.
func baseName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return baseName(e.X)
	case *ast.ParenExpr:
		return baseName(e.X)
	case *ast.IndexExpr:
		return baseName(e.X)
	case *ast.IndexListExpr:
		return baseName(e.X)
	}
	return ""
}

// funcSignature returns a function as in Get[T any](h *Host) T.
func funcSignature(name string, fn *ast.FuncType) string {
	bare := &ast.FuncType{Params: fn.Params, Results: fn.Results}
	return name + typeParameters(fn.TypeParams) + strings.TrimPrefix(types.ExprString(bare), "func")
}

// typeParameters returns a list as in [K comparable, V any], or "" if it is empty.
func typeParameters(list *ast.FieldList) string {
	if list.NumFields() == 0 {
		return ""
	}
	asFunc := types.ExprString(&ast.FuncType{Params: list})
	return "[" + asFunc[len("func("):len(asFunc)-len(")")] + "]"
}

// typeSignature returns a type's declaration without a struct's fields or an interface's methods.
func typeSignature(spec *ast.TypeSpec) string {
	head := "type " + spec.Name.Name + typeParameters(spec.TypeParams) + " "
	if spec.Assign.IsValid() {
		head += "= "
	}
	switch t := spec.Type.(type) {
	case *ast.StructType:
		return head + "struct"
	case *ast.InterfaceType:
		var embedded []string
		for _, field := range t.Methods.List {
			if len(field.Names) == 0 {
				embedded = append(embedded, types.ExprString(field.Type))
			}
		}
		if len(embedded) == 0 {
			return head + "interface"
		}
		return head + "interface{ " + strings.Join(embedded, "; ") + " }"
	}
	return head + types.ExprString(spec.Type)
}

// variableType returns the type that a variable's value shows it to have, or nil if only a compiler could tell.
func variableType(value ast.Expr) ast.Expr {
	switch value := value.(type) {
	case *ast.CompositeLit:
		return value.Type
	case *ast.FuncLit:
		return value.Type
	case *ast.CallExpr:
		if isQualifiedName(value.Fun, "errors", "New") || isQualifiedName(value.Fun, "fmt", "Errorf") {
			return ast.NewIdent("error")
		}
		if generic, ok := value.Fun.(*ast.IndexExpr); ok && baseName(generic) == "NewHook" {
			var hook ast.Expr = ast.NewIdent("Hook")
			if qualified, ok := generic.X.(*ast.SelectorExpr); ok {
				hook = &ast.SelectorExpr{X: qualified.X, Sel: ast.NewIdent("Hook")}
			}
			return &ast.IndexExpr{X: hook, Index: generic.Index}
		}
	}
	return nil
}

// shortValue returns a value's source, or "" if that is long, or needs iota or a private name to be understood.
func shortValue(value ast.Expr) string {
	if value == nil {
		return ""
	}
	isClear := true
	ast.Inspect(value, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr: // its package's name is not a private one
			return false
		case *ast.Ident:
			isBuiltIn := node.Name != "iota" && types.Universe.Lookup(node.Name) != nil
			isClear = isClear && (node.IsExported() || isBuiltIn)
		}
		return true
	})
	text := types.ExprString(value)
	if !isClear || len(text) > maxValueBytes || strings.Contains(text, "\n") {
		return ""
	}
	return text
}
