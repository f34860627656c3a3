package gosource

import (
	"bytes"
	"go/ast"
	"go/build"
	"io"
	"math/bits"
	"slices"
)

// systems are those that the engine runs on. What is read never depends on the system that reads it.
var systems = [...]struct{ name, os, arch string }{
	{"Linux", "linux", "amd64"},
	{"Windows", "windows", "amd64"},
	{"macOS", "darwin", "arm64"},
	{"the web", "js", "wasm"},
}

// systemSet has a bit for each of systems, with the first lowest.
type systemSet uint

// split returns the names of the systems that are in the set, and of the others.
func (s systemSet) split() (in, out []string) {
	for i, system := range systems {
		if s&(1<<i) != 0 {
			in = append(in, system.name)
		} else {
			out = append(out, system.name)
		}
	}
	return in, out
}

// systemsThatBuild returns the systems on which a plain go build takes a file.
func systemsThatBuild(name string, text []byte) systemSet {
	target := build.Context{
		Compiler: "gc", ReleaseTags: build.Default.ReleaseTags,
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil },
	}
	var set systemSet
	for i, system := range systems {
		target.GOOS, target.GOARCH = system.os, system.arch
		matches, err := target.MatchFile("", name)
		if matches || err != nil { // a malformed file is kept, so that the parser can say what is wrong
			set |= 1 << i
		}
	}
	return set
}

// mergeSystems makes one package of files that are for different systems, and returns the systems that have each name.
// Where several declare a name, it keeps the earliest system's declaration and renames the others to _.
func mergeSystems(files []sourceFile) map[string]systemSet {
	slices.SortStableFunc(files, func(a, b sourceFile) int {
		return bits.TrailingZeros(uint(a.systems)) - bits.TrailingZeros(uint(b.systems))
	})
	declaredOn := map[string]systemSet{}
	for _, file := range files {
		forEachName(file.File, func(fullName string, name *ast.Ident) {
			if declaredOn[fullName] != 0 {
				name.Name = "_"
			}
			declaredOn[fullName] |= file.systems
		})
	}
	return declaredOn
}

// forEachName visits the names that a file declares at its top level. A method's full name is Type.Method.
func forEachName(file *ast.File, visit func(fullName string, name *ast.Ident)) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			visit(funcName(node), node.Name)
		case *ast.TypeSpec:
			visit(node.Name.Name, node.Name)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				visit(name.Name, name)
			}
		}
		return false
	})
}
