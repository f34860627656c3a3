package script

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Namespace is a table of functions and constants as scripts see it.
type Namespace struct {
	Name      string
	Package   string
	Members   []Member
	Constants []Const
}

// GivesWay reports whether every member does, as [GoFunc.GivesWay] says. A backend may then let a script take the name.
func (n Namespace) GivesWay() bool {
	return len(n.Constants) == 0 && !slices.ContainsFunc(n.Members, func(m Member) bool { return !m.GoFunc.GivesWay() })
}

// Member is a function under its name in a namespace.
type Member struct {
	Name   string
	GoFunc *GoFunc
}

// Namespaces returns the namespaces in order, and an error for each that was refused because its name is
// taken. The functions of a refused namespace keep their flat names. The errors also list the flat names that gave way.
func (r *Registry) Namespaces() (granted []Namespace, refused []error) {
	refused = slices.Clone(r.gaveWay)
	for _, group := range r.groups {
		if group.isEmpty() {
			continue
		}
		if err := group.checkNamespace(); err != nil {
			refused = append(refused, err)
			continue
		}
		i := slices.IndexFunc(granted, func(n Namespace) bool { return n.Name == group.namespace })
		if i < 0 {
			i = len(granted)
			granted = append(granted, Namespace{Name: group.namespace, Package: group.pkg})
		}
		for _, f := range group.functions {
			granted[i].Members = append(granted[i].Members, Member{Name: group.memberName(f), GoFunc: f})
		}
		granted[i].Constants = append(granted[i].Constants, group.constants...)
	}
	return granted, refused
}

func (p *Group) isEmpty() bool { return len(p.functions) == 0 && len(p.constants) == 0 }

// checkNamespace returns why the group cannot have its namespace, or nil if it can.
func (p *Group) checkNamespace() error {
	refuse := func(why string) error {
		return fmt.Errorf("package %s gets no namespace, only flat names: %s %s", p.pkg, p.namespace, why)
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
	if owner := p.registry.namespaceOwner(p.namespace); owner != nil && owner.pkg != p.pkg {
		return refuse("is taken by package " + owner.pkg)
	}
	return nil
}

// namespaceOwner returns the first group that has something in a namespace and does not give way, or else the last that
// does give way, or else nil.
func (r *Registry) namespaceOwner(namespace string) *Group {
	var owner *Group
	for _, group := range r.groups {
		if group.namespace != namespace || group.isEmpty() {
			continue
		}
		if !group.givesWay {
			return group
		}
		owner = group
	}
	return owner
}

// memberName returns a function's name in the namespace: its flat name without the prefix, if a script can write that.
func (p *Group) memberName(f *GoFunc) string {
	prefix := p.prefix
	if !p.stated {
		prefix = p.sharedPrefix(f)
	}
	if short := f.declaredName[len(prefix):]; identifier.MatchString(short) && !isKeyword(short) {
		return short
	}
	return f.declaredName
}

// sharedPrefix returns a function's name up to its first underscore if the whole group starts so, and otherwise "".
func (p *Group) sharedPrefix(f *GoFunc) string {
	prefix := f.declaredName[:strings.IndexByte(f.declaredName, '_')+1]
	for _, other := range p.functions {
		if !strings.HasPrefix(other.declaredName, prefix) {
			return ""
		}
	}
	return prefix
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
	return isAmong(name, " and break do else elseif end false for function goto if in local nil not or repeat return then true until while ")
}

// isReserved reports whether a global of this name exists in either language.
func isReserved(name string) bool {
	return isAmong(name, " Array ArrayBuffer BigInt Boolean DataView Date Error Function Infinity JSON Map Math NaN Number Object"+
		" Promise Proxy Reflect RegExp Set String Symbol WeakMap WeakSet console globalThis undefined eval exports module"+
		" _G assert coroutine error getmetatable ipairs json math next pairs pcall print require select setmetatable"+
		" state string table tonumber tostring type unpack wait warn xpcall ")
}

// isAmong reports whether a name is one of some words, each of which has a space on both sides.
func isAmong(name, words string) bool { return strings.Contains(words, " "+name+" ") }
