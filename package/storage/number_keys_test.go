package storage_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script/lua"
)

func TestNumberKeysAreSaved(t *testing.T) {
	t.Parallel()
	const saved = `{"version":1,"data":{"101":"a","7":"b"},"number_keys":{"own":["101"]}}`
	for name, c := range map[string]struct{ stored, source, want string }{
		"as they went in": {saved, `
			Storage.save("p", {[101] = "a", ["7"] = "b"})
			local p = Storage.load("p")
			print(p[101], p["101"], p["7"], p[7])`, "a\tnil\tb\tnil\n"},
		"a list with a hole": {saved, `
			Storage.save("q", {slots = {"a", nil, "c"}})
			print(Storage.load("q").slots[3])`, "c\n"},
		"an older save has text": {`{"version":1,"data":{"101":"a"}}`, `print(Storage.load("p", {[101] = "z"})["101"])`, "a\n"},
		"the default":            {saved, `print(Storage.load("none", {[5] = "z"})[5])`, "z\n"},
		"merged with the default": {saved, `
			local p = Storage.load("p", {[5] = "z"}, {merge_maps = true})
			print(p[5], p[101])`, "z\ta\n"},
		"through migrations": {saved, `
			Storage.set_version(3)
			Storage.set_migration(1, function(_, p) return {[202] = p[101]} end)
			Storage.set_migration(2)
			Storage.save("q", Storage.load("p"))
			print(Storage.load("q")[202])`, "a\n"},
		"keys that no number has": {`{"version":1,"data":{"NaN":1,"x":2},"number_keys":{"own":["NaN","gone","x"],"inside":{"x":null}}}`,
			`local p = Storage.load("p") print(p.NaN, p.x)`, "1\t2\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			backend := holding(t, c.stored)
			g := enginetest.Start(t, enginetest.Assets(map[string]string{"main.lua": c.source}),
				jengine.WithScripts(lua.New()), jengine.WithPackages(storage.Use(backend)))
			g.Spawn(pack.Script{Path: "main.lua"})
			if got := g.Output.String(); got != c.want {
				t.Errorf("printed %q, want %q", got, c.want)
			}
			wantStored(t, backend, c.stored)
		})
	}
}

// A script reads a save's list of number keys too, and migrates it, which Go's load does not.
func FuzzLoadInLua(f *testing.F) {
	f.Add(`{"version":1,"data":{"101":"a","x":{"1.5":[2]}},"number_keys":{"own":["101","NaN"],"inside":{"x":{"own":["1.5"]}}}}`)
	f.Add(`{"version":2,"game_version":2,"go_only":true,"data":[{"[1]":9007199254740993}],"number_keys":{"inside":{"0":null}}}`)
	const source = `
		Storage.set_version(2)
		Storage.set_migration(1, function(_, data) return data end)
		local loaded, data = pcall(Storage.load, "p", {[5] = "z"}, {merge_maps = true})
		if loaded then Storage.save("q", data) elseif not tostring(data):find('save "p"', 1, true) then error(data) end`
	f.Fuzz(func(t *testing.T, file string) {
		backend := holding(t, file)
		g := using(t, backend, enginetest.Assets(map[string]string{"main.lua": source}), jengine.WithScripts(lua.New()))
		g.Spawn(pack.Script{Path: "main.lua"})
		wantStored(t, backend, file)
	})
}
