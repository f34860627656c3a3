//go:build e2e

package typings_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/reference"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/typings"
)

const tsconfig = `{"compilerOptions": {"strict": true, "lib": ["es2022"], "types": [], "moduleDetection": "force"}}`

// check runs tsc over a source and a registry's declarations, and returns its complaints.
func check(t *testing.T, reg *script.Registry, source string) string {
	t.Helper()
	return runTsc(t, typings.TypeScriptWith(reg, tenant), source)
}

func runTsc(t *testing.T, declarations []byte, source string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range map[string]string{"tsconfig.json": tsconfig, "jengine.d.ts": string(declarations), "game.ts": source} {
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
				clearTimeout(setTimeout((n: number) => console.table([n, performance.now()]), 10, 1))
				await new Promise<void>((resolve) => setTimeout(resolve, 10))
				await new Promise((resolve) => setTimeout(resolve, 10))
				const url: URL = new URL(new TextDecoder().decode(new TextEncoder().encode(atob("YTpi"))))
				using held = { [Symbol.dispose]() { print(structuredClone([...url.searchParams])[0][1].length) } }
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

// A line that starts with "wrong:" must get a complaint, and no other may.
func TestTscChecksAService(t *testing.T) {
	const source = `export async function handle() {
		const tx = Db.begin()!
		const row = await Db.lookup(2n ** 60n)
		await Promise.all([Db.put(row), tx.flush(), Db.put({ made: "2020-01-01T00:00:00Z", timeout: "1m", blob: "text", in: tx })])
		tx.label = tx.get(tenant) + row.made.getTime() + row.blob.byteLength + (tx.id + Db.MAX_ROWS + tx.paging.max)
		tx.paging = {}
		Db.commit(tx)
		Db.log("a"); Db.log("a", Db.Level.HIGH, 1, 2); Db.log("a", null, ...[1, 2])
		Db.drop(Db.names()); Db.drop(Db.TABLES.shop); Db.drop(["a"])
		Db.explain(Db.explain({ from: "orders", max: Db.counts()[1], other: "key" }))
		Db.login("ann", "10", "^a")
		const status: jengine.Status = row.status === Db.Status.PAID ? "open" : Db.Status.PAID
		try { Db.echo(status) } catch (e) { print((e as jengine.error).code === "not_found") }
		wrong: Db.commit(Db.cursor()!)
		wrong: Db.close({})
		wrong: Db.close(tx)
		wrong: Db.commit(null)
		wrong: tx.id = 2
		wrong: Db.lookup(1).id
		wrong: row.id + 1
		wrong: Db.log("a", 3)
		wrong: Db.log("a", null, "b")
		wrong: Db.names().push("a")
		wrong: Db.counts()[1] = 2
		wrong: Db.TABLES.shop.push("a")
		wrong: Db.MAX_ROWS = 1
		wrong: Db.put({ status: "lost" })
		wrong: Db.login({}, {}, null)
		wrong: tenant = "other"
	}`
	wantComplaintsAtWrongLines(t, source, check(t, richDatabase(), strings.ReplaceAll(source, "wrong:", ";")))
}

func wantComplaintsAtWrongLines(t *testing.T, source, complaints string) {
	t.Helper()
	for i, line := range strings.Split(source, "\n") {
		if strings.Contains(complaints, fmt.Sprintf("game.ts(%d,", i+1)) != strings.Contains(line, "wrong:") {
			t.Errorf("tsc judges this line otherwise: %s", line)
		}
	}
	if t.Failed() || strings.Contains(complaints, "jengine.d.ts(") {
		t.Error(complaints)
	}
}

// A line that starts with "wrong:" must get a complaint, and no other may.
func TestTscChecksAPackageInAScript(t *testing.T) {
	const source = `declare global { namespace jengine { interface hooks { gust: [force: number] } } }
	export default { name: "wind", dependencies: ["jengine-transform"], install(k) {
		k.component("sail", { defaults: { area: 1 }, update(e, sail, dt) { Transform.move(e, sail.area * dt, args.lift) } })
		k.component("flag", { add(e, flag) { flag.anything = k.entities("sail").length } })
		k.hook("sceneEnter", (name, given) => print(name.length, given.level))()
		k.hook("gust", force => k.emit("other", force.toFixed()))
		k.hook("other", data => k.emit("gust", k.opts?.most))
		k.system("blow", "PreUpdate", 0, dt => k.load(k.path("./a.json"), print))
		const kite: jengine.components["kite"] = Entity.get(1, "kite")
		print(kite.tail.x + kite.tint.length)
		wrong: kite.tale
		wrong: k.opts?.least
		wrong: k.component("a", { defaults: { area: 1 }, add(e, a) { a.aera = 2 } })
		wrong: k.component("b", { updat() {} })
		wrong: k.hook("afterUpdate", (dt: string) => {})
		wrong: k.emit("gust", "strong")
		wrong: k.system("s", "PreUpdat", 0, print)
		wrong: k.onQuit(print)
		return { calm: () => Kites.count() }
	} } satisfies jengine.definition<{ most: number }>`
	typeScript, _ := reference.Typings(kites(t).Host)
	wantComplaintsAtWrongLines(t, source, runTsc(t, typeScript, strings.ReplaceAll(source, "wrong:", ";")))
}
