package reference

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
)

// This file writes the sections about what a package has put in the script registry.

func (p *page) writeCalls() {
	var rows [][]string
	for _, call := range p.host.Registry().GoFuncs() {
		if !p.covers(call.Package) {
			continue
		}
		signature, doc := p.signature(call, call.String(), call.Params), call.Doc
		_, member, _ := strings.Cut(call.String(), ".")
		if written, isInScript := p.folder.functions[member]; isInScript { // the registry knows only its name
			signature = code(call.String() + "(" + written.params + ")")
			doc = cmp.Or(written.doc, doc)
		}
		rows = append(rows, []string{signature, p.resultName(call.Result), escape(doc), code(call.Name)})
	}
	if len(rows) > 0 {
		p.block("## Script calls")
		p.table([]string{"Call", "Returns", "Notes", "Flat name"}, rows)
	}
}

// signature returns how a script calls a function, by a name and the parameters that it writes.
func (p *page) signature(call *script.GoFunc, name string, params []script.Param) string {
	parts := make([]string, len(params))
	for i, param := range params {
		switch {
		case param.Variadic:
			parts[i] = "..." + param.Name + ": " + p.inputName(param.Type.Elem())
		case param.Optional:
			parts[i] = param.Name + "?: " + p.inputName(param.Type)
		default:
			parts[i] = param.Name + ": " + p.inputName(param.Type)
		}
	}
	if call.IsAsync() {
		name = "async " + name
	}
	return code(name + "(" + strings.Join(parts, ", ") + ")")
}

// resultName names what a call returns. result is nil for a command, which returns nothing.
func (p *page) resultName(result reflect.Type) string {
	switch {
	case result == nil:
		return ""
	case result.Kind() == reflect.Pointer:
		return p.typeName(result) + ", or nothing"
	}
	return p.typeName(result)
}

// writeConstants lists the constants, with a row for each member of an enum.
func (p *page) writeConstants() {
	var rows [][]string
	for _, namespace := range p.namespaces {
		if !p.covers(namespace.Package) {
			continue
		}
		for _, constant := range namespace.Constants {
			rows = append(rows, p.constantRows(namespace.Name+"."+constant.Name, constant)...)
		}
	}
	if len(rows) > 0 {
		p.block("## Constants")
		p.table([]string{"Name", "Type", "Value", "Notes"}, rows)
	}
}

func (p *page) constantRows(name string, constant script.Const) [][]string {
	if !constant.IsEnum {
		return [][]string{{code(name), p.typeName(constant.Type), shortJSON(constant.Value.Plain()), escape(constant.Doc)}}
	}
	rows := [][]string{{code(name), "enum", "", escape(constant.Doc)}}
	members, _ := constant.Value.Plain().(map[string]any)
	for _, member := range slices.Sorted(maps.Keys(members)) {
		rows = append(rows, []string{code(name + "." + member), name, shortJSON(members[member]), ""})
	}
	return rows
}

func (p *page) writeObjects() {
	writeHeading := p.headingOnce("## Objects\n\nLua calls a method with a colon, and JavaScript with a dot.")
	for _, class := range p.host.Registry().Classes() {
		if !p.covers(class.Package) {
			continue
		}
		writeHeading()
		p.block("### %s object", escape(class.Name))
		p.block("%s", escape(class.Doc))
		var properties, methods [][]string
		for _, property := range class.Properties {
			access := "read"
			if property.Set != nil {
				access = "write"
			}
			properties = append(properties, []string{code(property.Name), p.resultName(property.Get.Result), access, escape(property.Get.Doc)})
		}
		for _, method := range class.Methods {
			signature := p.signature(method, method.Name, method.Params[1:]) // the first is the object
			methods = append(methods, []string{signature, p.resultName(method.Result), escape(method.Doc)})
		}
		p.table([]string{"Property", "Type", "Scripts may", "Notes"}, properties)
		p.table([]string{"Method", "Returns", "Notes"}, methods)
	}
}
