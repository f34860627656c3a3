package typings_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/typings"
)

func TestAStandardGlobalGivesWay(t *testing.T) {
	t.Parallel()
	reg := script.NewRegistry()
	script.Query1(reg.Package("host"), "atob(n)", "", func(n float64) (float64, error) { return n, nil })
	declarations := string(typings.TypeScript(reg))
	if strings.Contains(declarations, "atob(base64") || !strings.Contains(declarations, "declare function btoa(") {
		t.Errorf("only atob should be the registry's in:\n%s", declarations)
	}
}
