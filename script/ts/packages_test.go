package ts_test

import (
	"bytes"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/ts"
)

func TestImportsPackagesAndDisposes(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{
		"node_modules/esm/package.json": {Data: []byte(`{"type": "module", "exports": {"import": "./a.mjs"}}`)},
		"node_modules/esm/a.mjs":        {Data: []byte(`export const isStrict = (function () { return this })() === undefined`)},
		"node_modules/cjs/index.js":     {Data: []byte(`module.exports = process.env.NODE_ENV`)},
		"data.json":                     {Data: []byte(`{"n": 1}`)},
	}
	var out bytes.Buffer
	vm, err := ts.New().Open(script.NewRegistry(), script.WithFiles(files), script.WithOutput(&out), script.WithTimeout(time.Minute))
	if err != nil {
		t.Fatal(err)
	}
	defer vm.Close()
	err = vm.Load("t.ts", []byte(`
		import { isStrict } from "esm"
		import mode from "cjs"
		import data from "./data.json"
		async function main() {
			await using outer = { async [Symbol.asyncDispose]() { print("outer") } }
			using inner = { [Symbol.dispose]() { print("inner") } }
			print(isStrict, mode, data.n)
		}
		main()`))
	if want := "true\tproduction\t1\ninner\nouter\n"; err != nil || out.String() != want {
		t.Errorf("it printed %q and gave %v, want %q", &out, err, want)
	}
}
