package portability_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// unportable are the functions of package math whose last bits depend on the machine.
var unportable = strings.Fields(`Acos Acosh Asin Asinh Atan Atan2 Atanh Cbrt Cos Cosh Erf Erfc Erfcinv Erfinv Exp Exp2 Expm1 Gamma Hypot
	J0 J1 Jn Lgamma Log Log10 Log1p Log2 Pow Sin Sincos Sinh Tan Tanh Y0 Y1 Yn`)

// unportableDice are the methods of math/rand that call them.
var unportableDice = []string{"ExpFloat64", "NormFloat64", "NewZipf"}

// mayCall are the places that call them on purpose.
var mayCall = []string{
	"package/portable/",        // for special cases, whose results are constants
	"package/rules.go",         // under the old rules
	"script/vmkit/math.go",     // likewise, for scripts
	"script/lua/arithmetic.go", // likewise
}

// simulates reports whether a file, by its path in the module, is library code that is not exempt.
func simulates(path string, exempt []string) bool {
	under := func(prefix string) bool { return strings.HasPrefix(path, prefix) }
	library := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") && !strings.Contains(path, "testdata/")
	return library && !slices.ContainsFunc([]string{"cmd/", "examples/", "internal/testkit/"}, under) && !slices.ContainsFunc(exempt, under)
}

func TestSimulatingCodeCallsOnlyPortableMaths(t *testing.T) {
	list, err := os.ReadFile("testdata/exempt.txt")
	must(t, err)
	exempt := slices.Concat(strings.Split(strings.TrimSpace(string(list)), "\n"), mayCall)
	module := os.DirFS("../../..")
	checked := 0
	must(t, fs.WalkDir(module, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path != "." && entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case simulates(path, exempt):
			checked++
			checkCalls(t, module, path)
		}
		return nil
	}))
	if checked < 100 {
		t.Errorf("only %d files were checked", checked)
	}
}

func checkCalls(t *testing.T, module fs.FS, path string) {
	source, err := fs.ReadFile(module, path)
	must(t, err)
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
	must(t, err)
	for node := range ast.Preorder(file) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		name := selector.Sel.Name
		from, named := selector.X.(*ast.Ident)
		if named && from.Name == "math" && slices.Contains(unportable, name) || slices.Contains(unportableDice, name) {
			t.Errorf("%s: %s differs between machines: use package portable", positions.Position(node.Pos()), name)
		}
	}
}
