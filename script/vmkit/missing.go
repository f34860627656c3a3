package vmkit

import (
	"fmt"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Missing says that a namespace lacks a name, and which of its own is nearest.
func Missing(n script.Namespace, name string) string {
	names := make([]string, len(n.Members))
	for i, member := range n.Members {
		names[i] = member.Name
	}
	return fmt.Sprintf("%s has no %q%s", n.Name, name, plaindata.Hint(name, names))
}
