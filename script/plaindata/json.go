package plaindata

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"unicode/utf8"
)

// JSONFile is a parsed JSON file that can say where each value stands. The file may have a byte order mark, UTF-16,
// CRLF, comments and trailing commas.
//
// It keeps no syntax tree, which would take fifty times the memory of the file. A place is found in the text when it is asked for.
type JSONFile struct {
	Name string
	Data any // the whole document, as plain data

	source []byte // as UTF-8
	text   []byte // the same, with spaces for comments and trailing commas, which makes it valid JSON

	mu      sync.Mutex
	indexes map[int]*memberIndex // of the objects and lists that have been looked into, by their offsets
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
func ParseJSON(name string, data []byte) (*JSONFile, error) { return parseJSON(name, data, nil) }

func parseJSON(name string, data []byte, lazyKeys []string) (*JSONFile, error) {
	f := &JSONFile{Name: name, source: bytes.Clone(Text(data))}
	if len(bytes.TrimSpace(f.source)) == 0 {
		return nil, f.errorAt(0, errors.New("the file is empty"))
	}
	if offset := firstInvalid(f.source); offset >= 0 {
		return nil, f.errorAt(offset, errors.New("this is not UTF-8: save the file as UTF-8"))
	}
	if err := f.standardize(); err != nil {
		return nil, err
	}
	if !json.Valid(f.text) {
		return nil, f.syntaxError()
	}
	reader := jsonReader{file: f, text: f.text, keys: map[string]string{}, lazyKeys: lazyKeys}
	var err error
	f.Data, err = reader.valueWithLazyLists()
	if err != nil {
		return nil, err
	}
	return f, nil
}

// syntaxError says what is wrong with text that is not valid JSON, and where.
func (f *JSONFile) syntaxError() error {
	err := json.NewDecoder(bytes.NewReader(f.text)).Decode(new(json.RawMessage))
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return f.errorAt(len(bytes.TrimRight(f.text, jsonSpace)), errors.New("the file ends too soon: a bracket, a quote or a value is missing"))
	}
	err = json.Unmarshal(f.text, new(json.RawMessage)) // unlike the decoder, it also refuses what follows the value
	offset := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset) - 1
	}
	return f.errorAt(offset, err)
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

// standardize makes the file's text from its source. On the way it refuses data that nests too deeply.
func (f *JSONFile) standardize() error {
	text := bytes.Clone(f.source)
	f.text = text
	depth := 0
	last, beforeLast := -1, -1 // the offsets of the latest two characters that count
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case isJSONSpace(c):
			continue
		case bytes.HasPrefix(text[i:], []byte("//")) || bytes.HasPrefix(text[i:], []byte("/*")):
			length := commentLength(text[i:])
			if length < 0 {
				return f.errorAt(i, errors.New("the comment is never closed"))
			}
			blank(text[i : i+length])
			i += length - 1
			continue
		case c == '"':
			i = endOfString(text, i) - 1
		case c == '[' || c == '{':
			depth++
			if depth > MaxDepth {
				return f.errorAt(i, fmt.Errorf("nested more than %d deep", MaxDepth))
			}
		case c == ']' || c == '}':
			depth--
			if beforeLast >= 0 && text[last] == ',' && text[beforeLast] != '[' && text[beforeLast] != '{' {
				text[last] = ' '
			}
		}
		last, beforeLast = i, last
	}
	return nil
}

// commentLength returns the length of the comment that text starts with, or -1 if it is never closed.
func commentLength(text []byte) int {
	if text[1] == '/' {
		line, _, _ := bytes.Cut(text, []byte("\n"))
		return len(line)
	}
	inside, _, closed := bytes.Cut(text[len("/*"):], []byte("*/"))
	if !closed {
		return -1
	}
	return len("/*") + len(inside) + len("*/")
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}
