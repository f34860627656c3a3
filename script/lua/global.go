package lua

import (
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

var _ script.GlobalSetter = (*vm)(nil)

// SetGlobal implements [script.GlobalSetter].
func (v *vm) SetGlobal(name string, value script.Value) error {
	if v.closed {
		return script.ErrClosed
	}
	if v.isFrozenGlobal(glua.LString(name)) {
		return vmkit.Frozen(name)
	}
	v.root.G.Global.RawSetString(name, v.toLua(&value))
	return nil
}
