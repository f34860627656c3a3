package js

import (
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

var _ script.GlobalSetter = (*vm)(nil)

// SetGlobal implements [script.GlobalSetter]. It assigns, so that it reaches a loaded source's let, and fails for a const.
func (v *vm) SetGlobal(name string, value script.Value) error {
	if v.frozenGlobals[name] {
		return vmkit.Frozen(name)
	}
	return v.run(nil, func() error { return v.runtime.GlobalObject().Set(name, v.toJS(&value)) })
}
