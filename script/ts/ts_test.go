package ts_test

import (
	"fmt"
	"log"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/ts"
)

func TestModulesAndLineNumbers(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithScripts(ts.New()), enginetest.Assets(map[string]string{
		"my scripts/game.ts": `import check, { Side } from "./rules.js"
			import { word } from "plain"
			interface Unused {
				x: number
			}
			export function init(e: number): void { print(Side.Right, word) }
			function update() {
				check(0)
			}`,
		"my scripts/rules.ts": `export enum Side { Left, Right }
			type Count = number

			export default function (n: Count) {
				if (n < 1) throw new Error("too few")
			}`,
		"plain.js": `exports.word = "common"`,
	}))
	g.Spawn(pack.Script{Path: "my scripts/game.ts"})
	g.Frames(1)
	if got := g.Output.String(); got != "1\tcommon\n" {
		t.Errorf("printed %q", got)
	}
	g.WantError("my scripts/rules.ts:5: too few")
	enginetest.Contains(t, fmt.Errorf("%s", &g.Logged), `rules.ts:5\nmy scripts/game.ts:8\n`)
}

func Example() {
	files := fstest.MapFS{"tax.ts": {Data: []byte(`export const rate: number = 0.25`)}}
	vm, err := ts.New().Open(script.NewRegistry(), script.WithFiles(files))
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close()
	err = vm.Load("price.ts", []byte(`
		import { rate } from "./tax"
		export const gross = (net: number): number => net * (1 + rate)`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(script.Call[float64](vm.Global("gross"), 80))
	// Output: 100 <nil>
}
