package js

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/go-sourcemap/sourcemap"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// source is a file as JavaScript that goja can read.
type source struct {
	name      string
	code      string
	sourceMap *sourcemap.Consumer // nil if the code has the file's own line numbers

	// prefix and suffix are parsed around the code. The prefix has no line break, so line numbers hold.
	prefix, suffix string
}

// newSource decodes a file, and passes it through the backend's Transform if there is one.
func (b backend) newSource(name string, src []byte) (s source, err error) {
	defer recoverCompilerPanic(name, &err)
	s.name = name
	code := plaindata.Text(src)
	if b.transform != nil {
		var sourceMap []byte
		code, sourceMap, err = b.transform(name, code)
		if err != nil {
			return s, err
		}
		s.sourceMap, err = parseSourceMap(name, sourceMap)
		if err != nil {
			return s, err
		}
	}
	s.code = string(code)
	// A "#!" line is legal only at the very start, so it would not parse after a prefix. The text has to be changed.
	if strings.HasPrefix(s.code, "#!") {
		s.code = "//" + s.code
	}
	return s, nil
}

// parseSourceMap returns nil, and no error, if there is no map or it maps nothing.
func parseSourceMap(name string, sourceMap []byte) (*sourcemap.Consumer, error) {
	if sourceMap == nil {
		return nil, nil
	}
	parsed, err := sourcemap.Parse("", withLastLineMapped(sourceMap))
	if err != nil && !mapsNothing(sourceMap) {
		return nil, &script.Error{File: name, Message: "its source map cannot be read: " + err.Error(), Err: err}
	}
	return parsed, nil
}

// withLastLineMapped adds a mapping on a further line. The library finds no place for code at or after a map's last mapping,
// so an error in a file's last statement would have the line of the transformed code.
func withLastLineMapped(sourceMap []byte) []byte {
	var fields map[string]any
	if err := json.Unmarshal(sourceMap, &fields); err != nil {
		return sourceMap // the library says what is wrong with it
	}
	if mappings, _ := fields["mappings"].(string); mappings != "" {
		fields["mappings"] = mappings + ";AAAA" // the next line comes from the same place
	}
	extended, _ := json.Marshal(fields) // it has just been read from JSON
	return extended
}

// mapsNothing reports whether a source map is that of a file with no code, which the library refuses.
func mapsNothing(sourceMap []byte) bool {
	var fields struct{ Mappings *string }
	if err := json.Unmarshal(sourceMap, &fields); err != nil {
		return false
	}
	return fields.Mappings != nil && *fields.Mappings == ""
}

// recoverCompilerPanic is deferred. It turns a panic in goja's compiler, or in a Transform, into the file's error.
func recoverCompilerPanic(name string, err *error) {
	if recovered := recover(); recovered != nil {
		*err = &script.Error{File: name, Message: fmt.Sprint("the compiler failed: ", recovered)}
	}
}

// compile parses the source, lets rewrite read, change or refuse its syntax tree, and compiles that tree.
func (s source) compile(rewrite func(*ast.Program) error) (_ *goja.Program, err error) {
	defer recoverCompilerPanic(s.name, &err)
	tree, err := parser.ParseFile(nil, s.name, s.prefix+s.code+s.suffix, 0, parser.WithDisableSourceMaps)
	tree.File.SetSourceMap(s.sourceMap) // goja's own loader gives up on a name that is no URL, such as "50%.ts"
	if err != nil {
		return nil, s.syntaxError(tree, err)
	}
	if err := rewrite(tree); err != nil {
		return nil, s.syntaxError(tree, err)
	}
	compiled, err := goja.CompileAST(tree, false)
	if err != nil {
		return nil, s.syntaxError(tree, err)
	}
	return compiled, nil
}

// syntaxError gives an error of the parser or the compiler its place. tree is as much as the parser could read.
func (s source) syntaxError(tree *ast.Program, err error) error {
	message, offset, ok := locateSyntaxError(err)
	if !ok {
		return &script.Error{File: s.name, Message: err.Error()}
	}
	failure := &script.Error{File: s.name, Line: tree.File.Position(offset).Line, Message: message}
	if s.sourceMap != nil { // a Transform has read the file, so it is complete and may use import and export
		return failure
	}
	endOfCode := len(s.prefix) + len(strings.TrimRight(s.code, "\r\n"))
	lastLine := tree.File.Position(endOfCode).Line
	if failure.Line > lastLine { // the parser ran on into the suffix, which the author has never seen
		failure.Line = lastLine
		failure.Message = "Unexpected end of input"
	} else if isImportOrExportAt(tree, offset) {
		failure.Message += " (import and export need the backend script/ts; or use require, and module.exports in a required file)"
	}
	return failure
}

// locateSyntaxError returns the first error's own message, and its offset in bytes in the text that was parsed.
func locateSyntaxError(err error) (message string, offset int, ok bool) {
	if list, ok := errors.AsType[parser.ErrorList](err); ok && len(list) > 0 {
		return list[0].Message, list[0].Offset, true
	}
	if syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && syntax.File != nil {
		return syntax.Message, syntax.Offset, true
	}
	return "", 0, false
}

// isImportOrExportAt reports whether the parser gave up, at offset, on a statement that starts with import or export.
// goja has no nodes for those. So the tree says that a statement starts there, and only the text has its keyword.
func isImportOrExportAt(tree *ast.Program, offset int) bool {
	start := file.Idx(tree.File.Base() + offset)
	for node := range descendants(tree) {
		statement, ok := node.(*ast.ExpressionStatement)
		if !ok {
			continue
		}
		if unread, ok := statement.Expression.(*ast.BadExpression); ok && unread.From == start {
			text := tree.File.Source()[offset:]
			return strings.HasPrefix(text, "import") || strings.HasPrefix(text, "export")
		}
	}
	return false
}
