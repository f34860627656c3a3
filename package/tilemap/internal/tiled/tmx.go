package tiled

import (
	"strconv"
	"strings"
)

// toJSON returns what Tiled's JSON has for an element of TMX, so that one decoder serves both formats.
func (el *element) toJSON() map[string]any {
	out := map[string]any{lineKey: el.line}
	for _, a := range el.attrs {
		out[a.Name.Local] = typedAttribute(a.Name.Local, a.Value)
	}
	appendTo := func(key string, item any) {
		list, _ := out[key].([]any)
		out[key] = append(list, item)
	}
	for _, child := range el.children {
		switch name := child.name; {
		case name == "properties":
			for _, p := range child.children {
				appendTo("properties", p.toProperty())
			}
		case name == "data":
			child.addCellsTo(out)
		case name == "image":
			out["image"] = child.attr("source")
			out["transparentcolor"] = child.attr("trans")
			if child.attr("width") != "" && child.attr("height") != "" {
				out["imagewidth"] = numberOrText(child.attr("width"))
				out["imageheight"] = numberOrText(child.attr("height"))
			}
		case name == "animation":
			for _, frame := range child.children {
				appendTo("animation", frame.toJSON())
			}
		case name == "ellipse", name == "point", name == "capsule":
			out[name] = true
		case name == "polygon", name == "polyline":
			for pair := range strings.FieldsSeq(child.attr("points")) {
				x, y, _ := strings.Cut(pair, ",")
				appendTo(name, map[string]any{"x": numberOrText(x), "y": numberOrText(y), lineKey: child.line})
			}
		case name == "text":
			text := child.toJSON()
			text["text"] = string(child.text)
			out[name] = text
		case name == "tileoffset", name == "grid", el.name == "template", el.name == "tile" && name == "objectgroup":
			// There is only one of each of these, so it is a field and not a list.
			out[name] = child.toJSON()
		case name == "tileset", name == "tile", name == "object":
			appendTo(name+"s", child.toJSON())
		case name == "layer", name == "objectgroup", name == "imagelayer", name == "group":
			layer := child.toJSON()
			layer["type"] = name
			if name == "layer" {
				layer["type"] = "tilelayer"
			}
			appendTo("layers", layer)
		}
	}
	return out
}

// typedAttribute gives a value the type that it has in JSON. One that does not fit stays text, for the decoder to refuse.
func typedAttribute(name, value string) any {
	switch name {
	case "visible", "infinite", "repeatx", "repeaty", "wrap":
		return boolOrText(value)
	case "x", "y", "width", "height", "id", "gid", "firstgid", "tilewidth", "tileheight", "margin", "spacing", "rotation", "opacity",
		"offsetx", "offsety", "parallaxx", "parallaxy", "parallaxoriginx", "parallaxoriginy", "tileid", "duration", "hexsidelength", "pixelsize":
		return numberOrText(value)
	}
	return value
}

func numberOrText(text string) any {
	if n, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
		return n
	}
	return text
}

func boolOrText(text string) any {
	if b, err := strconv.ParseBool(strings.TrimSpace(text)); err == nil {
		return b
	}
	return text
}

// toProperty returns what Tiled's JSON has for a property element.
func (el *element) toProperty() map[string]any {
	kind, text := el.attr("type"), el.attr("value")
	if text == "" { // text of several lines is the element's content
		text = string(el.text)
	}
	var value any = text
	switch kind {
	case "int", "float", "object":
		value = numberOrText(text)
	case "bool":
		value = boolOrText(text)
	case "list":
		items := []any{}
		for _, item := range el.children {
			items = append(items, item.toProperty())
		}
		value = items
	case "class":
		members := []any{} // unlike JSON's, these say their types
		for _, group := range el.children {
			for _, member := range group.children {
				members = append(members, member.toProperty())
			}
		}
		value = members
	}
	return map[string]any{"name": el.attr("name"), "type": kind, "value": value, lineKey: el.line}
}

// addCellsTo writes a data element's encoding, and its cells or chunks, into its layer.
func (el *element) addCellsTo(layer map[string]any) {
	encoding := el.attr("encoding")
	layer["encoding"] = encoding
	layer["compression"] = el.attr("compression")
	var chunks []any
	for _, child := range el.children {
		if child.name == "chunk" {
			chunk := (&element{line: child.line, attrs: child.attrs}).toJSON() // without its children, which are cells
			chunk["data"] = child.cellData(encoding)
			chunks = append(chunks, chunk)
		}
	}
	if chunks != nil {
		layer["chunks"] = chunks
	} else {
		layer["data"] = el.cellData(encoding)
	}
}

// cellData returns the element's text, still encoded, or with no encoding the numbers of its tile elements.
func (el *element) cellData(encoding string) any {
	if encoding != "" {
		return string(el.text)
	}
	list := make([]any, len(el.children))
	for i, tile := range el.children {
		list[i] = 0.0 // an empty cell has no gid
		if tile.attr("gid") != "" {
			list[i] = numberOrText(tile.attr("gid"))
		}
	}
	return list
}
