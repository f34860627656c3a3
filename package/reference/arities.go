package reference

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/internal/gosource"
)

// Go has no variadic type parameters, so a library declares a family of names: Query1[A], Query2[A, B] and so on.
// This file lets one member stand for its family.

const (
	// smallestFamily is the fewest names that are taken for a family.
	smallestFamily = 3
	// shownArity is the member that is shown, if there is one. It is the first in which the pattern can be seen.
	shownArity = 2
)

// numberedName captures what comes before a name's number, and the number.
var numberedName = regexp.MustCompile(`^(\D+)(\d{1,2})$`)

// foldArities leaves one member of each family in p.api, and notes the others in p.families.
func (p *page) foldArities() {
	p.families = map[string]string{}
	describeFunc := func(fn gosource.Declaration) (gosource.Declaration, []gosource.Declaration) { return fn, nil }
	p.api.Funcs = foldFamilies(p.api.Funcs, describeFunc, p.families)
	p.api.Types = foldFamilies(p.api.Types, func(t gosource.Type) (gosource.Declaration, []gosource.Declaration) {
		return t.Declaration, t.Methods
	}, p.families)
	for i, t := range p.api.Types {
		p.api.Types[i].Funcs = foldFamilies(t.Funcs, describeFunc, p.families)
	}
}

// member is one of a family.
type member struct {
	gosource.Declaration
	arity int
}

// foldFamilies returns items without those that another stands for, and adds a note for each that does so.
// describe gives an item's declaration and its methods.
func foldFamilies[T any](items []T, describe func(T) (gosource.Declaration, []gosource.Declaration), notes map[string]string) []T {
	families := map[string][]member{}
	for _, item := range items {
		if key, m := familyOf(describe(item)); key != "" {
			families[key] = append(families[key], m)
		}
	}
	hidden := map[string]bool{}
	for _, family := range families {
		slices.SortFunc(family, func(a, b member) int { return cmp.Compare(a.arity, b.arity) })
		first, last := family[0], family[len(family)-1]
		hasGaps := last.arity-first.arity != len(family)-1
		if len(family) < smallestFamily || hasGaps {
			continue
		}
		shown := family[max(shownArity-first.arity, 0)]
		notes[shown.Signatures[0]] = fmt.Sprintf("Likewise %s to %s", code(first.Name), code(last.Name))
		for _, m := range family {
			hidden[m.Name] = m.Name != shown.Name
		}
	}
	return slices.DeleteFunc(items, func(item T) bool {
		d, _ := describe(item)
		return hidden[d.Name]
	})
}

// familyOf returns a key that the members of a family share, or "" for a name with no number. They have the same
// stem, methods and systems, and one more type parameter for each step of the number: Vec2, Vec3 and Vec4 are no family.
func familyOf(d gosource.Declaration, methods []gosource.Declaration) (string, member) {
	match := numberedName.FindStringSubmatch(d.Name)
	if match == nil {
		return "", member{}
	}
	arity, _ := strconv.Atoi(match[2]) // one or two digits
	key := fmt.Sprint(match[1], " ", d.TypeParams-arity, d.On)
	for _, method := range methods {
		key += " " + method.Name
	}
	return key, member{d, arity}
}
