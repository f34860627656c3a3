package reference

import (
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/gosource"
)

// This file arranges a package's Go API in sections, with what a newcomer needs first.

// methodsForHeading is how many methods earn a type a heading of its own, which a reader can jump to.
const methodsForHeading = 10

func (p *page) hasGoAPI() bool { return len(p.api.Funcs)+len(p.api.Types)+len(p.api.Values) > 0 }

// writeGoAPI writes the sections. Each takes its entries out of api, so that none is listed twice.
func (p *page) writeGoAPI() {
	if !p.hasGoAPI() {
		return
	}
	p.block("## Go API")
	p.foldArities()
	api := p.api
	start := slices.Concat(takeFunc(&api, "New"), takeFunc(&api, "From"))
	p.block("%s", p.goEntries("", start))

	options := take(&api.Types, func(t gosource.Type) bool { return strings.HasSuffix(t.Name, "Option") })
	p.goSection("Options", p.goTypes(options))
	central := take(&api.Types, func(t gosource.Type) bool {
		return slices.ContainsFunc(start, func(fn gosource.Declaration) bool { return givesCentralType(fn, t) })
	})
	p.writeHeadedTypes(central)

	hooks := take(&api.Values, isHook)
	for i := range api.Types { // the contract declares Hook itself, so go/doc may put hooks under that type
		hooks = append(hooks, take(&api.Types[i].Values, isHook)...)
	}
	p.goSection("Hooks", p.goEntries("", hooks))
	p.goSection("Functions", p.goEntries("", api.Funcs))

	large := take(&api.Types, func(t gosource.Type) bool { return len(t.Methods) >= methodsForHeading })
	slices.SortStableFunc(large, func(a, b gosource.Type) int { return len(b.Methods) - len(a.Methods) })
	p.writeHeadedTypes(large)
	if len(central)+len(large) > 0 {
		p.goSection("Other types", p.goTypes(api.Types))
	} else {
		p.goSection("Types", p.goTypes(api.Types))
	}
	p.goSection("Constants and variables", p.goEntries("", api.Values))
}

// givesCentralType reports whether New or From returns the type through which a package is used.
// An interface that New returns is only passed on, as a pack.Package is.
func givesCentralType(fn gosource.Declaration, t gosource.Type) bool {
	return fn.Result == t.Name && (fn.Name == "From" || !t.IsInterface)
}

func isHook(value gosource.Declaration) bool { return value.Result == "Hook" }

// take removes the items that match from a list, and returns them.
func take[T any](list *[]T, matches func(T) bool) []T {
	var taken, left []T
	for _, item := range *list {
		if matches(item) {
			taken = append(taken, item)
		} else {
			left = append(left, item)
		}
	}
	*list = left
	return taken
}

// takeFunc removes the function of a name from wherever it is in an API, and returns a list of it, or an empty one.
func takeFunc(api *gosource.API, name string) []gosource.Declaration {
	hasName := func(fn gosource.Declaration) bool { return fn.Name == name }
	taken := take(&api.Funcs, hasName)
	for i := range api.Types {
		taken = append(taken, take(&api.Types[i].Funcs, hasName)...)
	}
	return taken
}

// goSection writes a list under a heading, and nothing if it is empty.
func (p *page) goSection(heading, list string) {
	if list != "" {
		p.block("### %s", heading)
		p.block("%s", list)
	}
}

// writeHeadedTypes gives each type a section of its own.
func (p *page) writeHeadedTypes(types []gosource.Type) {
	for _, t := range types {
		p.block("### Type %s", code(t.Name))
		p.block("%s", p.goTypeLine(t))
		p.block("%s", p.goMembers("", t))
	}
}

// goTypes returns a list of types, with what belongs to each in a list under it.
func (p *page) goTypes(types []gosource.Type) string {
	var list strings.Builder
	for _, t := range types {
		list.WriteString("- " + p.goTypeLine(t) + "\n" + p.goMembers("  ", t))
	}
	return list.String()
}
