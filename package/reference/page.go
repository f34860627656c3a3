package reference

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/jengine-go/jengine/internal/gosource"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// page writes all about one folder, which is a whole page unless the outline has several share one.
type page struct {
	markdown
	host       *pack.Host
	folder     documentedFolder
	allFolders []documentedFolder // every folder that has a page, for links
	programs   []program
	namespaces []script.Namespace
	api        gosource.API // empty if Go code cannot import the folder

	structs    []reflect.Type // those that the page has named, whose fields it lists at its end
	inProgress []reflect.Type // the types that compositeName is in the middle of naming

	families map[string]string // by its signature, a note for each Go name that stands for a family
}

func (p *page) render() string {
	p.block("# %s", p.folder.GoName)
	p.block("%s", p.factList())
	p.block("%s", docToMarkdown(p.folder.Folder, p.folder.Doc))
	p.writeComponents()
	p.writeBags()
	p.writeCalls()
	p.writeConstants()
	p.writeObjects()
	p.writeStructs() // after the sections that name them
	p.writeGoAPI()
	return p.finish()
}

// covers reports whether the package of a name is one that this page is about.
func (p *page) covers(packageName string) bool {
	return slices.ContainsFunc(p.folder.installed, func(m pack.Meta) bool { return m.Name == packageName })
}

// factList returns the list at the top of the page: the import path, the packages' metadata, and who uses them.
func (p *page) factList() string {
	var lines []string
	addFact := func(label string, values ...string) {
		if len(values) > 0 && values[0] != "" {
			lines = append(lines, "- "+label+": "+strings.Join(values, ", "))
		}
	}
	switch {
	case p.folder.scriptFile != "":
		addFact("File", code(p.folder.scriptFile))
	case p.hasGoAPI() && p.folder.anchor == "": // the link leads to the first such heading on the page
		addFact("Import", code(p.folder.ImportPath)+" ([Go API](#go-api))")
	default:
		addFact("Import", code(p.folder.ImportPath))
	}
	for _, meta := range p.folder.installed {
		if meta.Name != hostName {
			addFact("Package", strings.TrimSpace(code(meta.Name)+" "+escape(meta.Version)))
		}
		addFact("Author", escape(meta.Author))
		addFact("Oldest engine", escape(meta.Engine))
		addFact("Needs", p.packageLinks(meta.Dependencies)...)
		addFact("Works with", p.packageLinks(meta.Optional)...)
	}
	addFact("Used by", p.usedBy()...)
	return strings.Join(lines, "\n")
}

// packageLinks names packages, with a link to each that has a page.
func (p *page) packageLinks(names []string) []string {
	links := make([]string, len(names))
	for i, name := range names {
		links[i] = code(name)
		for _, folder := range p.allFolders {
			if len(folder.installed) > 0 && slices.Contains(folder.Packages, name) {
				links[i] = fmt.Sprintf("[%s](%s)", escape(name), folder.pageFile+folder.anchor)
				break
			}
		}
	}
	return links
}

// usedBy returns the folders of the programs that import this one, or that name one of its components or namespaces.
func (p *page) usedBy() (dirs []string) {
	components := p.host.Components()
	for _, program := range p.programs {
		namesComponent := slices.ContainsFunc(components, func(c pack.ComponentInfo) bool {
			return p.covers(c.Package) && program.components[c.Key]
		})
		namesNamespace := slices.ContainsFunc(p.namespaces, func(n script.Namespace) bool {
			return p.covers(n.Package) && program.namespaces[n.Name]
		})
		if program.imports[p.folder.ImportPath] || namesComponent || namesNamespace {
			dirs = append(dirs, code(program.dir))
		}
	}
	return dirs
}

// headingOnce returns a function that writes a heading the first time that it is called.
// Calling it before each entry gives a section with no entries no heading.
func (p *page) headingOnce(heading string) func() {
	return sync.OnceFunc(func() { p.block("%s", heading) })
}

func (p *page) writeComponents() {
	writeHeading := p.headingOnce("## Components")
	for _, component := range p.host.Components() {
		form, err := p.host.Editor().Form(component.Key)
		if err != nil || !p.covers(component.Package) {
			continue
		}
		writeHeading()
		p.block("### %s", code(component.Key))
		goType := component.Default.Type()
		about := escape(form.Doc)
		if p.folder.scriptFile == "" {
			about += " In Go: " + code(goType.String()) + "."
		}
		for _, key := range component.Requires {
			about += " Requires " + code(key) + "."
		}
		p.block("%s", about)
		var rows [][]string
		for _, f := range form.Fields {
			rows = append(rows, []string{code(cmp.Or(f.Key, "(itself)")), p.fieldTypeName(goType, f), defaultOf(f), escape(f.Doc)})
		}
		p.table([]string{"Field", "Type", "Default", "Notes"}, rows)
	}
}

func (p *page) writeBags() {
	writeHeading := p.headingOnce("## Bags\n\nScripts read these with `Entity.get_custom(e, bag, field)`.")
	for _, bag := range p.host.Bags() {
		if !p.covers(bag.Package) {
			continue
		}
		writeHeading()
		p.block("### %s", code(bag.Name))
		p.block("%s", escape(bag.Doc))
		var rows [][]string
		for _, f := range plaindata.Fields(bag.Type) {
			access := cmp.Or(f.Tag.Get("script"), "read")
			rows = append(rows, []string{code(f.Key), p.typeName(f.Type), access, escape(f.Tag.Get("doc"))})
		}
		p.table([]string{"Field", "Type", "Scripts may", "Notes"}, rows)
	}
}

// writeStructs lists the fields of each struct that the page has named.
func (p *page) writeStructs() {
	writeHeading := p.headingOnce("## Types")
	for i := 0; i < len(p.structs); i++ { //nolint:intrange // a field may name another struct, which makes the list longer
		writeHeading()
		p.block("### %s", p.structName(p.structs[i]))
		p.table([]string{"Field", "Type", "Notes"}, p.fieldRows(p.structs[i]))
	}
}

// fieldRows lists a struct's fields, and then the other keys that its mapstructure tags let a file or a script give.
func (p *page) fieldRows(t reflect.Type) (rows [][]string) {
	given := len(p.host.Registry().OutputFields(t))
	for i, f := range p.host.Registry().InputFields(t) {
		key, fieldType, notes := code(f.Key), f.Type, escape(f.Tag.Get("doc"))
		if f.Remain {
			key, fieldType = "any other key", f.Type.Elem()
		}
		if i >= given {
			notes = strings.TrimSpace("Input only. " + notes)
		}
		rows = append(rows, []string{key, p.inputName(fieldType), notes})
	}
	return rows
}
