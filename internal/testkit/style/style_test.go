// Package style_test holds the module's code to the rules of style that golangci-lint has no check for.
package style_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const moduleRoot = "../../.."

// A reader skims over the start of an if or a switch, so nothing may happen there but the making of what it tests.
func TestAnInitialiserOnlyDeclaresWhatIsTested(t *testing.T) {
	t.Parallel()
	positions := token.NewFileSet()
	for _, file := range handWrittenFiles(t, positions) {
		for _, init := range hiddenActions(file) {
			t.Errorf("%s: give this statement a line of its own", positions.Position(init.Pos()))
		}
	}
}

func TestTheRuleTellsAnActionFromADeclaration(t *testing.T) {
	t.Parallel()
	for statement, want := range map[string]int{
		"if err := f(); err != nil {}":        0,
		"if n, ok := m[k]; ok {}":             0,
		"switch n := f(); { case n > 0: }":    0,
		"if f(); done {}":                     1,
		"if n++; n > 3 {}":                    1,
		"if err = f(); err != nil {}":         1,
		"if n := f(); done {}":                1,
		"if done {} else if f(); done {}":     1,
		"switch n = f(); n {}":                1,
		"switch f(); value.(type) { case T:}": 1,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func _() {"+statement+"}", 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(hiddenActions(file)); got != want {
			t.Errorf("%s has %d hidden actions, want %d", statement, got, want)
		}
	}
}

// handWrittenFiles parses the module's Go files, except tests and generated code.
func handWrittenFiles(t *testing.T, positions *token.FileSet) []*ast.File {
	t.Helper()
	var files []*ast.File
	err := filepath.WalkDir(moduleRoot, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err == nil && !ast.IsGenerated(file) {
			files = append(files, file)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("read %d files: %v", len(files), err)
	}
	return files
}

// hiddenActions returns the initialisers in a file that break the rule.
func hiddenActions(file *ast.File) []ast.Stmt {
	var found []ast.Stmt
	check := func(init ast.Stmt, tested ast.Node) {
		if init != nil && !declaresPartOf(init, tested) {
			found = append(found, init)
		}
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.IfStmt:
			check(node.Init, node.Cond)
		case *ast.TypeSwitchStmt:
			check(node.Init, node.Assign)
		case *ast.SwitchStmt:
			if node.Tag == nil {
				check(node.Init, node.Body)
			} else {
				check(node.Init, node.Tag)
			}
		}
	}
	return found
}

// declaresPartOf reports whether a statement is a declaration, of at least one name that tested uses.
func declaresPartOf(statement ast.Stmt, tested ast.Node) bool {
	declaration, ok := statement.(*ast.AssignStmt)
	if !ok || declaration.Tok != token.DEFINE {
		return false
	}
	for node := range ast.Preorder(tested) {
		used, isName := node.(*ast.Ident)
		if isName && slices.ContainsFunc(declaration.Lhs, func(name ast.Expr) bool { return name.(*ast.Ident).Name == used.Name }) {
			return true
		}
	}
	return false
}
