package js

import (
	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// miss is the last name that a script looked for in a namespace, and did not find.
type miss struct {
	namespace script.Namespace
	name      string
}

// explain rewords goja's error for calling the name, and leaves any other as it is.
func (m miss) explain(message string) string {
	if m.name == "" || message != "TypeError: Object has no member '"+m.name+"'" {
		return message
	}
	return "TypeError: " + vmkit.Missing(m.namespace, m.name)
}

// missNoter is a namespace's prototype, so it is asked only for the names that the namespace lacks. It has none.
type missNoter struct {
	vm        *vm
	namespace script.Namespace
}

func (n *missNoter) Get(name string) goja.Value {
	n.vm.missed = miss{n.namespace, name}
	return nil
}

func (*missNoter) Set(string, goja.Value) bool { return false }
func (*missNoter) Has(string) bool             { return false }
func (*missNoter) Delete(string) bool          { return true }
func (*missNoter) Keys() []string              { return nil }
