package reference

import (
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/internal/gosource"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// notInFileName matches what is kept out of a page's name, since a script may name its package anything.
var notInFileName = regexp.MustCompile(`[^\w-]+`)

// scriptPackages returns an entry for each installed package that is a script. It adds their pages to takenFiles.
func scriptPackages(h *pack.Host, takenFiles map[string]bool) ([]documentedFolder, error) {
	var documented []documentedFolder
	for _, meta := range h.Packages() {
		file := h.ScriptPackageFile(meta.Name)
		if file == "" {
			continue
		}
		source, err := h.ReadFile(file)
		if err != nil {
			return nil, err
		}
		text := string(plaindata.Text(source))
		title := notInFileName.ReplaceAllString(meta.Name, "-")
		d := documentedFolder{
			Folder:     gosource.Folder{GoName: title, Doc: openingComment(text), Packages: []string{meta.Name}},
			pageFile:   freeFileName(title, takenFiles),
			installed:  []pack.Meta{meta},
			scriptFile: file,
			functions:  readFunctions(text),
		}
		takenFiles[d.pageFile] = true
		documented = append(documented, d)
	}
	return documented, nil
}

var (
	// blockComment captures the text of a block comment, in either language, that a file starts with.
	blockComment = regexp.MustCompile(`(?s)^\s*(?:/\*+(.*?)\*/|--\[\[(.*?)\]\])`)
	// starredMargin matches the star that may start each line of one.
	starredMargin = regexp.MustCompile(`(?m)^[ \t]*\* ?`)
	// lineComment captures the text of a line that is a comment, and no directive such as ---@type.
	lineComment = regexp.MustCompile(`^(?:--+|//+)(?: (.*))?$`)
)

// openingComment returns the text of the comment that a script starts with, or "".
func openingComment(source string) string {
	if match := blockComment.FindStringSubmatch(source); match != nil {
		return strings.TrimSpace(starredMargin.ReplaceAllString(match[1], "") + match[2])
	}
	var text strings.Builder
	for line := range strings.Lines(strings.TrimSpace(source)) {
		match := lineComment.FindStringSubmatch(strings.TrimSpace(line))
		if match == nil {
			break
		}
		text.WriteString(match[1] + "\n")
	}
	return text.String()
}
