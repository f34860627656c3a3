package script

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Const is a value in a namespace. Scripts can change neither it nor what is inside it. Its fields are for reading.
type Const struct {
	Name, Doc string
	Value     Value
	Type      reflect.Type // of the value; for an enum, of each member
	IsEnum    bool         // Value is then a map from the members' names to their values
}

// Constant puts a value in the group's namespace, as in Shop.MAX_ITEMS. It has no flat name. The value is copied now.
func Constant[T any](p *Group, name, doc string, value T) {
	if err := p.addConstant(Const{Name: name, Doc: doc, Type: reflect.TypeFor[T]()}, value); err != nil {
		p.refuse("constant "+name, err)
	}
}

// Enum puts a table of named values in the group's namespace, as in Shop.Status.PAID. From then on, a T in a Go function's
// argument, or in a script function's result, must be one of those values. T is a named string or number type.
func Enum[T comparable](p *Group, name, doc string, members map[string]T) {
	if err := addEnum(p, Const{Name: name, Doc: doc, Type: reflect.TypeFor[T](), IsEnum: true}, members); err != nil {
		p.refuse("enum "+name, err)
	}
}

func addEnum[T comparable](p *Group, enum Const, members map[string]T) error {
	zero := reflect.Zero(enum.Type)
	isScalar := zero.CanInt() || zero.CanUint() || zero.CanFloat() || zero.Kind() == reflect.String
	conversions := p.registry.codec
	switch {
	case !isScalar || enum.Type.PkgPath() == "":
		return fmt.Errorf("%s is not a named string or number type, such as that of `type Status int`", enum.Type)
	case conversions.Enums[enum.Type] != nil:
		return fmt.Errorf("%s is an enum already", enum.Type)
	case len(members) == 0:
		return errors.New("it has no members")
	}
	if err := p.addConstant(enum, members); err != nil {
		return err
	}
	allowed := slices.Collect(maps.Values(members))
	var listed []string // with the values, since a script may have given a member's name in place of its value
	for _, name := range slices.Sorted(maps.Keys(members)) {
		listed = append(listed, fmt.Sprintf("%s = %s", name, literal(members[name])))
	}
	if conversions.Enums == nil {
		conversions.Enums = map[reflect.Type]func(reflect.Value) error{}
	}
	conversions.Enums[enum.Type] = func(given reflect.Value) error {
		if value, _ := reflect.TypeAssert[T](given); !slices.Contains(allowed, value) {
			return fmt.Errorf("%s is not a member of %s.%s, which has %s", literal(value), p.namespace, enum.Name, strings.Join(listed, ", "))
		}
		return nil
	}
	return nil
}

// literal writes an enum's value as a script would.
func literal[T comparable](value T) string {
	if number := reflect.ValueOf(value); number.CanUint() { // which %#v writes in hexadecimal
		return strconv.FormatUint(number.Uint(), 10)
	}
	return fmt.Sprintf("%#v", value)
}

func (p *Group) addConstant(constant Const, value any) (err error) {
	switch {
	case p.class != nil:
		return errors.New("an object can have no constant: give it a property")
	case !identifier.MatchString(constant.Name) || isKeyword(constant.Name):
		return errors.New("that is not a name that a script can write")
	}
	constant.Value, err = p.registry.ValueOf(value)
	if err != nil {
		return err
	}
	p.constants = append(p.constants, constant)
	return nil
}

// constantClashes returns an error for each constant whose name is taken in its namespace. That cannot be known any
// sooner, since a function's name there may depend on those that are registered after it.
func (r *Registry) constantClashes() (clashes []error) {
	if !slices.ContainsFunc(r.groups, func(p *Group) bool { return len(p.constants) > 0 }) {
		return nil
	}
	namespaces, _ := r.Namespaces()
	for _, n := range namespaces {
		taken := map[string]bool{}
		for _, member := range n.Members {
			taken[member.Name] = true
		}
		for _, constant := range n.Constants {
			if taken[constant.Name] {
				clashes = append(clashes, fmt.Errorf("package %s: constant %s: %s already has that name", n.Package, constant.Name, n.Name))
			}
			taken[constant.Name] = true
		}
	}
	return clashes
}
