package reference

import (
	"cmp"
	"fmt"
	"go/doc"
	"reflect"
	"slices"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

type page struct {
	markdown
	subject
	host     *pack.Host
	all      []subject
	programs []program

	records []reflect.Type // the structs that the page has named
	inside  []reflect.Type // those that typeOf is in the middle of
}

func index(subjects []subject) string {
	var m markdown
	var installable, libraries [][]string
	for _, s := range subjects {
		link := fmt.Sprintf("[%s](%s)", s.GoName, s.file)
		for _, meta := range s.packages {
			if meta.Name != hostName {
				installable = append(installable, []string{link, code(meta.Name), plain(meta.Description)})
			}
		}
		if len(s.Packages) == 0 {
			s.Doc = new(doc.Package).Synopsis(s.Doc)
			libraries = append(libraries, []string{link, strings.TrimSpace(prose(s.Folder))})
		}
	}
	m.block("# Packages")
	m.table([]string{"Package", "Name", "What it adds to an engine"}, installable)
	m.table([]string{"Library", "What it is"}, libraries)
	return m.finish()
}

func (p *page) render() string {
	p.block("# %s", p.GoName)
	p.block("%s", p.facts())
	p.block("%s", prose(p.Folder))
	p.components()
	p.bags()
	p.calls()
	p.types()
	return p.finish()
}

func (p *page) owns(name string) bool {
	return slices.ContainsFunc(p.packages, func(m pack.Meta) bool { return m.Name == name })
}

func (p *page) facts() string {
	var lines []string
	fact := func(label string, values ...string) {
		if len(values) > 0 && values[0] != "" {
			lines = append(lines, "- "+label+": "+strings.Join(values, ", "))
		}
	}
	fact("Import", code(p.ImportPath))
	for _, meta := range p.packages {
		if meta.Name != hostName {
			fact("Package", strings.TrimSpace(code(meta.Name)+" "+plain(meta.Version)))
		}
		fact("Author", plain(meta.Author))
		fact("Oldest engine", plain(meta.Engine))
		fact("Needs", p.links(meta.Dependencies)...)
		fact("Works with", p.links(meta.Optional)...)
	}
	fact("Used by", p.users()...)
	return strings.Join(lines, "\n")
}

// links names packages, with a link to each that has a page.
func (p *page) links(names []string) []string {
	links := make([]string, len(names))
	for i, name := range names {
		links[i] = code(name)
		if j := slices.IndexFunc(p.all, func(s subject) bool { return s.packages != nil && slices.Contains(s.Packages, name) }); j >= 0 {
			links[i] = fmt.Sprintf("[%s](%s)", plain(name), p.all[j].file)
		}
	}
	return links
}

func (p *page) users() (dirs []string) {
	namespaces, _ := p.host.Registry().Namespaces()
	components := p.host.Components()
	for _, program := range p.programs {
		if program.imports[p.ImportPath] ||
			slices.ContainsFunc(components, func(c pack.ComponentInfo) bool { return p.owns(c.Package) && program.components[c.Key] }) ||
			slices.ContainsFunc(namespaces, func(n script.Namespace) bool { return p.owns(n.Package) && program.namespaces[n.Name] }) {
			dirs = append(dirs, code(program.dir))
		}
	}
	return dirs
}

// section writes a heading when the first thing under it comes.
func (p *page) section(title string) func() {
	return func() {
		p.block("%s", title)
		title = ""
	}
}

func (p *page) components() {
	open := p.section("## Components")
	for _, c := range p.host.Components() {
		form, err := p.host.Editor().Form(c.Key)
		if err != nil || !p.owns(c.Package) {
			continue
		}
		open()
		p.block("### %s", code(c.Key))
		about := plain(form.Doc) + " In Go: " + code(c.Default.Type().String()) + "."
		for _, key := range c.Requires {
			about += " Requires " + code(key) + "."
		}
		p.block("%s", about)
		var rows [][]string
		for _, f := range form.Fields {
			rows = append(rows, []string{code(cmp.Or(f.Key, "(itself)")), p.fieldType(c.Default.Type(), f), defaultOf(f), plain(f.Doc)})
		}
		p.table([]string{"Field", "Type", "Default", "Notes"}, rows)
	}
}

func (p *page) bags() {
	open := p.section("## Bags\n\nScripts read these with `Entity.get_custom(e, bag, field)`.")
	for _, b := range p.host.Bags() {
		if !p.owns(b.Package) {
			continue
		}
		open()
		p.block("### %s", code(b.Name))
		p.block("%s", plain(b.Doc))
		var rows [][]string
		for _, f := range plaindata.Fields(b.Type) {
			rows = append(rows, []string{code(f.Key), p.typeOf(f.Type), cmp.Or(f.Tag.Get("script"), "read"), plain(f.Tag.Get("doc"))})
		}
		p.table([]string{"Field", "Type", "Scripts may", "Notes"}, rows)
	}
}

func (p *page) calls() {
	var rows [][]string
	for _, f := range p.host.Registry().GoFuncs() {
		if !p.owns(f.Package) {
			continue
		}
		params := make([]string, len(f.Params))
		for i, param := range f.Params {
			if params[i] = param.Name; param.Optional {
				params[i] += "?"
			}
			params[i] += ": " + p.typeOf(param.Type)
		}
		result := ""
		if f.Result != nil {
			if result = p.typeOf(f.Result); f.Result.Kind() == reflect.Pointer {
				result += ", or nothing"
			}
		}
		rows = append(rows, []string{code(f.String() + "(" + strings.Join(params, ", ") + ")"), result, plain(f.Doc), code(f.Name)})
	}
	if len(rows) > 0 {
		p.block("## Script calls")
		p.table([]string{"Call", "Returns", "Notes", "Flat name"}, rows)
	}
}

func (p *page) types() {
	open := p.section("## Types")
	for i := 0; i < len(p.records); i++ { //nolint:intrange // spelling one out may name more
		open()
		p.block("### %s", p.recordName(p.records[i]))
		var rows [][]string
		for _, f := range plaindata.Fields(p.records[i]) {
			rows = append(rows, []string{code(f.Key), p.typeOf(f.Type), plain(f.Tag.Get("doc"))})
		}
		p.table([]string{"Field", "Type", "Notes"}, rows)
	}
}
