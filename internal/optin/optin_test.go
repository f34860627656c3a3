package optin_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

// The components are found through the registry, so one that a package adds later is tested too.
func TestEachComponentNamesThePackageThatWasLeftOut(t *testing.T) {
	t.Parallel()
	calls := map[string]string{
		light.Name: "light.New()", rigid.Name: "rigid.New()", swarm.Name: "swarm.New()", text.Name: "text.New()", ui.Name: "ui.New()",
	}
	whole := enginetest.Start(t, jengine.WithPackages(light.New(), rigid.New(), swarm.New(), text.New(), ui.New()))
	plain := enginetest.Start(t)
	tested := map[string]bool{}
	for _, component := range whole.Components() {
		call, isOptIn := calls[component.Package]
		part, isPart := component.Default.Interface().(pack.Part)
		if isOptIn && isPart {
			plain.Spawn(part)
			plain.WantError(fmt.Sprintf("%T does nothing", part), "pass "+call+" to jengine.WithPackages")
			tested[component.Package] = true
		}
	}
	if len(tested) != len(calls) {
		t.Errorf("only components of %v were tested", tested)
	}
}
