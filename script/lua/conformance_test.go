package lua_test

import (
	"os"
	"testing"

	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/scripttest"
)

func TestConformance(t *testing.T) {
	t.Parallel()
	scripttest.Run(t, lua.New(), os.DirFS("testdata/conformance"))
}
