package reference

import (
	"fmt"
	"go/doc"
	"go/doc/comment"
	"path"
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/internal/gosource"
)

// majorVersion matches the end of an import path such as ebiten/v2, which is no part of the package's name.
var majorVersion = regexp.MustCompile(`/v\d+$`)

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

// finish returns all that was written, with one line break at its end.
func (m *markdown) finish() string { return strings.TrimSpace(m.String()) + "\n" }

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

// firstSentence returns the first sentence of one of a folder's doc comments, as a line of Markdown.
func firstSentence(folder gosource.Folder, text string) string {
	// Synopsis takes a comment that starts with "Author" or "Copyright" for a legal notice, and returns nothing.
	// A word in front prevents that, and also keeps the sentence from being read as a heading or a list.
	const lead = "It: "
	sentence := new(doc.Package).Synopsis(lead + strings.TrimSpace(text))
	sentence = strings.TrimSpace(strings.TrimPrefix(docToMarkdown(folder, sentence), strings.TrimSpace(lead)))
	if introduction, ok := strings.CutSuffix(sentence, ":"); ok { // of an example or a list, which is left out
		sentence = introduction + "."
	}
	return strings.NewReplacer("&", `\&`, "~", `\~`).Replace(sentence) // the printer lets these through
}

// docToMarkdown turns one of a folder's doc comments into Markdown. Its links to Go names become plain names.
func docToMarkdown(folder gosource.Folder, text string) string {
	parser := comment.Parser{
		LookupSym: func(string, string) bool { return true },
		LookupPackage: func(name string) (string, bool) {
			for _, imported := range folder.Imports {
				isContract := name == "pack" && imported == gosource.Contract // its Go name is not its folder's
				if path.Base(majorVersion.ReplaceAllString(imported, "")) == name || isContract {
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
	return string(printer.Markdown(parser.Parse(text)))
}
