// Package jsonfile is the one reader for every JSON file. It takes a byte order mark, UTF-16, CRLF,
// comments and trailing commas, and its errors give the file, line and column.
package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/textfile"
	"github.com/tailscale/hujson"
)

// File is a parsed document.
type File struct {
	Name string
	Data any // plain data, as codec defines it

	text []byte
	root hujson.Value
}

// Read parses a file of fsys.
func Read(fsys fs.FS, name string) (*File, error) {
	data, err := textfile.ReadBytes(fsys, name)
	if err != nil {
		return nil, err
	}
	return Parse(name, data)
}

// Parse parses a document. name is for errors.
func Parse(name string, data []byte) (*File, error) {
	// The parser wants a line comment to end with a line break.
	f := &File{Name: name, text: append(bytes.Clone(textfile.Decode(data)), '\n')}
	if len(bytes.TrimSpace(f.text)) == 0 {
		return nil, f.errorAt(0, errors.New("the file is empty"))
	}
	if offset := screen(f.text); offset >= 0 {
		return nil, f.errorAt(offset, fmt.Errorf("nested more than %d deep", codec.MaxDepth))
	}
	if offset := firstInvalid(f.text); offset >= 0 {
		return nil, f.errorAt(offset, errors.New("this is not UTF-8: save the file as UTF-8"))
	}
	var err error
	if f.root, err = hujson.Parse(f.text); err != nil {
		var line, column int
		if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column); scanErr == nil && errors.Unwrap(err) != nil {
			return nil, fmt.Errorf("%s:%d:%d: %w", name, line, column, errors.Unwrap(err))
		}
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if f.Data, err = f.plain(&f.root); err != nil {
		return nil, err
	}
	return f, nil
}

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

// screen returns the offset at which text nests too deeply, or -1. The parser recurses without a limit.
func screen(text []byte) int {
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
			if depth++; depth > codec.MaxDepth {
				return i
			}
		case c == ']' || c == '}':
			depth--
		}
	}
	return -1
}

func (f *File) plain(v *hujson.Value) (_ any, err error) {
	switch node := v.Value.(type) {
	case *hujson.Array:
		list := make([]any, len(node.Elements))
		for i := range list {
			if list[i], err = f.plain(&node.Elements[i]); err != nil {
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
			if object[key], err = f.plain(&member.Value); err != nil {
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

func (f *File) number(text string, offset int) (any, error) {
	if len(text) > 15 && !strings.ContainsAny(text, ".eE") {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && (n > codec.MaxInteger || n < -codec.MaxInteger) {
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
