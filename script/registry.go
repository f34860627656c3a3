package script

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Registry holds the commands and queries that scripts can call. Register everything before opening a VM
// on it. From then on it is only read, so VMs on different goroutines can share it.
type Registry struct {
	packages  []*Group
	functions []*GoFunc
	byName    map[string]*GoFunc
	faults    []error
}

// NewRegistry returns an empty registry.
func NewRegistry() *Registry { return &Registry{byName: map[string]*GoFunc{}} }

// Err returns every mistake made in registering: a malformed signature, a name that is taken, or a
// command named like a getter. A backend refuses to open a registry that has one.
func (r *Registry) Err() error { return errors.Join(r.faults...) }

// GoFuncs returns all that is registered, in order.
func (r *Registry) GoFuncs() []*GoFunc { return slices.Clone(r.functions) }

// Group is a set of functions under one namespace. Register them with [Command1], [Query1] and their
// siblings, which take a signature such as "discount(sku, percent?)". An argument marked ? may be left
// out, and is then its type's zero value; make it a pointer to tell the two apart.
type Group struct {
	registry          *Registry
	name              string
	namespace, prefix string
	declared          bool
	functions         []*GoFunc
}

// Package starts a group whose namespace is inferred. Signatures give flat names. The namespace is the
// name in PascalCase without "jengine-", and in it a prefix that all the functions share, up to the first
// underscore, is dropped: in package "shop", shop_discount is also Shop.discount.
func (r *Registry) Package(name string) *Group {
	p := &Group{registry: r, name: name, namespace: pascalCase(strings.TrimPrefix(name, "jengine-"))}
	r.packages = append(r.packages, p)
	return p
}

// Namespace starts a group for the same package with its names stated outright, so that adding a function
// renames nothing. Signatures leave the prefix out: with "Scaler" and "cd_", the signature "start(e)"
// gives Scaler.start and the flat name cd_start.
func (p *Group) Namespace(namespace, prefix string) *Group {
	group := p.registry.Package(p.name)
	group.namespace, group.prefix, group.declared = namespace, prefix, true
	return group
}

var (
	signatureForm = regexp.MustCompile(`^([A-Za-z_]\w*)\(((?:\s*[A-Za-z_]\w*\??\s*,?)*)\)$`)
	getterShaped  = regexp.MustCompile(`^(get|is|has|find)_`)
)

// declare always returns a function with one Param for each type, even when it records a fault.
func (p *Group) declare(signature, doc string, result reflect.Type, types ...reflect.Type) *GoFunc {
	f := &GoFunc{Package: p.name, Doc: doc, Result: result, Params: make([]Param, len(types)), owner: p}
	if err := p.admit(f, signature, types); err != nil {
		p.registry.faults = append(p.registry.faults, fmt.Errorf("package %s: %s: %w", p.name, signature, err))
	}
	return f
}

func (p *Group) admit(f *GoFunc, signature string, types []reflect.Type) error {
	parts := signatureForm.FindStringSubmatch(signature)
	if parts == nil {
		return errors.New(`a signature looks like "name(first, second?)"`)
	}
	f.Name = p.prefix + parts[1]
	names := strings.Fields(strings.ReplaceAll(parts[2], ",", " "))
	if len(names) != len(types) {
		return fmt.Errorf("it names %d arguments, and the Go function takes %d", len(names), len(types))
	}
	for i, name := range names {
		name, optional := strings.CutSuffix(name, "?")
		f.Params[i] = Param{name, types[i], optional}
	}
	_, unprefixed, _ := strings.Cut(f.Name, "_")
	if f.Result == nil && (getterShaped.MatchString(parts[1]) || !p.declared && getterShaped.MatchString(unprefixed)) {
		return errors.New("a command returns nothing, so it may not be named like a getter: register a query")
	}
	if other, taken := p.registry.byName[f.Name]; taken {
		return fmt.Errorf("the name %s is already registered by package %s", f.Name, other.Package)
	}
	if isReserved(f.Name) || isKeyword(f.Name) {
		return fmt.Errorf("the name %s belongs to a script language", f.Name)
	}
	p.registry.byName[f.Name] = f
	p.registry.functions = append(p.registry.functions, f)
	p.functions = append(p.functions, f)
	return nil
}
