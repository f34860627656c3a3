package script

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Namespace is a table of functions as scripts see it.
type Namespace struct {
	Name    string
	Package string
	Members []Member
}

// Member is a function under its name in a namespace.
type Member struct {
	Name   string
	GoFunc *GoFunc
}

// Namespaces returns the namespaces in order, and an error for each that was refused because its name is
// taken. The functions of a refused namespace keep their flat names.
func (r *Registry) Namespaces() (granted []Namespace, refused []error) {
	for _, p := range r.packages {
		if len(p.functions) == 0 {
			continue
		}
		if err := p.refusal(); err != nil {
			refused = append(refused, err)
			continue
		}
		i := slices.IndexFunc(granted, func(n Namespace) bool { return n.Name == p.namespace })
		if i < 0 {
			i = len(granted)
			granted = append(granted, Namespace{Name: p.namespace, Package: p.name})
		}
		for _, f := range p.functions {
			granted[i].Members = append(granted[i].Members, Member{p.member(f), f})
		}
	}
	return granted, refused
}

func (p *Group) refusal() error {
	refuse := func(why string) error {
		return fmt.Errorf("package %s gets no namespace, only flat names: %s %s", p.name, p.namespace, why)
	}
	if !identifier.MatchString(p.namespace) {
		return refuse("is not a name that a script can write")
	}
	if isReserved(p.namespace) || isKeyword(p.namespace) {
		return refuse("belongs to a script language")
	}
	if f, taken := p.registry.byName[p.namespace]; taken {
		return refuse("is a function of package " + f.Package)
	}
	for _, other := range p.registry.packages {
		if other.namespace == p.namespace && len(other.functions) > 0 {
			if other.name != p.name {
				return refuse("is taken by package " + other.name)
			}
			break
		}
	}
	return nil
}

func (p *Group) place(f *GoFunc) (namespace, member string) {
	if p.refusal() != nil {
		return "", ""
	}
	return p.namespace, p.member(f)
}

func (p *Group) member(f *GoFunc) string {
	prefix := p.prefix
	if !p.declared {
		prefix = f.Name[:strings.IndexByte(f.Name, '_')+1]
		if slices.ContainsFunc(p.functions, func(other *GoFunc) bool { return !strings.HasPrefix(other.Name, prefix) }) {
			prefix = ""
		}
	}
	if short := f.Name[len(prefix):]; identifier.MatchString(short) && !isKeyword(short) {
		return short
	}
	return f.Name
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func pascalCase(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-_ ./", r) })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

// isKeyword reports whether Lua would refuse a name after a dot. JavaScript refuses none.
func isKeyword(name string) bool {
	return listed(name, " and break do else elseif end false for function goto if in local nil not or repeat return then true until while ")
}

// isReserved reports whether a global of this name exists in either language.
func isReserved(name string) bool {
	return listed(name, " Array ArrayBuffer BigInt Boolean DataView Date Error Function Infinity JSON Map Math NaN Number Object"+
		" Promise Proxy Reflect RegExp Set String Symbol WeakMap WeakSet console globalThis undefined eval exports module"+
		" _G assert coroutine error getmetatable ipairs json math next pairs pcall print require select setmetatable"+
		" state string table tonumber tostring type unpack wait warn xpcall ")
}

func listed(name, words string) bool { return strings.Contains(words, " "+name+" ") }
