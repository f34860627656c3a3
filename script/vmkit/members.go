package vmkit

import (
	"fmt"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// UnknownInClass returns the error for a name that a Go object lacks, as in `Tx has no "gte"; did you mean "get"?`.
func UnknownInClass(class *script.Class, name string) error {
	var names []string
	for _, method := range class.Methods {
		names = append(names, method.Name)
	}
	for _, property := range class.Properties {
		names = append(names, property.Name)
	}
	return fmt.Errorf("%s has no %.80q%s", class.Name, name, plaindata.Hint(name, names))
}

// ReadOnly returns the error for a write to a method, a constant or a property with no setter. owner names the class or
// the namespace.
func ReadOnly(owner, member string) error { return fmt.Errorf("%s.%s is read-only", owner, member) }

// CannotChange returns the error for a write into a view or a constant. what is as "a read-only list" or "the constant Shop.SIZES".
func CannotChange(what string) error {
	return fmt.Errorf("%s cannot be changed: copy what you need", what)
}

// ItemOf is what [CannotChange] calls a list or a map that was read from a view.
func ItemOf(view plaindata.Opaque) string { return "an item of " + plaindata.DescribeOpaque(view) }

// ConstantName is what [CannotChange] calls a constant, and all that is inside it.
func ConstantName(namespace script.Namespace, constant script.Const) string {
	return "the constant " + namespace.Name + "." + constant.Name
}
