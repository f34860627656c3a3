// Package plugins finds the scripts that a project installs as packages, without running anything.
package plugins

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/cmd/jengine/internal/resolve"
	"github.com/jengine-go/jengine/internal/projectfile"
)

// InSettings reports whether a project's setting "plugins" names a script. The engine ignores one that does not.
func InSettings(project *projectfile.Project) bool {
	listed, _ := project.Settings["plugins"].([]any)
	return slices.ContainsFunc(listed, func(entry any) bool {
		file, _ := entry.(string)
		return resolve.IsScript(file)
	})
}

// NamedInGo returns the paths that some Go files give to pack.ScriptPackage as plain strings. Tests are left out, and so is
// a file that cannot be parsed, which is the compiler's to report.
func NamedInGo(goFiles []string) (paths []string) {
	for _, name := range goFiles {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil || strings.HasSuffix(name, "_test.go") {
			continue
		}
		for node := range ast.Preorder(file) {
			if path := scriptPackagePath(node); path != "" {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// scriptPackagePath returns the path in a call such as pack.ScriptPackage("party.lua"), and "" for any other node.
func scriptPackagePath(node ast.Node) string {
	call, isCall := node.(*ast.CallExpr)
	if !isCall || len(call.Args) != 1 {
		return ""
	}
	function, isSelector := call.Fun.(*ast.SelectorExpr)
	literal, isLiteral := call.Args[0].(*ast.BasicLit)
	if !isSelector || !isLiteral || function.Sel.Name != "ScriptPackage" {
		return ""
	}
	path, _ := strconv.Unquote(literal.Value) // a number gives ""
	return path
}
