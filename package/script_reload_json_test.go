package pack_test

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

func TestSavingRequiredJSONReloadsItsUsers(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{
		"scenes/main.scene": {Data: []byte(`{"entities": [{"components": {"script": {"path": "main.js"}}}]}`)},
		"main.js":           {Data: []byte(`print(require("./n.json"))`)},
		"n.json":            {Data: []byte("1")},
	}
	var out bytes.Buffer
	g := enginetest.Start(t, jengine.WithAssets(files), jengine.WithScripts(js.New()), jengine.WithScriptOptions(script.WithOutput(&out)))
	g.Step(1)
	files["n.json"] = &fstest.MapFile{Data: []byte("2")}
	if err := g.Reload("n.json"); err != nil || out.String() != "1\n2\n" {
		t.Errorf("it printed %q and gave %v", &out, err)
	}
}
