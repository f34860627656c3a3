package js

import (
	"cmp"
	"errors"
	"regexp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/jengine-go/jengine/script"
)

// Requirement is a module's name, as a source gives it to require or import.
type Requirement struct {
	Name string
	Line int
	// Optional says that the source may well run without it: the call is in a try block, or is of a function that the
	// source has itself named require, as the wrappers of bundlers do.
	Optional bool
}

// ownRequire matches what esbuild renames a source's own variable require to.
var ownRequire = regexp.MustCompile(`^require\d+$`)

// Requirements lists the names that a source spells out, in its order. It reads the source as b does, which must come from
// [New] or script/ts. It runs nothing, and is for tools.
func Requirements(b script.Backend, name string, src []byte) ([]Requirement, error) {
	ours, ok := b.(backend)
	if !ok {
		return nil, errors.New("the backend does not run JavaScript")
	}
	s, err := ours.newSource(name, src)
	if err != nil {
		return nil, err
	}
	s.prefix, s.suffix = wrapperPrefix, "\n"+wrapperEnd
	var found []Requirement
	_, err = s.compile(func(tree *ast.Program) error {
		found = requirementsIn(tree)
		return nil
	})
	return found, err
}

func requirementsIn(tree *ast.Program) []Requirement {
	var calls []*ast.CallExpression
	var tries []*ast.BlockStatement
	for node := range descendants(tree) {
		switch node := node.(type) {
		case *ast.TryStatement:
			tries = append(tries, node.Body)
		case *ast.CallExpression:
			if callee := identifierName(node.Callee); len(node.ArgumentList) == 1 && (callee == "require" || ownRequire.MatchString(callee)) {
				calls = append(calls, node)
			}
		}
	}
	slices.SortFunc(calls, func(a, b *ast.CallExpression) int { return cmp.Compare(a.LeftParenthesis, b.LeftParenthesis) })
	var found []Requirement
	for _, call := range calls {
		at := call.LeftParenthesis
		isTried := slices.ContainsFunc(tries, func(body *ast.BlockStatement) bool { return body.LeftBrace < at && at < body.RightBrace })
		line := tree.File.Position(int(at) - tree.File.Base()).Line
		for _, name := range spelledOut(call.ArgumentList[0]) {
			found = append(found, Requirement{Name: name, Line: line, Optional: isTried || identifierName(call.Callee) != "require"})
		}
	}
	return found
}

// spelledOut returns the strings that an expression may be, as far as the source spells them out.
func spelledOut(expression ast.Expression) []string {
	switch e := expression.(type) {
	case *ast.StringLiteral:
		return []string{e.Value.String()}
	case *ast.TemplateLiteral:
		if e.Tag == nil && len(e.Expressions) == 0 {
			return []string{e.Elements[0].Parsed.String()}
		}
	case *ast.ConditionalExpression:
		return append(spelledOut(e.Consequent), spelledOut(e.Alternate)...)
	}
	return nil
}
