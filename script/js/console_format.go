package js

import (
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dop251/goja"
)

// formatSpecifier matches what console replaces in its first argument.
var formatSpecifier = regexp.MustCompile(`%[sdifjoOc%]`)

// The most that console.table shows as a table. Anything larger is logged plainly.
const (
	maxTableRows    = 10_000
	maxTableColumns = 100
)

// format returns the line for console's arguments. If there are several and the first is a string, its specifiers take
// the next ones. The rest follow, after spaces.
func (v *vm) format(args []goja.Value) string {
	if len(args) < 2 || !goja.IsString(args[0]) {
		return v.displayAll(args, " ")
	}
	rest := args[1:]
	line := formatSpecifier.ReplaceAllStringFunc(args[0].String(), func(specifier string) string {
		if specifier == "%%" {
			return "%"
		}
		if len(rest) == 0 {
			return specifier
		}
		value := rest[0]
		rest = rest[1:]
		return v.formatValue(specifier, value)
	})
	if len(rest) == 0 {
		return line
	}
	return line + " " + v.displayAll(rest, " ")
}

func (v *vm) formatValue(specifier string, value goja.Value) string {
	_, isSymbol := value.(*goja.Symbol)
	switch {
	case specifier == "%c": // a style, which only a browser can show
		return ""
	case specifier == "%j":
		return v.formatJSON(value)
	case specifier == "%s" || specifier == "%o" || specifier == "%O" || goja.IsBigInt(value):
		return v.display(value)
	case isSymbol:
		return "NaN"
	case specifier == "%i":
		return v.standard.parseInt.call(value).String()
	case specifier == "%f":
		return v.standard.parseFloat.call(value).String()
	}
	return value.ToNumber().String()
}

// formatJSON returns a value as JSON. One that has none, such as a cycle, is shown as print shows it: logging should not throw.
func (v *vm) formatJSON(value goja.Value) string {
	var text string
	if err := v.try(func() { text = v.standard.stringify.call(value).String() }); err != nil {
		return v.display(value)
	}
	return text
}

// consoleTable shows each property of its first argument as a row. A second argument lists the columns to show.
func (v *vm) consoleTable(args []goja.Value) {
	call := goja.FunctionCall{Arguments: args}
	data, isObject := call.Argument(0).(*goja.Object)
	if !isObject {
		v.consoleLog(args)
		return
	}
	keys := data.Keys()
	if len(keys) == 0 || len(keys) > maxTableRows {
		v.consoleLog(args[:1])
		return
	}
	rows, columns := v.tableCells(data, keys)
	if chosen, ok := call.Argument(1).(*goja.Object); ok && isList(chosen) && lengthOf(chosen) <= maxTableColumns {
		columns = nil
		for _, column := range itemsOf(chosen) {
			if column != nil {
				columns = append(columns, column.String())
			}
		}
	}
	if len(columns) > maxTableColumns {
		v.consoleLog(args[:1])
		return
	}
	lines := [][]string{append([]string{"(index)"}, columns...)}
	for i, row := range rows {
		line := []string{keys[i]}
		for _, column := range columns {
			line = append(line, row[column])
		}
		lines = append(lines, line)
	}
	v.printInGroup(alignColumns(lines))
}

// tableCells returns the text of each row's cells by column, and the columns as first met, up to one too many.
func (v *vm) tableCells(data *goja.Object, keys []string) (rows []map[string]string, columns []string) {
	for _, key := range keys {
		row := map[string]string{}
		add := func(column string, value goja.Value) {
			row[column] = v.display(value)
			if len(columns) <= maxTableColumns && !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
		value := propertyOf(data, key)
		if object, ok := value.(*goja.Object); ok {
			for _, column := range object.Keys() {
				add(column, propertyOf(object, column))
			}
		}
		if len(row) == 0 { // no object, or one with no keys to show, such as a Date or an Error
			add("Values", value)
		}
		rows = append(rows, row)
	}
	return rows, columns
}

// alignColumns lays cells out in columns, two spaces apart.
func alignColumns(lines [][]string) string {
	var aligned strings.Builder
	writer := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, cells := range lines {
		for i, cell := range cells {
			cells[i] = cellEscaper.Replace(cell)
		}
		_, _ = writer.Write([]byte(strings.Join(cells, "\t") + "\n")) // a Builder cannot fail
	}
	_ = writer.Flush()
	var trimmed []string
	for line := range strings.Lines(aligned.String()) {
		trimmed = append(trimmed, strings.TrimRight(line, " \n"))
	}
	return strings.Join(trimmed, "\n")
}

// cellEscaper spells out the characters that would end a cell or a row.
var cellEscaper = strings.NewReplacer("\t", `\t`, "\n", `\n`, "\v", `\v`, "\f", `\f`)
