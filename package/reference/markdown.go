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
	line := func(cells []string) {
		for _, cell := range cells {
			m.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
		}
		m.WriteString("|\n")
	}
	line(heading)
	m.WriteString(strings.Repeat("|---", len(heading)) + "|\n")
	for _, row := range rows {
		line(row)
	}
	m.WriteString("\n")
}

func (m *markdown) finish() string { return header + strings.TrimSpace(m.String()) + "\n" }

// plain keeps a line of text from being read as markup.
func plain(text string) string {
	return strings.NewReplacer(`\`, `\\`, "<", `\<`, "*", `\*`, "[", `\[`, "`", "\\`", "\n", " ").Replace(text)
}

// code puts text between more backquotes than it has in a row.
func code(text string) string {
	fence, pad := "`", ""
	for strings.Contains(text, fence) {
		fence, pad = fence+"`", " "
	}
	return fence + pad + strings.ReplaceAll(text, "\n", " ") + pad + fence
}

// prose turns a doc comment into Markdown. Its links to Go names become plain names.
func prose(folder gosource.Folder) string {
	parser := comment.Parser{
		LookupSym: func(string, string) bool { return true },
		LookupPackage: func(name string) (string, bool) {
			for _, imported := range folder.Imports {
				if path.Base(imported) == name || name == "pack" && imported == gosource.Contract {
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
