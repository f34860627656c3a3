package reference

import (
	"reflect"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/gosource"
	"github.com/jengine-go/jengine/script/plaindata"
)

// This file writes the lines of the Go API. They are list items, since a table would squeeze long signatures.

// wellKnownMethods satisfy interfaces of the standard library or of plaindata. A game seldom calls them, so they are only named.
var wellKnownMethods = []string{
	"Enum", "Error", "MarshalBinary", "MarshalData", "MarshalJSON", "MarshalText", "String",
	"UnmarshalBinary", "UnmarshalData", "UnmarshalJSON", "UnmarshalText", "Unwrap",
}

// isWellKnown reports whether a type's method is only named. An interface's never is: whoever implements it needs the signature.
func isWellKnown(t gosource.Type, method gosource.Declaration) bool {
	return !t.IsInterface && slices.Contains(wellKnownMethods, method.Name)
}

// goEntries returns a list with an item for each declaration.
func (p *page) goEntries(indent string, declarations []gosource.Declaration) string {
	var list strings.Builder
	for _, d := range declarations {
		list.WriteString(indent + "- " + p.goLine(d) + "\n")
	}
	return list.String()
}

// goMembers returns a list of the functions that make a type, its values and its methods.
func (p *page) goMembers(indent string, t gosource.Type) string {
	take(&t.Methods, func(method gosource.Declaration) bool { return isWellKnown(t, method) })
	return p.goEntries(indent, slices.Concat(t.Funcs, t.Values, t.Methods))
}

// goLine returns a declaration's signature and first sentence. If the sentence starts with the name, the signature takes its place.
func (p *page) goLine(d gosource.Declaration) string {
	line := p.goSignatures(d)
	sentence := firstSentence(p.folder.Folder, d.Doc)
	rest, startsWithName := strings.CutPrefix(sentence, d.Name+" ")
	switch {
	case startsWithName && len(d.Signatures) == 1:
		line += " " + rest
	case sentence != "":
		line += ": " + sentence
	}
	if strings.Contains(d.Doc, "\n\nDeprecated: ") {
		line = addNote(line, "Deprecated")
	}
	switch {
	case len(d.NotOn) == 1:
		line = addNote(line, "Not on "+d.NotOn[0])
	case len(d.NotOn) > 1:
		line = addNote(line, "Only on "+strings.Join(d.On, " and "))
	}
	if family := p.families[d.Signatures[0]]; family != "" {
		line = addNote(line, family)
	}
	return line
}

// goSignatures returns a declaration's signatures, each with any remark that was written beside it.
func (p *page) goSignatures(d gosource.Declaration) string {
	parts := make([]string, len(d.Signatures))
	for i, signature := range d.Signatures {
		parts[i] = code(signature)
		if remark := firstSentence(p.folder.Folder, d.Remarks[signature]); remark != "" {
			parts[i] += " (" + strings.TrimSuffix(remark, ".") + ")"
		}
	}
	return strings.Join(parts, ", ")
}

// goTypeLine is goLine for a type, with its fields and its well-known methods.
func (p *page) goTypeLine(t gosource.Type) string {
	line := p.goLine(t.Declaration)
	key, listed := p.componentFields(t.Name)
	fieldsLabel := "Fields: "
	if key != "" {
		line = addNote(line, "See the component "+code(key)+" above")
		fieldsLabel = "Other fields: "
	}
	var embedded, methods []string
	var fields []gosource.Field
	for _, field := range t.Fields {
		switch {
		case field.Embedded:
			embedded = append(embedded, field.Type)
		case !listed[field.Name]:
			fields = append(fields, field)
		}
	}
	for _, method := range t.Methods {
		if isWellKnown(t, method) {
			methods = append(methods, method.Name)
		}
	}
	line = addList(line, "Embeds ", embedded)
	line = addList(line, fieldsLabel, fieldDeclarations(fields))
	return addList(line, "Has ", methods)
}

// fieldDeclarations writes fields as Go does, with neighbours of one type together: X, Y float64.
func fieldDeclarations(fields []gosource.Field) []string {
	var declarations, names []string
	for i, field := range fields {
		names = append(names, field.Name)
		if i == len(fields)-1 || fields[i+1].Type != field.Type {
			declarations = append(declarations, strings.Join(names, ", ")+" "+field.Type)
			names = nil
		}
	}
	return declarations
}

// componentFields returns the key of the page's component that is of one of the folder's types, and the Go names of the
// fields in its table. The key is "" if there is no such component.
func (p *page) componentFields(typeName string) (key string, listed map[string]bool) {
	for _, component := range p.host.Components() {
		goType := component.Default.Type()
		if !p.covers(component.Package) || !p.isOwnType(goType, typeName) {
			continue
		}
		form, err := p.host.Editor().Form(component.Key)
		if err != nil {
			continue
		}
		listed = map[string]bool{}
		for _, row := range form.Fields {
			outerKey, _, _ := strings.Cut(row.Key, ".")
			if field, err := plaindata.FieldByKey(goType, outerKey); err == nil {
				listed[field.Name] = true
			}
		}
		return component.Key, listed
	}
	return "", nil
}

// isOwnType reports whether t is the type of a name that the page's folder declares.
func (p *page) isOwnType(t reflect.Type, name string) bool {
	return t.Name() == name && t.PkgPath() == p.folder.ImportPath
}

// addNote adds a short sentence to a line, which may lack its own full stop.
func addNote(line, note string) string { return strings.TrimSuffix(line, ".") + ". " + note + "." }

// addList adds a sentence that lists pieces of code after a label, unless there are none.
func addList(line, label string, items []string) string {
	if len(items) == 0 {
		return line
	}
	return addNote(line, label+codeList(items))
}

// codeList returns pieces of code as spans, with commas between.
func codeList(items []string) string {
	spans := make([]string, len(items))
	for i, item := range items {
		spans[i] = code(item)
	}
	return strings.Join(spans, ", ")
}
