package gosource

import (
	"cmp"
	"go/ast"
	"go/doc"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// values reads groups of constants or variables. Each keeps the order that it was written in.
func (r apiReader) values(groups []*doc.Value) []Declaration {
	var list []Declaration
	for _, group := range groups {
		list = append(list, r.valueGroup(group)...)
	}
	return list
}

// valueGroup reads one const or var declaration. A name with no comment above it shares the one before if that
// mentions it, and otherwise the group's.
func (r apiReader) valueGroup(group *doc.Value) []Declaration {
	var list []Declaration
	for _, spec := range group.Decl.Specs {
		line := spec.(*ast.ValueSpec) // a const or var declaration holds nothing else
		for i, name := range line.Names {
			if !name.IsExported() {
				continue
			}
			d := r.value(group.Decl.Tok, line, i)
			d.Doc = cmp.Or(line.Doc.Text(), group.Doc)
			d.Remarks = map[string]string{d.Signatures[0]: line.Comment.Text()}
			if len(list) == 0 || !sharesComment(list[len(list)-1], d, line.Doc != nil) {
				list = append(list, d)
				continue
			}
			last := &list[len(list)-1]
			last.Signatures = append(last.Signatures, d.Signatures...)
			maps.Copy(last.Remarks, d.Remarks)
		}
	}
	return list
}

// sharesComment reports whether a value belongs with the declaration before it. Variables of different types never do.
func sharesComment(before, value Declaration, hasOwnComment bool) bool {
	if before.Result != value.Result {
		return false
	}
	return before.Doc == value.Doc || !hasOwnComment && mentions(before.Doc, value.Name)
}

// mentions reports whether a name is one of a comment's words.
func mentions(comment, name string) bool {
	isBetweenWords := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return slices.Contains(strings.FieldsFunc(comment, isBetweenWords), name)
}

// value declares the name at an index of a line: a variable with its type, and otherwise with a value that is short.
func (r apiReader) value(kind token.Token, line *ast.ValueSpec, index int) Declaration {
	name := line.Names[index].Name
	var value ast.Expr
	if len(line.Values) == len(line.Names) {
		value = line.Values[index]
	}
	if valueType := cmp.Or(line.Type, variableType(value)); kind == token.VAR && valueType != nil {
		d := r.declare(name, name, name+" "+types.ExprString(valueType), "")
		d.Result = baseName(valueType)
		return d
	}
	signature := name
	if text := shortValue(value); text != "" {
		signature += " = " + text
	}
	return r.declare(name, name, signature, "")
}
