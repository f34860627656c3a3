package tiled

import (
	"strconv"
	"strings"
)

// object returns what Tiled's JSON has for an element of TMX.
func (el *element) object() map[string]any {
	out := map[string]any{lineKey: el.line}
	for _, a := range el.attrs {
		out[a.Name.Local] = attribute(a.Name.Local, a.Value)
	}
	add := func(key string, item any) {
		list, _ := out[key].([]any)
		out[key] = append(list, item)
	}
	for _, child := range el.children {
		switch name := child.name; {
		case name == "properties":
			for _, p := range child.children {
				add("properties", p.property())
			}
		case name == "data":
			child.putCells(out)
		case name == "image":
			out["image"], out["transparentcolor"] = child.attr("source"), child.attr("trans")
			if child.attr("width") != "" && child.attr("height") != "" {
				out["imagewidth"], out["imageheight"] = number(child.attr("width")), number(child.attr("height"))
			}
		case name == "animation":
			for _, frame := range child.children {
				add("animation", frame.object())
			}
		case name == "ellipse", name == "point", name == "capsule":
			out[name] = true
		case name == "polygon", name == "polyline":
			for pair := range strings.FieldsSeq(child.attr("points")) {
				x, y, _ := strings.Cut(pair, ",")
				add(name, map[string]any{"x": number(x), "y": number(y), lineKey: child.line})
			}
		case name == "text":
			out[name] = map[string]any{"text": string(child.text)}
		case name == "tileoffset", el.name == "template", el.name == "tile" && name == "objectgroup":
			out[name] = child.object()
		case name == "tileset", name == "tile", name == "object":
			add(name+"s", child.object())
		case name == "layer", name == "objectgroup", name == "imagelayer", name == "group":
			layer := child.object()
			if layer["type"] = name; name == "layer" {
				layer["type"] = "tilelayer"
			}
			add("layers", layer)
		}
	}
	return out
}

// attribute gives a value the type that it has in JSON. One that does not fit stays text, for the decoder to refuse.
func attribute(name, value string) any {
	switch name {
	case "visible", "infinite", "repeatx", "repeaty":
		return truth(value)
	case "x", "y", "width", "height", "id", "gid", "firstgid", "tilewidth", "tileheight", "margin", "spacing", "rotation", "opacity",
		"offsetx", "offsety", "parallaxx", "parallaxy", "parallaxoriginx", "parallaxoriginy", "tileid", "duration":
		return number(value)
	}
	return value
}

func number(text string) any {
	if n, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
		return n
	}
	return text
}

func truth(text string) any {
	if b, err := strconv.ParseBool(strings.TrimSpace(text)); err == nil {
		return b
	}
	return text
}

func (el *element) property() map[string]any {
	kind, text := el.attr("type"), el.attr("value")
	if text == "" { // text of several lines is the element's content
		text = string(el.text)
	}
	var value any = text
	switch kind {
	case "int", "float", "object":
		value = number(text)
	case "bool":
		value = truth(text)
	case "list":
		items := []any{}
		for _, item := range el.children {
			items = append(items, item.property())
		}
		value = items
	case "class":
		members := map[string]any{}
		for _, group := range el.children {
			for _, member := range group.children {
				members[member.attr("name")] = member.property()["value"]
			}
		}
		value = members
	}
	return map[string]any{"name": el.attr("name"), "type": kind, "value": value, lineKey: el.line}
}

// putCells writes a data element's fields into its layer.
func (el *element) putCells(layer map[string]any) {
	encoding := el.attr("encoding")
	layer["encoding"], layer["compression"] = encoding, el.attr("compression")
	var chunks []any
	for _, child := range el.children {
		if child.name == "chunk" {
			chunk := (&element{line: child.line, attrs: child.attrs}).object()
			chunk["data"] = child.cells(encoding)
			chunks = append(chunks, chunk)
		}
	}
	if chunks != nil {
		layer["chunks"] = chunks
	} else {
		layer["data"] = el.cells(encoding)
	}
}

func (el *element) cells(encoding string) any {
	if encoding != "" {
		return string(el.text)
	}
	list := make([]any, len(el.children))
	for i, tile := range el.children {
		if list[i] = 0.0; tile.attr("gid") != "" {
			list[i] = number(tile.attr("gid"))
		}
	}
	return list
}
