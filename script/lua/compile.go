package lua

import (
	"bytes"
	"errors"
	"fmt"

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
	proto, err := v.compileChunk(name, chunk)
	if err != nil {
		return nil, err
	}
	markTopLevelLocals(proto, proto)
	return proto, nil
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
	v.fileNames[name] = true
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

// compileChunk turns a syntax tree into bytecode, and lets that code have the globals that give way to it.
func (v *vm) compileChunk(name string, chunk []ast.Stmt) (*glua.FunctionProto, error) {
	proto, err := v.generateCode(name, chunk)
	if err == nil {
		v.giveWayToGlobals(proto)
	}
	return proto, err
}

// generateCode turns a syntax tree into bytecode. It rewrites the tree in place.
func (v *vm) generateCode(name string, chunk []ast.Stmt) (proto *glua.FunctionProto, err error) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case *script.Error: // from the rewriter, which does not know the file
			recovered.File = name
			err = recovered
		default:
			err = &script.Error{File: name, Message: fmt.Sprint("the compiler failed: ", recovered)}
		}
	}()
	r := rewriter{platformMath: v.config.PlatformMath, file: name, functionNames: v.functionNames}
	r.block(chunk)
	proto, err = glua.Compile(chunk, name)
	if failure, ok := errors.AsType[*glua.CompileError](err); ok {
		return nil, &script.Error{File: name, Line: failure.Line, Message: failure.Message}
	}
	if err != nil {
		return nil, &script.Error{File: name, Message: err.Error()}
	}
	v.linkHelpers(proto)
	return proto, nil
}

// linkHelpers puts the helpers in place of their placeholders, in a function and in all those inside it.
func (v *vm) linkHelpers(proto *glua.FunctionProto) {
	for i, constant := range proto.Constants {
		if helper, ok := v.helpers[constant]; ok {
			proto.Constants[i] = helper
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		v.linkHelpers(inner)
	}
}
