package vmkit

import (
	"fmt"

	"github.com/jengine-go/jengine/script"
)

// Frozen is the error for a change that [script.WithFrozenLibraries] forbids. name is what would change, such as "Db.get".
func Frozen(name string) error {
	return fmt.Errorf("%s cannot be changed: the libraries are frozen", name)
}

// GlobalNames returns the globals that a [script.LateBinder] makes of some functions and namespaces.
func GlobalNames(functions []*script.GoFunc, namespaces []script.Namespace) []string {
	var names []string
	for _, f := range functions {
		names = append(names, f.Name)
	}
	for _, namespace := range namespaces {
		names = append(names, namespace.Name)
	}
	return names
}
