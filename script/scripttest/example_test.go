package scripttest_test

import (
	"os"
	"testing"

	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/scripttest"
)

// A backend's whole conformance test is one call.
func ExampleRun() {
	var t *testing.T // the argument of your TestConformance
	scripttest.Run(t, lua.New(), os.DirFS("testdata/conformance"))
}
