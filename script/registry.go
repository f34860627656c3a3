package script

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
)

// Registry holds the commands and queries that scripts can call. Register everything before opening a VM
// on it. From then on it is only read, so VMs on different goroutines can share it.
type Registry struct {
	groups    []*Group
	functions []*GoFunc
	byName    map[string]*GoFunc
	errs      []error
	gaveWay   []error // one for each flat name that has given way
	classes   []*Class
	codec     *codec.Codec
}

// NewRegistry returns an empty registry.
func NewRegistry() *Registry {
	return &Registry{byName: map[string]*GoFunc{}, codec: &codec.Codec{ForScripts: true}}
}

// Err returns every mistake made in registering: a malformed signature, a name that is taken, or a
// command named like a getter. A backend refuses to open a registry that has one.
func (r *Registry) Err() error {
	if r == nil {
		return errors.New("the registry is nil: script.NewRegistry makes an empty one")
	}
	return errors.Join(slices.Concat(r.errs, r.constantClashes())...)
}

// GoFuncs returns all that is registered, in order.
func (r *Registry) GoFuncs() []*GoFunc { return slices.Clone(r.functions) }

// Group is a set of functions under one namespace. Register them with [Command1], [Query1] and their
// siblings, which take a signature such as "discount(sku, percent?)". An argument marked ? may be left
// out, and is then its type's zero value; make it a pointer to tell the two apart.
//
//   - A Go function may take a [context.Context] first, which the signature leaves out. It is that of [CallContext].
//   - In "log(format, ...values)" the last parameter, a slice, takes any number of arguments.
//   - In "async lookup(id)" the Go function runs on a goroutine of its own. JavaScript gets a promise, and Lua waits.
type Group struct {
	registry          *Registry
	pkg               string
	namespace, prefix string
	stated            bool // the namespace and prefix were given, and not inferred
	givesWay          bool
	functions         []*GoFunc
	constants         []Const
	class             *Class // whose methods the functions are; nil for a namespace
}

// Package starts a group whose namespace is inferred. Signatures give flat names. The namespace is the
// name in PascalCase without "jengine-", and in it a prefix that all the functions share, up to the first
// underscore, is dropped: in package "shop", shop_discount is also Shop.discount.
func (r *Registry) Package(name string) *Group {
	p := &Group{registry: r, pkg: name, namespace: pascalCase(strings.TrimPrefix(name, "jengine-"))}
	r.groups = append(r.groups, p)
	return p
}

// Namespace starts a group for the same package with its names stated outright, so that adding a function
// renames nothing. Signatures leave the prefix out: with "Scaler" and "cd_", the signature "start(e)"
// gives Scaler.start and the flat name cd_start.
func (p *Group) Namespace(namespace, prefix string) *Group {
	group := p.registry.Package(p.pkg)
	group.namespace = namespace
	group.prefix = prefix
	group.stated = true
	group.givesWay = p.givesWay
	return group
}

// GivingWay starts a group like this one, for functions that are added after a package's first release, when its users
// may have taken their names already. A flat name or a namespace that another package registers, before or after, goes
// to that package, and [Registry.Namespaces] says so. The function's flat name then starts with its package's name.
// Of two that both give way, the later stays.
func (p *Group) GivingWay() *Group {
	group := p.Namespace(p.namespace, p.prefix)
	group.stated = p.stated
	group.givesWay = true
	return group
}

var (
	getterName      = regexp.MustCompile(`^(get|is|has|find)_`)
	notInIdentifier = regexp.MustCompile(`\W`)
)

// refuse records a mistake in registering something.
func (p *Group) refuse(what string, err error) {
	p.registry.errs = append(p.registry.errs, fmt.Errorf("package %s: %s: %w", p.pkg, what, err))
}

// declare registers a function with the parameters and result of the Go func run. It returns one even when it records an error.
func (p *Group) declare(signature, doc string, run any) *GoFunc {
	goType := reflect.TypeOf(run)
	f := &GoFunc{Package: p.pkg, Doc: doc, group: p, contextAt: noContext}
	if goType.NumOut() > 1 { // the last result is the error
		f.Result = goType.Out(0)
	}
	types := make([]reflect.Type, goType.NumIn())
	for i := range types {
		types[i] = goType.In(i)
	}
	if err := p.add(f, signature, types); err != nil {
		p.refuse(signature, err)
	}
	return f
}

// add names a function after its signature, and registers it.
func (p *Group) add(f *GoFunc, signature string, types []reflect.Type) error {
	name, err := f.readSignature(signature, types)
	if err != nil {
		return err
	}
	f.Name = p.prefix + name
	f.declaredName = f.Name
	if f.Result == nil && p.looksLikeGetter(name) {
		return errors.New("a command returns nothing, so it may not be named like a getter: register a query")
	}
	if p.class != nil {
		return p.addMethod(f)
	}
	if isReserved(f.Name) || isKeyword(f.Name) {
		return fmt.Errorf("the name %s belongs to a script language", f.Name)
	}
	if err := p.registry.claimFlatName(f); err != nil {
		return err
	}
	p.registry.functions = append(p.registry.functions, f)
	p.functions = append(p.functions, f)
	return nil
}

// looksLikeGetter reports whether the name in a signature starts with get_ or the like, after any prefix.
func (p *Group) looksLikeGetter(name string) bool {
	_, unprefixed, _ := strings.Cut(name, "_")
	return getterName.MatchString(name) || !p.stated && getterName.MatchString(unprefixed)
}

// claimFlatName lists a function under its flat name. If that is taken, one of the two must be able to give way.
func (r *Registry) claimFlatName(f *GoFunc) error {
	other := r.byName[f.Name]
	switch {
	case other == nil:
		r.byName[f.Name] = f
	case other.group.givesWay && other.Package != f.Package:
		r.byName[f.Name] = f
		r.giveWay(other, f)
	case f.group.givesWay && other.Package != f.Package:
		r.giveWay(f, other)
	default:
		return fmt.Errorf("the name %s is already registered by package %s", f.Name, other.Package)
	}
	return nil
}

// giveWay moves the loser of a flat name to one that is free. Its name in its namespace stays.
func (r *Registry) giveWay(loser, winner *GoFunc) {
	loser.Name = notInIdentifier.ReplaceAllString(loser.Package, "_") + "_" + winner.Name
	for r.byName[loser.Name] != nil || !identifier.MatchString(loser.Name) {
		loser.Name = "_" + loser.Name
	}
	r.byName[loser.Name] = loser
	r.gaveWay = append(r.gaveWay, fmt.Errorf("the flat name %s of package %s gives way to that of package %s, and is now %s",
		winner.Name, loser.Package, winner.Package, loser.Name))
}
