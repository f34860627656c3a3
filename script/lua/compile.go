package lua

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// compileFile compiles the text of a file.
func (v *vm) compileFile(name string, src []byte) (*glua.FunctionProto, error) {
	chunk, err := v.parseFile(name, src)
	if err != nil {
		return nil, err
	}
	return v.compileChunk(name, chunk)
}

// compileString compiles code that comes from no file, such as the argument of loadstring.
func (v *vm) compileString(name, src string) (*glua.FunctionProto, error) {
	chunk, err := parseChunk(name, []byte(src))
	if err != nil {
		return nil, err
	}
	return v.compileChunk(name, chunk)
}

// parseFile is parseChunk for a file, which may start with a byte order mark or with a line such as #!/usr/bin/lua.
// It remembers the file's name, so that the name is recognised at the start of an error message.
func (v *vm) parseFile(name string, src []byte) ([]ast.Stmt, error) {
	v.sources[name] = true
	src = plaindata.Text(src)
	if bytes.HasPrefix(src, []byte("#")) {
		src = append([]byte("-- "), src...)
	}
	return parseChunk(name, src)
}

// parseChunk returns the syntax tree of a source. "Chunk" is Lua's word for a unit of compilation.
func parseChunk(name string, src []byte) ([]ast.Stmt, error) {
	chunk, err := parse.Parse(bytes.NewReader(src), name)
	if err != nil {
		return nil, syntaxError(name, string(src), err)
	}
	return chunk, nil
}

// compileChunk turns a syntax tree into bytecode. It rewrites the tree in place.
func (v *vm) compileChunk(name string, chunk []ast.Stmt) (proto *glua.FunctionProto, err error) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case *script.Error:
			recovered.File, err = name, recovered
		default:
			err = &script.Error{File: name, Message: fmt.Sprint("the compiler failed: ", recovered)}
		}
	}()
	proto, err = glua.Compile(new(mender).block(chunk), name)
	if failure, ok := errors.AsType[*glua.CompileError](err); ok {
		return nil, &script.Error{File: name, Line: failure.Line, Message: failure.Message}
	} else if err != nil {
		return nil, &script.Error{File: name, Message: err.Error()}
	}
	v.link(proto)
	return proto, nil
}

// link puts the helpers in place of the constants that stand for them.
func (v *vm) link(proto *glua.FunctionProto) {
	for i, constant := range proto.Constants {
		if helper, ok := v.helpers[constant]; ok {
			proto.Constants[i] = helper
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		v.link(inner)
	}
}

var textOrComment = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|--.*`)

// foreignSyntax is what people bring from Luau, later Luas and C.
var foreignSyntax = []struct {
	form   *regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`(?:[-+*/%^]|\.\.)=`), "has no compound assignment: write x = x + 1"},
	{regexp.MustCompile(`!=`), "writes ~= for !="},
	{regexp.MustCompile(`&&|\|\||!`), "writes and, or, not"},
	{regexp.MustCompile(`\bcontinue\s*(?:;|end\b|$)`), "has no continue: use an if"},
	{regexp.MustCompile("`"), "has no `interpolated` strings: use .. or string.format"},
	{regexp.MustCompile(`//`), "has no //: use math.floor(a / b), or -- for a comment"},
	{regexp.MustCompile(`<\s*(?:const|close)\s*>`), "has no attributes"},
	{regexp.MustCompile(`<<|>>|[&|]`), "has no bitwise operators"},
	{regexp.MustCompile(`(?:=|\breturn)\s*if\b`), "has no if expression: use a and b or c"},
	{regexp.MustCompile(`\blocal\s+\w+\s*:|\bfunction\b[^(]*\([^)]*(?::|\)\s*:)|^\s*(?:export\s+)?type\s+\w+.*=`), "has no type annotations"},
}

func syntaxError(name, src string, err error) error {
	syntax, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return &script.Error{File: name, Message: err.Error()}
	}
	syntax.Message = strings.Replace(syntax.Message, "parse error", "syntax error", 1)
	lines := strings.Split(strings.TrimRight(src, "\r\n"), "\n")
	failure := &script.Error{File: name, Line: syntax.Pos.Line, Message: syntax.Message + " near '" + syntax.Token + "'"}
	if failure.Line < 1 {
		failure.Line, failure.Message = len(lines), syntax.Message+" at the end of the file"
	}
	at := min(failure.Line, len(lines))
	for line := at; line >= max(at-1, 1); line-- { // a lone "continue" is noticed only on the next line
		code := strings.TrimSpace(textOrComment.ReplaceAllString(lines[line-1], ""))
		for _, foreign := range foreignSyntax {
			if foreign.form.MatchString(code) && (line == at || strings.HasSuffix(code, "continue")) {
				failure.Line = line
				failure.Message += " (this is Lua 5.1, which " + foreign.advice + ")"
				return failure
			}
		}
	}
	return failure
}
