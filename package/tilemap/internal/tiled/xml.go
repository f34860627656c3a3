package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/jengine-go/jengine/script/plaindata"
)

// lineKey holds the line of the element that an object was made from. No attribute can have this name.
const lineKey = "@line"

// element is a node of an XML file, with the line that it starts on.
type element struct {
	name     string
	line     int
	attrs    []xml.Attr
	text     []byte
	children []*element
}

// attr returns an attribute's value, or "" if the element lacks it.
func (el *element) attr(name string) string {
	for _, a := range el.attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// openXML parses a map, a tileset or a template that is written in XML.
func openXML(name string, text []byte) (*document, error) {
	root, line, err := parseXML(text)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	data := root.toJSON()
	data["type"] = root.name
	locate := func(err error) error { return fmt.Errorf("%s:%d: %w", name, lineAt(data, plaindata.PathOf(err)), err) }
	return &document{data: data, locate: locate}, nil
}

// parseXML returns a file's top element, or an error and its line.
func parseXML(text []byte) (root *element, line int, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	stack := []*element{{}} // the open elements, over a blank one that holds the file's top elements
	for {
		line, _ = decoder.InputPos()
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, syntax.Line, errors.New(syntax.Msg)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, line, err
		}
		parent := stack[len(stack)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if len(stack) > plaindata.MaxDepth {
				return nil, line, fmt.Errorf("nested more than %d deep", plaindata.MaxDepth)
			}
			el := &element{name: token.Name.Local, line: line, attrs: token.Attr}
			parent.children = append(parent.children, el)
			stack = append(stack, el)
		case xml.EndElement:
			stack = stack[:len(stack)-1]
		case xml.CharData:
			parent.text = append(parent.text, token...)
		}
	}
	if count := len(stack[0].children); count != 1 {
		return nil, line, fmt.Errorf("the file must have one top element, and has %d", count)
	}
	return stack[0].children[0], 0, nil
}

// lineAt returns the line of the deepest element on a path.
func lineAt(data any, path []string) (line int) {
	for {
		object, _ := data.(map[string]any)
		if own, ok := object[lineKey].(int); ok {
			line = own
		}
		if len(path) == 0 {
			return line
		}
		list, _ := data.([]any)
		if i, err := strconv.Atoi(path[0]); err == nil && i >= 0 && i < len(list) {
			data = list[i]
		} else {
			data = object[path[0]]
		}
		path = path[1:]
	}
}
