package main

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"github.com/jengine-go/jengine/script/typings"
)

var update = flag.Bool("update", false, "write the typings again")

func TestTheTypingsAreFresh(t *testing.T) {
	reg := newRegistry()
	for path, fresh := range map[string][]byte{
		"rules/shop.d.ts":  typings.TypeScript(reg),
		"rules/shop.d.lua": typings.Lua(reg),
	} {
		if *update {
			if err := os.WriteFile(path, fresh, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if committed, err := os.ReadFile(path); err != nil || !bytes.Equal(committed, fresh) {
			t.Errorf("%s is stale: run go test ./examples/service -run Typings -update", path)
		}
	}
}
