package js

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/jengine-go/jengine/internal/textfile"
	"github.com/jengine-go/jengine/script"
)

// compile compiles a source between two pieces of code. The first shares its first line, so line numbers hold.
func (v *vm) compile(name string, src []byte, before, after string) (_ *goja.Program, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = &script.Error{File: name, Message: fmt.Sprint("the compiler failed: ", recovered)}
		}
	}()
	src = textfile.Decode(src)
	maps := parser.WithDisableSourceMaps
	if v.transform != nil {
		var sourceMap []byte
		if src, sourceMap, err = v.transform(name, src); err != nil {
			return nil, err
		}
		maps = parser.WithSourceMapLoader(func(string) ([]byte, error) { return sourceMap, nil })
		after += "\n//# sourceMappingURL=map"
	}
	code := string(src)
	if strings.HasPrefix(code, "#!") {
		code = "//" + code
	}
	tree, err := parser.ParseFile(nil, name, before+code+after, 0, maps)
	if err != nil {
		return nil, syntaxError(name, code, err)
	}
	if before != "" && !isOneFunction(tree) {
		return nil, &script.Error{File: name, Message: "a bracket is closed that was never opened"}
	}
	compiled, err := goja.CompileAST(tree, false)
	if err != nil {
		return nil, syntaxError(name, code, err)
	}
	return compiled, nil
}

func isOneFunction(tree *ast.Program) bool {
	statement, ok := tree.Body[0].(*ast.ExpressionStatement)
	if ok {
		_, ok = statement.Expression.(*ast.FunctionLiteral)
	}
	return ok && len(tree.Body) == 1
}

func syntaxError(name, code string, err error) error {
	failure := &script.Error{File: name, Message: err.Error()}
	if list, ok := errors.AsType[parser.ErrorList](err); ok && len(list) > 0 {
		failure.Line, failure.Message = list[0].File.Position(list[0].Offset).Line, list[0].Message
	} else if syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && syntax.File != nil {
		failure.Line, failure.Message = syntax.File.Position(syntax.Offset).Line, syntax.Message
	}
	lines := strings.Split(strings.TrimRight(code, "\r\n"), "\n")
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
func (v *vm) compileFunction(name string, src []byte, result string) (goja.Callable, error) {
	compiled, err := v.compile(name, src, `(function `+wrapperName+`(module,exports,state){"use strict";return(()=>{`, "\n;return "+result+"})()})")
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

func (v *vm) Compile(name string, src []byte, entries []string) (script.Program, error) {
	found := make([]string, len(entries))
	for i, entry := range entries {
		found[i] = fmt.Sprintf("typeof %s==='function'?%[1]s:arguments[0].exports?.%[1]s", entry)
	}
	top, err := v.compileFunction(name, src, "["+strings.Join(found, ",")+"]")
	if err != nil {
		return nil, err
	}
	return &program{v, top, slices.Clone(entries)}, nil
}

type program struct {
	vm      *vm
	top     goja.Callable
	entries []string
}

func (p *program) NewInstance() script.Instance { return p.Successor(nil) }

func (p *program) Successor(old script.Instance) script.Instance {
	if old, ok := old.(*instance); ok && old.vm == p.vm {
		return &instance{program: p, state: old.state}
	}
	return &instance{program: p, state: p.vm.runtime.NewObject()}
}

type instance struct {
	*program
	state  *goja.Object
	found  []goja.Value // by entry
	closed bool
}

func (in *instance) Run() error {
	return in.vm.run(in, func() error {
		module := in.vm.newModule()
		exports := module.Get("exports")
		result, err := in.top(exports, module, exports, in.state)
		if list, ok := result.(*goja.Object); ok {
			in.found = make([]goja.Value, len(in.entries))
			return in.vm.try(func() {
				for i := range in.found {
					in.found[i] = list.Get(strconv.Itoa(i))
				}
			})
		}
		return err
	})
}

func (in *instance) Func(name string) script.Func {
	if i := slices.Index(in.entries, name); i >= 0 && in.found != nil {
		return in.vm.funcOf(in.found[i], in)
	}
	return nil
}

func (in *instance) Close() { in.closed, in.vm.closings = true, in.vm.closings+1 }

// public returns the instance as the interface, in which nil is nil.
func (in *instance) public() script.Instance {
	if in == nil {
		return nil
	}
	return in
}
