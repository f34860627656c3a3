package js

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/jengine-go/jengine/script"
)

// endOfInputMessage is goja's for a source that ends too soon.
const endOfInputMessage = "Unexpected end of input"

// maxSnippetDepth bounds a snippet's tree, as in Lua. goja does not limit a chain such as a+b+c, which it compiles in a time that
// grows with the square of its length, and which nothing can interrupt.
const maxSnippetDepth = 1000

// snippet is code that comes from no file: an expression, or a line that someone has typed. It is parsed between a prefix and
// a suffix, which go through the backend's Transform with it. The prefix has no line break, so line numbers hold.
type snippet struct{ name, prefix, code, suffix string }

// compileSnippet is source.compile for a snippet. If the code ends too soon, its error's cause is script.ErrIncomplete.
func (v *vm) compileSnippet(s snippet, rewrite func(*ast.Program) error) (*goja.Program, error) {
	// The suffix is on a line of its own, so that a comment cannot hide it and an error in it can be told by its line.
	text, err := v.newSource(v.withExtension(s.name), []byte(s.prefix+s.code+"\n"+s.suffix))
	if err != nil {
		return nil, s.explain(err)
	}
	text.name = s.name
	var refusal error // kept apart, because compile knows the places of only goja's own errors
	compiled, err := text.compile(func(tree *ast.Program) error {
		refusal = checkDepth(tree)
		if refusal == nil {
			refusal = rewrite(tree)
		}
		return refusal
	})
	if refusal != nil {
		return nil, refusal
	}
	return compiled, s.explain(err)
}

// checkDepth refuses a tree that is deeper than maxSnippetDepth. It goes down a level at a time.
func checkDepth(tree *ast.Program) error {
	level := []ast.Node{tree}
	for range maxSnippetDepth {
		var below []ast.Node
		for _, node := range level {
			below = appendChildren(below, node)
		}
		if len(below) == 0 {
			return nil
		}
		level = below
	}
	return &script.Error{File: tree.File.Name(), Line: 1, Message: fmt.Sprintf("its terms nest or chain over %d deep", maxSnippetDepth)}
}

// withExtension returns a name by which a Transform can tell the language: the first that it adds, unless the name has one.
func (b backend) withExtension(name string) string {
	if len(b.extensions) == 1 || slices.Contains(b.extensions, strings.ToLower(path.Ext(name))) {
		return name
	}
	return name + b.extensions[1]
}

// explain makes a syntax error, which may be nil, speak of the code alone and not of what is around it.
func (s snippet) explain(err error) error {
	failure, ok := errors.AsType[*script.Error](err)
	if !ok {
		return err
	}
	failure.File = s.name
	if lines := strings.Count(s.code, "\n") + 1; failure.Line > lines || failure.Message == endOfInputMessage {
		failure.Line = strings.Count(strings.TrimRight(s.code, "\r\n"), "\n") + 1
		failure.Message = endOfInputMessage
		failure.Err = script.ErrIncomplete
	}
	// esbuild would ask for a bracket to close the prefix's, which the author never wrote.
	if found, ok := strings.CutPrefix(failure.Message, `Expected "]" but found `); ok && strings.HasSuffix(s.prefix, "[") {
		failure.Message = "Unexpected " + found
	}
	return failure
}
