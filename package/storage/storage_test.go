package storage_test

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

type progress struct {
	BestTime float64
	Levels   []string
}

func using(t testing.TB, b storage.Backend, opts ...jengine.Option) *enginetest.Game {
	return enginetest.Start(t, append(opts, jengine.WithPackages(storage.Use(b)))...)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSavesOutlastTheEngineUnderAnyKey(t *testing.T) {
	t.Parallel()
	parent := t.TempDir()
	keys := []string{"../up", "/root", "100%", "Slot", "a/b", `c:\d`, "con", "slot", strings.Repeat("é", 32)}
	for _, b := range []storage.Backend{storage.Folder(filepath.Join(parent, "saves")), storage.Memory()} {
		first := using(t, b)
		for _, key := range keys {
			must(t, storage.Save(first.Host, key, progress{41.5, []string{key}}))
		}
		second := using(t, b)
		for _, key := range keys {
			var got progress
			if found, err := storage.Load(second.Host, key, &got); !found || got.BestTime != 41.5 || got.Levels[0] != key {
				t.Errorf("%q gave %v, %v", key, got, err)
			}
		}
		store := storage.From(second.Host)
		must(t, store.Delete(keys[0]))
		must(t, store.Delete(keys[0]))
		if got, err := store.Keys(); !slices.Equal(got, keys[1:]) {
			t.Errorf("the keys are %q, %v", got, err)
		}
		kept := 7
		if found, err := storage.Load(second.Host, keys[0], &kept); found || err != nil || kept != 7 {
			t.Errorf("a deleted save gave %v, %v, %v", kept, found, err)
		}
	}
	if entries, _ := os.ReadDir(parent); len(entries) != 1 {
		t.Errorf("a save left its folder: %v", entries)
	}
}

func TestTestsStayOutOfTheUsersFolder(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	must(t, storage.Save(enginetest.Start(t).Host, "best", 1))
	if entries, _ := os.ReadDir(home); len(entries) != 0 {
		t.Errorf("the test wrote %v", entries)
	}
}

func TestScriptsAndGoShareSaves(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithScripts(lua.New(), js.New()), enginetest.Assets(map[string]string{
		"a.lua": `function init()
			Storage.save("p", { best_time = Storage.load("none", 12), levels = { "cave" } })
			print(pcall(Storage.save, "p", { go = function() end }))
		end`,
		"b.js":              `function init() { print(Storage.load("p").levels[0], Storage.exists("p"), Storage.load("none") === null) }`,
		"scenes/main.scene": `{"version": 2, "entities": [{"components": {"script": {"path": "a.lua"}}}, {"components": {"script": {"path": "b.js"}}}]}`,
	}))
	g.Frames(1)
	if out := g.Output.String(); !strings.Contains(out, "go: a function cannot be saved") || !strings.HasSuffix(out, "cave\ttrue\ttrue\n") {
		t.Errorf("the scripts printed %q", out)
	}
	var got progress
	if _, err := storage.Load(g.Host, "p", &got); got.BestTime != 12 {
		t.Errorf("Go read %v, %v", got, err)
	}
}

func TestARefusedSaveLeavesTheOldOne(t *testing.T) {
	t.Parallel()
	h := using(t, storage.Folder(t.TempDir())).Host
	must(t, storage.Save(h, "p", 5))
	enginetest.Contains(t, storage.Save(h, "p", progress{BestTime: math.Inf(1)}), `save "p"`, "best_time", "Inf")
	enginetest.Contains(t, storage.Save(h, "p", "\xff"), "UTF-8")
	enginetest.Contains(t, storage.Save(h, "p", strings.Repeat("x", 16<<20)), "16 MiB")
	enginetest.Contains(t, storage.Save(h, "", 1), "1 to 64 bytes")
	var got int
	if _, err := storage.Load(h, "p", &got); got != 5 {
		t.Errorf("the old save is %v, %v", got, err)
	}
	enginetest.Contains(t, storage.Save(enginetest.Start(t, jengine.WithCore()).Host, "p", 1), storage.Name)
}

func TestDamagedSavesAreNamed(t *testing.T) {
	t.Parallel()
	b := storage.Memory()
	h := using(t, b).Host
	for file, want := range map[string]string{
		``:                               "damaged at byte 0",
		`{"version": 1, "data": {"best_`: "damaged at byte 30",
		`{"version": 3}`:                 "version 3",
		`[1]`:                            "not of the form",
		`{"version": 1, "data": {"best_tim": 1}}`:                                             `"best_time"`,
		`{"version": 1, "data": ` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + `}`: "200 deep",
	} {
		must(t, b.Write("p", []byte(file)))
		_, err := storage.Load(h, "p", &progress{})
		enginetest.Contains(t, err, `save "p"`, want)
	}
}

// The test starts itself as a program that saves without end, and kills that.
func TestACrashLeavesAWholeSave(t *testing.T) {
	const variable, size = "JENGINE_TEST_SAVE_FOREVER", 4 << 20
	if dir := os.Getenv(variable); dir != "" {
		saves := [][]byte{slices.Repeat([]byte("a"), size), slices.Repeat([]byte("b"), size)}
		for i := range 1000 {
			must(t, storage.Folder(dir).Write("p", saves[i%2]))
			fmt.Println("saved")
		}
		return
	}
	t.Parallel()
	dir := t.TempDir()
	for round := range 6 {
		saver := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		saver.Env = append(os.Environ(), variable+"="+dir)
		out, err := saver.StdoutPipe()
		must(t, err)
		must(t, saver.Start())
		bufio.NewScanner(out).Scan()
		time.Sleep(time.Duration(round) * time.Millisecond)
		must(t, saver.Process.Kill())
		_ = saver.Wait()
		data, err := storage.Folder(dir).Read("p")
		if err != nil || len(data) != size || strings.Count(string(data), string(data[:1])) != size {
			t.Fatalf("round %d left %d bytes, %v", round, len(data), err)
		}
	}
	if keys, _ := storage.Folder(dir).Keys(); !slices.Equal(keys, []string{"p"}) {
		t.Errorf("the keys are %q", keys)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add([]byte(`{"version": 1, "data": {"a": [1, "b", null, true]}}`))
	f.Add([]byte(`{"version": 2, "game_version": 1, "go_only": true, "data": [18446744073709551615, 1e18]}`))
	f.Add([]byte("\xff\xfe{\x00"))
	b := storage.Memory()
	h := using(f, b).Host
	f.Fuzz(func(t *testing.T, file []byte) {
		must(t, b.Write("p", file))
		var value any
		if found, _ := storage.Load(h, "p", &value); found {
			must(t, storage.Save(h, "p", value))
		}
	})
}
