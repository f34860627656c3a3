// Package optin tells a Go program that it has used a component of an opt-in package, and has left the package out.
package optin

import (
	"fmt"
	"path"
	"reflect"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Set puts a component on an entity, for its AddTo. System is the resource that the component's package provides.
// Any Go type can be a component, so without that package this one would do nothing, and no one would say why.
func Set[System, Component any](h *pack.Host, e ecs.Entity, component Component) {
	if pack.Get[*System](h) == nil {
		name := path.Base(reflect.TypeFor[System]().PkgPath())
		h.Report(fmt.Errorf("%T does nothing without its package: pass %s.New() to jengine.WithPackages", component, name))
	}
	ecs.Set(h.World(), e, component)
}
