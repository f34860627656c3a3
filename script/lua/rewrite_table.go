package lua

import (
	"slices"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// maxListItems is how many list items, which are fields with no key, one of gopher-lua's table constructors can hold.
// It stores them in batches of 50, and the batch's number must fit in an instruction's operand C.
const maxListItems = (1<<bitsC - 1) * 50

// rewriteTable works around gopher-lua's miscounts in a table constructor. It takes a call in the last field for a list
// of values even if that field has a key. And once it has stored a whole batch of list items, it goes wrong at a field
// that has a key or many values.
func rewriteTable(e *ast.TableExpr) ast.Expr {
	items := 0
	for _, field := range e.Fields {
		if field.Key == nil {
			items++
		} else {
			limitToOneValue(field.Value)
		}
	}
	if items < glua.FieldsPerFlush {
		return e
	}
	last := e.Fields[len(e.Fields)-1]
	switch {
	case isMultiValued(last.Value): // build the table without it, and then append its values
		e.Fields = e.Fields[:len(e.Fields)-1]
		return helperCall(e, appendHelper, rewriteTable(e), numberLiteral(e, float64(items-1)), last.Value)
	case items < len(e.Fields):
		giveItemsKeys(e)
	case items > maxListItems:
		return splitLongList(e)
	}
	return e
}

// giveItemsKeys turns {a, b, x = c} into {[1] = a, [2] = b, x = c}.
func giveItemsKeys(e *ast.TableExpr) {
	position := 0
	for _, field := range e.Fields {
		if field.Key == nil {
			position++
			field.Key = numberLiteral(e, float64(position))
			limitToOneValue(field.Value)
		}
	}
}

// splitLongList builds a list of more than maxListItems from several constructors, joined by extendList.
func splitLongList(e *ast.TableExpr) ast.Expr {
	rest := e.Fields[maxListItems:]
	e.Fields = e.Fields[:maxListItems]
	limitToOneValue(e.Fields[maxListItems-1].Value)
	var list ast.Expr = e
	length := maxListItems
	for part := range slices.Chunk(rest, maxListItems) {
		limitToOneValue(part[len(part)-1].Value)
		more := at(e, &ast.TableExpr{Fields: part})
		list = helperCall(e, extendHelper, list, numberLiteral(e, float64(length)), more)
		length += len(part)
	}
	return list
}

// appendValues is the helper append(table, length, ...). It puts the values after the first length items of the table,
// and returns the table. It is told the length because the items may include nil.
func appendValues(l *glua.LState) int {
	table := l.CheckTable(1)
	length := l.CheckInt(2)
	for arg := 3; arg <= l.GetTop(); arg++ {
		length++
		table.RawSetInt(length, l.Get(arg))
	}
	return push(l, table)
}

// extendList is the helper extend(table, length, items). It is appendValues for the items of a second table.
func extendList(l *glua.LState) int {
	table := l.CheckTable(1)
	length := l.CheckInt(2)
	items := l.CheckTable(3)
	for i := range items.Len() {
		table.RawSetInt(length+i+1, items.RawGetInt(i+1))
	}
	return push(l, table)
}
