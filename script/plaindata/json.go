package plaindata

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// JSONFile is a parsed JSON file that remembers where each value stands. The file may have a byte order mark, UTF-16,
// CRLF, comments and trailing commas.
type JSONFile struct {
	Name string
	Data any // the whole document, as plain data

	text []byte
	root hujson.Value
}

// ReadJSON reads and parses a file of fsys.
func ReadJSON(fsys fs.FS, name string) (*JSONFile, error) {
	data, err := ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	return ParseJSON(name, data)
}

// ParseJSON parses a document. Errors start with name, the line and the column.
func ParseJSON(name string, data []byte) (*JSONFile, error) {
	// The parser wants a line comment to end with a line break.
	f := &JSONFile{Name: name, text: append(bytes.Clone(Text(data)), '\n')}
	if len(bytes.TrimSpace(f.text)) == 0 {
		return nil, f.errorAt(0, errors.New("the file is empty"))
	}
	if offset := firstTooDeep(f.text); offset >= 0 {
		return nil, f.errorAt(offset, fmt.Errorf("nested more than %d deep", MaxDepth))
	}
	if offset := firstInvalid(f.text); offset >= 0 {
		return nil, f.errorAt(offset, errors.New("this is not UTF-8: save the file as UTF-8"))
	}
	var err error
	f.root, err = hujson.Parse(f.text)
	if err != nil {
		return nil, syntaxError(name, err)
	}
	f.Data, err = f.convert(&f.root)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// syntaxError puts the parser's error in the form "name:line:column: cause". The parser gives the place only as text.
func syntaxError(name string, err error) error {
	var line, column int
	_, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column)
	if cause := errors.Unwrap(err); scanErr == nil && cause != nil {
		return fmt.Errorf("%s:%d:%d: %w", name, line, column, cause)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// firstInvalid returns the offset of the first byte that is not UTF-8, or -1.
func firstInvalid(text []byte) int {
	if utf8.Valid(text) {
		return -1
	}
	for i := 0; ; {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
}

// firstTooDeep returns the offset at which text nests too deeply, or -1. The parser recurses without a limit.
func firstTooDeep(text []byte) int {
	skipTo := func(i int, end string) int {
		if n := bytes.Index(text[i:], []byte(end)); n >= 0 {
			return i + n + len(end) - 1
		}
		return len(text)
	}
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case c == '/' && bytes.HasPrefix(text[i:], []byte("//")):
			i = skipTo(i, "\n")
		case c == '/' && bytes.HasPrefix(text[i:], []byte("/*")):
			i = skipTo(i+2, "*/")
		case c == '[' || c == '{':
			depth++
			if depth > MaxDepth {
				return i
			}
		case c == ']' || c == '}':
			depth--
		}
	}
	return -1
}

// convert turns a part of the syntax tree into plain data.
func (f *JSONFile) convert(v *hujson.Value) (_ any, err error) {
	switch node := v.Value.(type) {
	case *hujson.Array:
		list := make([]any, len(node.Elements))
		for i := range list {
			list[i], err = f.convert(&node.Elements[i])
			if err != nil {
				return nil, err
			}
		}
		return list, nil
	case *hujson.Object:
		object := make(map[string]any, len(node.Members))
		for i := range node.Members {
			member := &node.Members[i]
			key := keyOf(member)
			if _, twice := object[key]; twice {
				return nil, f.errorAt(member.Name.StartOffset, fmt.Errorf("the key %q appears twice", key))
			}
			object[key], err = f.convert(&member.Value)
			if err != nil {
				return nil, err
			}
		}
		return object, nil
	case hujson.Literal:
		switch node.Kind() {
		case '"':
			return unquote(node), nil
		case 't', 'f':
			return node.Bool(), nil
		case '0':
			return f.number(string(node), v.StartOffset)
		}
	}
	return nil, nil
}

// number reads a float64, or an int64 or a uint64 for an integer that a float64 would round.
func (f *JSONFile) number(text string, offset int) (any, error) {
	if len(text) > 15 && !strings.ContainsAny(text, ".eE") {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && (n > MaxInteger || n < -MaxInteger) {
			return n, nil
		} else if u, uErr := strconv.ParseUint(text, 10, 64); err != nil && uErr == nil {
			return u, nil
		}
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, f.errorAt(offset, errors.New("the number is out of range"))
	}
	return n, nil
}

func unquote(literal hujson.Literal) string {
	if bytes.IndexByte(literal, '\\') < 0 {
		return string(literal[1 : len(literal)-1])
	}
	return literal.String()
}

func keyOf(member *hujson.ObjectMember) string {
	literal, _ := member.Name.Value.(hujson.Literal)
	return unquote(literal)
}
