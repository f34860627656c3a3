package reference

import (
	"fmt"
	"go/doc/comment"
	"path"
	"strings"

	"github.com/jengine-go/jengine/internal/gosource"
)

// markdown builds a page out of blocks.
type markdown struct{ strings.Builder }

// block writes a paragraph, a heading or a list, and nothing if the text is blank.
func (m *markdown) block(format string, args ...any) {
	if text := strings.TrimSpace(fmt.Sprintf(format, args...)); text != "" {
		m.WriteString(text + "\n\n")
	}
}

// table writes rows under a heading row, and nothing if there are none.
func (m *markdown) table(heading []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	writeRow := func(cells []string) {
		for _, cell := range cells {
			m.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
		}
		m.WriteString("|\n")
	}
	writeRow(heading)
	m.WriteString(strings.Repeat("|---", len(heading)) + "|\n")
	for _, row := range rows {
		writeRow(row)
	}
	m.WriteString("\n")
}

// finish returns the whole page, marked as generated.
func (m *markdown) finish() string { return generatedHeader + strings.TrimSpace(m.String()) + "\n" }

// escape keeps a line of text from being read as markup.
func escape(text string) string {
	return strings.NewReplacer(`\`, `\\`, "<", `\<`, "*", `\*`, "[", `\[`, "`", "\\`", "\n", " ").Replace(text)
}

// code returns text as a code span. It uses more backquotes around the text than the text has in a row.
func code(text string) string {
	fence, pad := "`", ""
	for strings.Contains(text, fence) {
		fence += "`"
		pad = " "
	}
	return fence + pad + strings.ReplaceAll(text, "\n", " ") + pad + fence
}

// docToMarkdown turns a doc comment into Markdown. Its links to Go names become plain names.
func docToMarkdown(folder gosource.Folder) string {
	parser := comment.Parser{
		LookupSym: func(string, string) bool { return true },
		LookupPackage: func(name string) (string, bool) {
			for _, imported := range folder.Imports {
				isContract := name == "pack" && imported == gosource.Contract // its Go name is not its folder's
				if path.Base(imported) == name || isContract {
					return imported, true
				}
			}
			return "", name == folder.GoName
		},
	}
	printer := comment.Printer{
		HeadingLevel: 2,
		HeadingID:    func(*comment.Heading) string { return "" },
		DocLinkURL:   func(*comment.DocLink) string { return "" },
	}
	return string(printer.Markdown(parser.Parse(folder.Doc)))
}
