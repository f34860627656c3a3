package ts_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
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

func TestAFileWithNoCodeRuns(t *testing.T) {
	t.Parallel()
	for _, src := range []string{"", "// later", "type A = 1\ninterface B {}", "export type A = 1", "declare const x: number"} {
		g := enginetest.Start(t, jengine.WithScripts(ts.New()), enginetest.Assets(map[string]string{
			"none.ts": src, "user.ts": `import "./none"; print("ran")`,
		}))
		g.Spawn(pack.Script{Path: "none.ts"})
		g.Spawn(pack.Script{Path: "user.ts"})
		if got := g.Output.String(); got != "ran\n" {
			t.Errorf("beside %q the script printed %q", src, got)
		}
	}
}

func TestLoading(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{
		"a/util.ts":  {Data: []byte(`export const word = "a"`)},
		"b/util.ts":  {Data: []byte(`export const word = "b"`)},
		"c/util.mts": {Data: []byte(`export default "c"`)},
	}
	vm, err := ts.New().Open(script.NewRegistry(), script.WithFiles(files))
	if err != nil {
		t.Fatal(err)
	}
	defer vm.Close()
	for _, step := range []struct{ name, src, call, want string }{
		{"a/main.ts", `import { word } from "./util"; export const first = () => word`, "first", "a"},
		{"b/main.ts", `import { word } from "./util"; export const second = () => word + first()`, "second", "ba"},
		{"c/main.ts", `import word from "./util.mjs"; const f = () => word; export { f as third }`, "third", "c"},
		{"c/main.ts", `const f = () => "edited"; export { f as third }`, "third", "edited"},
		{"common.js", `exports.fourth = () => "d"`, "fourth", "d"},
		{"t.ts", `import_count = 1; var import_count = import_count + 1; const count = () => "" + import_count`, "count", "2"},
		{"a/main.ts", `import util, { word } from "./util"; const fifth = () => word + util`, "fifth", "aundefined"},
		{"c/main.ts", `import word from "./util.mjs"; const sixth = () => word + fifth()`, "sixth", "caundefined"},
		{"50% off.ts", "type A = 1\n\n\nthrow new Error('here')", "", "50% off.ts:4: here"},
		{"t.ts", "type A = 1\n\n\nconst r = /(/", "", "t.ts:4: Invalid regular expression"},
		{"t.ts", "\n" + strings.Repeat("[", 1e6), "", "t.ts:2: brackets nest more than 10000 deep"},
		{"t.ts", "\nawait wait(1)", "", "t.ts:2: there is no top-level await"},
	} {
		var got string
		if err = vm.Load(step.name, []byte(step.src)); err == nil {
			got, err = script.Call[string](vm.Global(step.call))
		}
		if err != nil {
			got = err.Error()
		}
		if got != step.want && (err == nil || step.call != "" || !strings.HasPrefix(got, step.want)) {
			t.Errorf("%s\n gave %q, want %q", step.src, got, step.want)
		}
	}
}

func TestUnusedFunctions(t *testing.T) {
	t.Parallel()
	vm, err := ts.New().Open(script.NewRegistry())
	if err != nil {
		t.Fatal(err)
	}
	defer vm.Close()
	for _, test := range []struct{ name, src, want string }{
		{"a.ts", `function fixedUpdate(e: number): void {}`, "fixedUpdate"},
		{"a.ts", `function on_update<T>(e: T): void; function on_update(e: unknown) {}`, "on_update"},
		{"a.ts", `export function fixedUpdate(e: number) {}`, "fixedUpdate"},
		{"a.js", `export function fixedUpdate(e) {}`, "fixedUpdate"},
		{"a.mjs", `export async function b() {} export const a = () => {}`, "b a"},
		{"a.ts", `function fixedUpdate() {} export { fixedUpdate }`, "fixedUpdate"},
		{"a.ts", `export default function fixedUpdate() {}`, "fixedUpdate"},
		{"a.ts", `export function fixedUpdate() {} export function update() { fixedUpdate() }`, "update"},
		{"a.ts", `function fixedUpdate() {} export { fixedUpdate as fixed_update }`, ""},
		{"a.ts", `export function fixedUpdate() {} export { fixedUpdate as fixed_update }`, ""},
		{"a.ts", `export const __export = 1; export function fixedUpdate() {}`, "fixedUpdate"},
		// What esbuild adds is not the source's.
		{"a.ts", `export default function () {}`, ""},
		{"a.ts", `export default () => {}`, ""},
		{"a.ts", `import b from "./b"; export * from "./c"; export { d } from "./d"; export enum E { A = b } export function f() {}`, "f"},
		{"a.ts", `export async function* f() { for await (const x of await import("./b")) yield* x }`, "f"},
	} {
		program, err := vm.Compile(test.name, []byte(test.src), []string{"update", "fixed_update"})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(program.(script.UnusedFinder).UnusedFunctions(), " "); got != test.want {
			t.Errorf("%s\n gave %q, want %q", test.src, got, test.want)
		}
	}
}
