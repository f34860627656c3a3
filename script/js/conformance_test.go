package js_test

import (
	"os"
	"testing"

	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/scripttest"
)

func TestConformance(t *testing.T) {
	t.Parallel()
	scripttest.Run(t, js.New(), os.DirFS("testdata/conformance"))
}
