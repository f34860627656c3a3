package repl

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// fileOf returns an open file that holds a text.
func fileOf(t *testing.T, text string) *os.File {
	t.Helper()
	file, err := os.Open(filepath.Join(folderOf(t, map[string]string{"input": text}), "input"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// wantSession runs some input, and checks all that is printed. The session's own error comes last.
func wantSession(t *testing.T, o Options, input, want string) {
	t.Helper()
	var out strings.Builder
	if err := Run(t.Context(), o, strings.NewReader(input), &out, &out); err != nil {
		out.WriteString(err.Error())
	}
	if out.String() != want {
		t.Errorf("got:\n%s\nwant:\n%s", &out, want)
	}
}

var counterGame = map[string]string{
	"project.jengine":          `{"name": "Counter"}`,
	"assets/scenes/main.scene": `{"entities": [{"name": "Clock", "components": {"script": {"path": "clock.ts"}}}]}`,
	"assets/clock.ts":          `let frames = 0; export function update(e: number) { Entity.set_name(e, "frame " + ++frames) }`,
}

func TestTheBareLanguages(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, map[string]string{"util.lua": "return {answer = 42}"})
	wantSession(t, Options{Dir: dir},
		"local util = require('util')\r\nfor i = 1, 2 do\n\n  print(i)\nend\nutil\n"+
			":ts\nconst n: number = 2\nenum Side { Left, Right }\nwait(0.03).then(() => print(n + Side.Right))\n:step\n'not yet'\n:step\n"+
			":lua\nutil.answer\n:quit\nprint('too late')",
		"1\n2\n{answer = 42}\nPromise {pending}\n\"not yet\"\n3\n42\n")
}

func TestAByteOrderMarkIsNoPartOfTheInput(t *testing.T) {
	t.Parallel()
	for _, input := range []string{"\ufeff1+2\r\n", "\ufeff:js\n1+2", "\xff\xfe1\x00+\x002\x00\r\x00\n\x00", "3"} {
		wantSession(t, Options{Dir: t.TempDir()}, input, "3\n")
	}
}

func TestAMistakeNamesItsLineAndTheSessionGoesOn(t *testing.T) {
	t.Parallel()
	wantSession(t, Options{Dir: t.TempDir(), Language: "js"},
		"1\nif (true) {\nthrow new Error('bad')\n}\n:stpe\n:step 0\n:quit now\n2\nfoo(",
		"1\nline 2: repl.js:2: bad\nline 5: unknown command :stpe; did you mean \"step\"?\n"+
			"line 6: :step takes a number of frames, from 1 up\nline 7: :quit takes no argument\n2\n"+
			"line 9: the input is incomplete\nentries that failed: 5")
}

func TestAGameIsSteppedInItsOwnLanguage(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, counterGame)
	wantSession(t, Options{Dir: dir},
		"const clock: number = Entity.find_by_name('frame 1')\n:step 9\nEntity.name(clock)\n"+
			":lua\nlocal _ = Timer.after(0, function() print('later') end)\n'first'\n:step\nGame.quit()\n'too late'",
		"\"frame 10\"\n\"first\"\nlater\n")
	wantSession(t, Options{Dir: dir, Bare: true}, "Game", "nil\n")
}

func TestLibrariesDoNotChooseTheLanguage(t *testing.T) {
	t.Parallel()
	for _, folder := range []string{"assets/node_modules", "assets/bundled_modules"} {
		files := map[string]string{folder + "/dice/a.js": "", folder + "/dice/b.js": ""}
		maps.Copy(files, counterGame)
		wantSession(t, Options{Dir: folderOf(t, files)}, "2 as number", "2\n")
	}
}

func TestAnErrorInAFrameFailsTheSession(t *testing.T) {
	t.Parallel()
	wantSession(t, Options{Dir: folderOf(t, counterGame), Language: "lua"},
		"local _ = Timer.after(0, function() error('late') end)\n:step",
		"level=ERROR msg=\"repl.lua:1: late\"\nerrors were logged")
}

// interrupter sends this process an interrupt whenever a script prints "now".
type interrupter struct{ strings.Builder }

func (i *interrupter) Write(text []byte) (int, error) {
	if string(text) != "now\n" {
		return i.Builder.Write(text)
	}
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		return 0, err
	}
	return len(text), self.Signal(os.Interrupt)
}

// It is not parallel, since the interrupt would reach the other tests' sessions.
func TestAnInterruptStopsOnlyTheRunningLine(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot send itself an interrupt")
	}
	const input = "local kept = 1\nprint('now') while true do end\n" +
		"coroutine.wrap(function() wait() print('now') while true do end end)()\n:step 2\nkept\n" +
		":js\nprint('now'); while (true) {}\n2"
	var out interrupter
	var errOut strings.Builder
	err := Run(t.Context(), Options{Dir: t.TempDir()}, strings.NewReader(input), &out, &errOut)
	if err == nil || out.String() != "1\n2\n" || strings.Count(errOut.String(), "the script was stopped") != 3 {
		t.Errorf("got %v, and:\n%s\n%s", err, &out, &errOut)
	}
}

func TestEditingAndHistory(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	const up, left = "\x1b[A", "\x1b[D"
	typeIn := func(keys string) (lines []string) {
		in := newTerminal(fileOf(t, keys), io.Discard, loadHistory())
		for {
			line, err := in.edit("> ")
			switch {
			case errors.Is(err, errDiscarded):
				line = "(discarded)"
			case err != nil:
				return lines
			}
			lines = append(lines, line)
		}
	}
	got := typeIn("é3" + left + "2\r" + "\r" + "half" + left + "\x03" + up + "4\r" + "\x04" + "too late\r")
	if want := []string{"é23", "", "(discarded)", "é234"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := typeIn(up + up + "\r"); !slices.Equal(got, []string{"é23"}) {
		t.Errorf("the next session got %q", got)
	}
}
