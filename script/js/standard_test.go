package js_test

import (
	"os"
	"testing"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

func TestStandardGlobals(t *testing.T) {
	t.Parallel()
	checks, err := os.ReadFile("testdata/standard.js")
	must(t, err)
	if failures := run(t, string(checks)); failures != "" {
		t.Error(failures)
	}
}

func TestConsoleAndOwnNames(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`console.log("%s has %d hp, %i%% of %f", "Bob", "3", 7.9, "1.5m", [1])`:             "Bob has 3 hp, 7% of 1.5 [1]\n",
		`console.log("%c%o %j %x %s", "color: red", {a: NaN}, {a: NaN})`:                    "{\"a\":NaN} {\"a\":null} %x %s\n",
		`console.log("100%% %s"); print("%s", 1); console.log("%s", "%d", 1)`:               "100%% %s\n%s\t1\n%d 1\n",
		`console.group("g"); console.log("a\nb"); console.groupEnd(); console.dir(1, {})`:   "g\n  a\n  b\n1\n",
		`console.count(); console.count(); console.countReset(); console.count()`:           "default: 1\ndefault: 2\ndefault: 1\n",
		`console.table([{a: 1}, {b: "x\ty"}, 5])`:                                           "(index)  a  b     Values\n0        1\n1           x\\ty\n2                 5\n",
		`console.table({r: {a: 1, b: 2}}, ["b"])`:                                           "(index)  b\nr        2\n",
		`console.table([new Error("x")])`:                                                   "(index)  Values\n0        Error: x\n",
		`const a = []; a.push(a); console.log("%j", a)`:                                     "[...]\n",
		`try { structuredClone(new URL("a:b")) } catch (e) { print(e.name) }`:               "DataCloneError\n",
		`let d = []; for (let i = 0; i < 5e3; i++) d = [d]; print(structuredClone(d) != d)`: "true\n",
		`var URL; const setTimeout = 1; class TextEncoder {}; print(URL, setTimeout)`:       "undefined\t1\n",
	} {
		if got := run(t, src); got != want {
			t.Errorf("%s\nprinted %q, want %q", src, got, want)
		}
	}
}

func TestAURLsLengthIsLimitedBeforeItsQuery(t *testing.T) {
	t.Parallel()
	const refused = "a URL has at most 8192 characters before its query\n"
	for src, want := range map[string]string{
		`new URL("http://" + long + "h")`:                                     refused,
		`new URL("a", "http://" + long + "h")`:                                refused,
		`new URL("http://h/" + "é".repeat(2000))`:                             refused,
		`url.pathname = "?" + long`:                                           refused,
		`url.username = "é".repeat(2000)`:                                     refused,
		`print(URL.canParse("http://" + long + "h"))`:                         "false\n",
		`url.search = long; url.hash = long; print(new URL(url).href.length)`: "200011\n",
	} {
		got := run(t, `const long = "@".repeat(1e5), url = new URL("http://h/"); try { `+src+` } catch (e) { print(e.message) }`)
		if got != want {
			t.Errorf("%s printed %.100q, want %q", src, got, want)
		}
	}
}

func TestStopwatchesReadTheScriptsClock(t *testing.T) {
	t.Parallel()
	now := time.Unix(100, 0)
	vm, out := project{}.open(t, js.New(), script.WithClock(func() time.Time { return now }))
	must(t, vm.Load("t.js", []byte(`console.time("t")`)))
	now = now.Add(1500 * time.Microsecond)
	must(t, vm.Load("t.js", []byte(`console.timeEnd("t"); print(performance.timeOrigin, performance.now())`)))
	if want := "t: 1.500ms\n100000\t1.5\n"; out.String() != want {
		t.Errorf("it printed %q, want %q", out, want)
	}
}

func TestRegistryKeepsAStandardName(t *testing.T) {
	t.Parallel()
	reg := script.NewRegistry()
	script.Query1(reg.Package("host"), "atob(text)", "", func(string) (string, error) { return "the host's", nil })
	vm, err := js.New().Open(reg)
	must(t, err)
	defer vm.Close()
	must(t, vm.Load("t.js", []byte(`if (atob("aGk=") !== "the host's") throw new Error("the standard one was called")`)))
}

func BenchmarkOpenVM(b *testing.B) {
	reg := script.NewRegistry()
	b.ReportAllocs()
	for b.Loop() {
		vm, err := js.New().Open(reg)
		if err != nil {
			b.Fatal(err)
		}
		vm.Close()
	}
}
