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

// argumentsOfCall returns the arguments of an expression that calls the named function, and nil for any other.
// The name may be followed by a number, which esbuild adds when the source has taken the name.
func argumentsOfCall(expression ast.Expression, name string) []ast.Expression {
	call, ok := expression.(*ast.CallExpression)
	if !ok || strings.TrimRight(identifierName(call.Callee), "0123456789") != name {
		return nil
	}
	return call.ArgumentList
}
