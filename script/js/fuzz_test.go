package js_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

// Each of these options has the backend rewrite a source's syntax tree. Any source must then compile, or be refused by name.
func FuzzCompile(f *testing.F) {
	f.Add("let a = 2 ** 3, [b, {c = a}] = [1, {}]; a **= b; for (const k in {a}) with ({}) x += `${k}` + 1; state.n = () => a")
	f.Add("class A extends B { #p = 1; static s; get g() { return this.#p } async *m(...r) { do await r; while (yield* r) } } l: try { break l } finally {}")
	vm, err := js.New().Open(script.NewRegistry(), script.WithBudget(1000), script.WithMaxMemory(1<<30), script.WithFrozenLibraries())
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(vm.Close)
	f.Fuzz(func(t *testing.T, src string) {
		_, err := vm.Compile("t.js", []byte(src), []string{"update"})
		if failure, ok := errors.AsType[*script.Error](err); err != nil && (!ok || failure.File != "t.js" || isFromAPanic(failure)) {
			t.Error(err)
		}
	})
}

func isFromAPanic(failure *script.Error) bool {
	return strings.HasPrefix(failure.Message, "panic") || strings.Contains(failure.Message, "runtime error")
}

// Whatever a package.json says, a name leads to a file that is there, or to an error.
func FuzzPackageManifest(f *testing.F) {
	f.Add([]byte(`{"exports": {".": {"import": "./a.js", "default": ["./b.js"]}, "./lib/*": "./lib/*.js"}}`), "toy/lib/c")
	f.Add([]byte(`{"main": "lib", "module": "a.js", "imports": {"#x/*": "./*.js"}}`), "#x/b")
	f.Fuzz(func(t *testing.T, manifest []byte, name string) {
		files := fstest.MapFS{"node_modules/toy/package.json": {Data: manifest}, "main.js": {}}
		for _, file := range []string{"a.js", "b.js", "lib/index.js", "lib/c.js"} {
			files["node_modules/toy/"+file] = &fstest.MapFile{}
		}
		for _, from := range []string{"main.js", "node_modules/toy/a.js"} {
			found, err := js.Resolve(files, []string{".js"}, from, name)
			if err == nil && (!fs.ValidPath(found) || files[found] == nil) {
				t.Errorf("from %s, %q leads to %q, which is no file", from, name, found)
			}
		}
	})
}

// A URL is refused with a TypeError, or else its text reads back as the same URL.
func FuzzURL(f *testing.F) {
	f.Add("https://me:pw@Exämple.com:443/a/../b c?q=1&r=%zz#top", "")
	f.Add("../x/./y?z", "http://[::1]:80/a/b/")
	f.Add("//0x7f.1/", "file:///C|/a")
	f.Add(strings.Repeat("long/", 2000), "file:///") // past the limit
	vm, err := js.New().Open(script.NewRegistry(), script.WithTimeout(0))
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(vm.Close)
	err = vm.Load("t.js", []byte(`
		function twice(text, base) {
			let url
			try { url = new URL(text, base || undefined) } catch (e) {
				if (e instanceof TypeError || e instanceof RangeError && e.message.includes("at most")) return ["", ""]
				throw e
			}
			return [url.href, url.href.length > 8000 ? url.href : new URL(url.href).href]
		}`))
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text, base string) {
		if hrefs, err := script.Call[[2]string](vm.Global("twice"), text, base); err != nil || hrefs[0] != hrefs[1] {
			t.Errorf("got %q, %v", hrefs, err)
		}
	})
}
