package ts_test

import (
	"os"
	"testing"

	"github.com/jengine-go/jengine/script/scripttest"
	"github.com/jengine-go/jengine/script/ts"
)

func TestConformance(t *testing.T) {
	t.Parallel()
	scripttest.Run(t, ts.New(), os.DirFS("../js/testdata/conformance"))
}
