package js

import (
	"strings"

	"github.com/dop251/goja/ast"
)

// This file recognises the code that esbuild writes for import and export, when script/ts uses it as the Transform.

// isESBuildImport reports whether a var statement is what an import became. It has one of two forms:
//
//	var import_util = require("./util")
//	var import_util = __toESM(require("./util"))
func isESBuildImport(statement *ast.VariableStatement) bool {
	if len(statement.List) != 1 {
		return false
	}
	binding := statement.List[0]
	if !strings.HasPrefix(identifierName(binding.Target), "import_") {
		return false
	}
	value := binding.Initializer
	if args := argumentsOfCall(value, "__toESM"); len(args) > 0 {
		value = args[0]
	}
	return len(argumentsOfCall(value, "require")) == 1
}

// export is one name that an ES module exports.
type export struct {
	name     string
	variable string // that holds its value; "" for what the module passes on from another
}

// isUnderOwnName reports whether the export can have come from "export function f" or "export default function f".
func (e export) isUnderOwnName() bool {
	if e.name == "default" {
		return !strings.HasSuffix(e.variable, "_default") // esbuild's name for a default export that has none
	}
	return e.name == e.variable
}

// esbuildExports reads the statement in which esbuild lists a module's exports. ok is false for any other statement.
//
//	__export(source_exports, { update: () => tick })
func esbuildExports(statement ast.Statement) (exports []export, ok bool) {
	args := argumentsOfCall(expressionOf(statement), "__export")
	if len(args) != 2 {
		return nil, false
	}
	getters, ok := args[1].(*ast.ObjectLiteral)
	if !ok {
		return nil, false
	}
	for _, getter := range getters.Value {
		e, ok := readExportGetter(getter)
		if !ok {
			return nil, false
		}
		exports = append(exports, e)
	}
	return exports, true
}

// readExportGetter reads a property of the form "name: () => variable".
func readExportGetter(property ast.Property) (export, bool) {
	keyed, ok := property.(*ast.PropertyKeyed)
	if !ok {
		return export{}, false
	}
	key, isNamed := keyed.Key.(*ast.StringLiteral)
	getter, isArrow := keyed.Value.(*ast.ArrowFunctionLiteral)
	if !isNamed || !isArrow {
		return export{}, false
	}
	body, ok := getter.Body.(*ast.ExpressionBody)
	if !ok {
		return export{}, false
	}
	return export{name: key.Value.String(), variable: identifierName(body.Expression)}, true
}

// argumentsOfCall returns the arguments of an expression that calls the named function, and nil for any other.
// The name may be followed by a number, which esbuild adds when the source has taken the name.
func argumentsOfCall(expression ast.Expression, name string) []ast.Expression {
	call, ok := expression.(*ast.CallExpression)
	if !ok || strings.TrimRight(identifierName(call.Callee), "0123456789") != name {
		return nil
	}
	return call.ArgumentList
}
