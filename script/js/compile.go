package js

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/go-sourcemap/sourcemap"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// source is a file as JavaScript that goja can read.
type source struct {
	name, code string
	lines      *sourcemap.Consumer // nil if they are the file's own
}

func (v *vm) sourceOf(name string, src []byte) (s source, err error) {
	defer recoverCompiler(name, &err)
	if src = plaindata.Text(src); v.transform != nil {
		var sourceMap []byte
		if src, sourceMap, err = v.transform(name, src); err != nil {
			return s, err
		}
		if sourceMap != nil {
			if s.lines, err = sourcemap.Parse("", sourceMap); err != nil && !mapsNothing(sourceMap) {
				return s, &script.Error{File: name, Message: "its source map cannot be read: " + err.Error(), Err: err}
			}
		}
	}
	if s.name, s.code = name, string(src); strings.HasPrefix(s.code, "#!") {
		s.code = "//" + s.code
	}
	return s, nil
}

// mapsNothing reports whether a source map is that of a file with no code, which the library refuses.
func mapsNothing(sourceMap []byte) bool {
	var m struct{ Mappings *string }
	return json.Unmarshal(sourceMap, &m) == nil && m.Mappings != nil && *m.Mappings == ""
}

func recoverCompiler(name string, err *error) {
	if recovered := recover(); recovered != nil {
		*err = &script.Error{File: name, Message: fmt.Sprint("the compiler failed: ", recovered)}
	}
}

// compile compiles the source between two pieces of code. The first shares its first line, so line numbers hold.
// inspect may change the syntax tree, or refuse it.
func (s source) compile(before, after string, inspect func(*ast.Program) error) (_ *goja.Program, err error) {
	defer recoverCompiler(s.name, &err)
	tree, err := parser.ParseFile(nil, s.name, before+s.code+after, 0, parser.WithDisableSourceMaps)
	if tree != nil {
		tree.File.SetSourceMap(s.lines) // goja's own loader gives up on a name that is no URL, such as "50%.ts"
	}
	if err == nil {
		err = inspect(tree)
	}
	if err != nil {
		return nil, s.syntaxError(err)
	}
	compiled, err := goja.CompileAST(tree, false)
	if err != nil {
		return nil, s.syntaxError(err)
	}
	return compiled, nil
}

func (s source) syntaxError(err error) error {
	failure := &script.Error{File: s.name, Message: err.Error()}
	if list, ok := errors.AsType[parser.ErrorList](err); ok && len(list) > 0 {
		failure.Line, failure.Message = list[0].File.Position(list[0].Offset).Line, list[0].Message
	} else if syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && syntax.File != nil {
		failure.Line, failure.Message = syntax.File.Position(syntax.Offset).Line, syntax.Message
	}
	if s.lines != nil { // the line is one of the source as written, not of the code
		return failure
	}
	lines := strings.Split(strings.TrimRight(s.code, "\r\n"), "\n")
	if failure.Line > len(lines) {
		failure.Line, failure.Message = len(lines), "Unexpected end of input"
	} else if failure.Line > 0 {
		if word, _, _ := strings.Cut(strings.TrimSpace(lines[failure.Line-1]), " "); word == "import" || word == "export" {
			failure.Message += " (import and export need the backend script/ts; or use require and module.exports)"
		}
	}
	return failure
}

// wrapperName marks the function that compileFunction adds, which traces leave out.
const wrapperName = "$top"

// compileFunction wraps a source in a function of (module, exports, state). It is strict, because an
// undeclared variable would otherwise be shared by every script. The source may declare those names itself.
// The function returns a list: the value of result in the source's scope, and then a function that reads state.
func (v *vm) compileFunction(name string, src []byte, result string) (goja.Callable, error) {
	s, err := v.sourceOf(name, src)
	if err != nil {
		return nil, err
	}
	readState := "" // a closure costs each instance memory
	if strings.Contains(s.code, "state") {
		readState = "()=>state"
	}
	compiled, err := s.compile(`(function `+wrapperName+`(module,exports,state){"use strict";return[(()=>{`,
		"\n;return "+result+"})(),"+readState+"]})", wantOneFunction)
	if err != nil {
		return nil, err
	}
	var top goja.Callable
	err = v.run(nil, func() error {
		wrapper, err := v.runtime.RunProgram(compiled)
		top, _ = goja.AssertFunction(wrapper)
		return err
	})
	return top, err
}

func wantOneFunction(tree *ast.Program) error {
	statement, ok := tree.Body[0].(*ast.ExpressionStatement)
	if ok {
		_, ok = statement.Expression.(*ast.FunctionLiteral)
	}
	if !ok || len(tree.Body) > 1 {
		return errors.New("a bracket is closed that was never opened")
	}
	return nil
}
