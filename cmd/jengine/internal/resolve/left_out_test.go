package resolve

import "testing"

func TestAFileThatIsNamedAndNotCopiedIsNoted(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("lib/package.toml", head+scripts+"plugins = ['main.lua']\n[assets]\nfiles = ['prefabs/bee.prefab']")
	y.write("lib/main.lua", `require("./scripts/a"); k.load("./data/hives.json", f); k.path('./prefabs/wasp'); k.path("./prefabs/wasp.prefab")`)
	y.write("lib/scripts/a.lua", `require("../util"); Audio.play("packages/lib/hum.wav"); Audio.play("packages/other/buzz.wav")`)
	y.write("lib/prefabs/bee.prefab", `{"components": {"sprite": {"image": "./bee.png"}}}`)
	for _, leftOut := range []string{"scripts/a.js", "data/hives.json", "prefabs/wasp.prefab", "util.lua", "hum.wav", "buzz.wav", "bee.png"} {
		y.write("lib/"+leftOut, "")
	}
	y.must(y.resolve(fromPath))

	const advice = ", which is not copied: add it to the files in package.toml\n"
	want := "lib: 1.0.0, 5 files in assets/packages/lib\n" +
		"  note: main.lua names data/hives.json" + advice +
		"  note: main.lua names prefabs/wasp.prefab" + advice +
		"  note: prefabs/bee.prefab names bee.png" + advice +
		"  note: scripts/a.lua names util.lua" + advice +
		"  note: scripts/a.lua names hum.wav" + advice
	if got := y.log.String(); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}
