package js

import (
	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// missingMember is a name that a script looked for in a namespace, and did not find. Looking is no error, so the VM
// remembers the last one in case the script goes on to call it.
type missingMember struct {
	namespace script.Namespace
	name      string
}

// explain rewords goja's error for calling the missing name, to add a hint. It leaves any other message as it is.
func (m missingMember) explain(message string) string {
	if m.name == "" || message != "TypeError: Object has no member '"+m.name+"'" {
		return message
	}
	return "TypeError: " + vmkit.UnknownInNamespace(m.namespace, m.name)
}

// missingMemberRecorder is a goja.DynamicObject with no properties. It is a namespace's prototype, so it is asked only
// for the names that the namespace lacks, and costs the others nothing.
type missingMemberRecorder struct {
	vm        *vm
	namespace script.Namespace
}

func (r *missingMemberRecorder) Get(name string) goja.Value {
	r.vm.lastMissing = missingMember{namespace: r.namespace, name: name}
	return nil
}

func (*missingMemberRecorder) Set(string, goja.Value) bool { return false }
func (*missingMemberRecorder) Has(string) bool             { return false }
func (*missingMemberRecorder) Delete(string) bool          { return true }
func (*missingMemberRecorder) Keys() []string              { return nil }
