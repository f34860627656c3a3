//go:build e2e

package typings_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/typings"
)

const tsconfig = `{"compilerOptions": {"strict": true, "lib": ["es2022"], "types": [], "moduleDetection": "force"}}`

// check runs tsc over a source and a registry's declarations, and returns its complaints.
func check(t *testing.T, reg *script.Registry, source string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range map[string]string{"tsconfig.json": tsconfig, "jengine.d.ts": string(typings.TypeScript(reg)), "game.ts": source} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	tsc := exec.CommandContext(t.Context(), "npm", "exec", "--yes", "--package=typescript@7.0.2", "--", "tsc", "--noEmit")
	tsc.Dir = folder
	out, err := tsc.CombinedOutput()
	if err == nil {
		return ""
	}
	return string(out) + err.Error()
}

func TestTscAcceptsRightCalls(t *testing.T) {
	for reg, source := range map[*script.Registry]string{
		shop(): `
			Shop.discount("A1")
			Shop.new({ sku: "A1", size: "large", at: [1, 2], tint: "#fff", parts: [{ at: { x: 1 } }] })
			Shop.each(undefined, (n: number) => n, {})
			const found = Shop.find("A1")
			if (found) Shop.new(found)`,
		enginetest.Start(t).Registry(): `
			export async function init(e: number) {
				state.width = Game.size().x
				Transform.move(e, await wait(1), 0)
				Game.on("hit", (data) => console.log(data, require("./util")))
				for (const foe of Entity.find_all("foe")) Entity.destroy(foe)
			}`,
	} {
		if complaints := check(t, reg, source); complaints != "" {
			t.Error(complaints)
		}
	}
}

func TestTscRefusesWrongCalls(t *testing.T) {
	complaints := check(t, shop(), "Shop.discount(10)\nShop.discuont('A1')\nShop.new({size: 'huge'})\nShop.find('A1').sku\nShop.new({colour: 1})\n")
	for _, place := range []string{"game.ts(1,", "game.ts(2,", "game.ts(3,", "game.ts(4,", "game.ts(5,"} {
		if !strings.Contains(complaints, place) {
			t.Errorf("no complaint at %s in:\n%s", place, complaints)
		}
	}
}
