package reference

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// outlineFile is where a module may say how its index is arranged.
const outlineFile = "docs/packages.json"

// outline is what that file holds.
type outline struct {
	Version int
	Intro   string // Markdown
	Groups  []struct {
		Title string
		Pages []string // for each page, the names of the packages that share it, with spaces between
	}
}

// arrange follows the module's outline, if it has one. It returns the folders in the order of the index, and the text above that.
func arrange(source fs.FS, folders []documentedFolder) (arranged []documentedFolder, intro string, err error) {
	file, err := plaindata.ReadJSON(source, outlineFile)
	if source == nil || errors.Is(err, fs.ErrNotExist) {
		return folders, "", nil
	}
	if err != nil {
		return nil, "", err
	}
	o := outline{Version: 1}
	if err := script.Decode(file.Data, &o); err != nil {
		return nil, "", file.Locate(err)
	}
	if o.Version != 1 {
		return nil, "", file.Locate(fmt.Errorf("only version 1 is known, and this is %d", o.Version), "version")
	}
	for i, group := range o.Groups {
		for j, page := range group.Pages {
			names := strings.Fields(page)
			for k, name := range names {
				found := take(&folders, func(f documentedFolder) bool { return f.pageFile == name+".md" })
				if len(found) == 0 {
					err := fmt.Errorf("%q is no package, or is listed twice", name)
					return nil, "", file.Locate(err, "groups", strconv.Itoa(i), "pages", strconv.Itoa(j))
				}
				folder := found[0]
				folder.group = group.Title
				if k > 0 {
					folder.pageFile, folder.anchor = names[0]+".md", "#"+strings.ToLower(folder.GoName)
				}
				arranged = append(arranged, folder)
			}
		}
	}
	for i := range folders {
		folders[i].group = "Others"
	}
	return append(arranged, folders...), o.Intro, nil
}

// renderIndex returns the page that lists every package, with a table for each group.
func renderIndex(folders []documentedFolder, intro string) string {
	var m markdown
	m.block("# Packages")
	m.block("%s", intro)
	var rows [][]string
	for i, folder := range folders {
		rows = append(rows, folder.indexRows()...)
		if i+1 < len(folders) && folders[i+1].group == folder.group {
			continue
		}
		if folder.group != "" {
			m.block("## %s", escape(folder.group))
		}
		m.table([]string{"Package", "Name in an engine", "What it is"}, rows)
		rows = nil
	}
	return generatedHeader + m.finish()
}

// indexRows returns a row for each package that the folder gives to an engine, or one row for a library.
func (d documentedFolder) indexRows() (rows [][]string) {
	link := fmt.Sprintf("[%s](%s)", d.GoName, d.pageFile+d.anchor)
	if len(d.Packages) == 0 {
		return [][]string{{link, "", firstSentence(d.Folder, d.Doc)}}
	}
	for _, meta := range d.installed {
		rows = append(rows, []string{link, code(meta.Name), escape(meta.Description)})
	}
	return rows
}
