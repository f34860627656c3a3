package pool_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/pool"
)

func TestABadConfigIsRefused(t *testing.T) {
	good := pool.Config{Backend: lua.New(), Registry: script.NewRegistry()}
	negative := good
	negative.Size = -1
	_, noBackend := pool.New(t.Context(), pool.Config{}, fstest.MapFS{})
	_, badSize := pool.New(t.Context(), negative, fstest.MapFS{})
	_, noFiles := pool.New(t.Context(), good, nil, "main.lua")
	for want, err := range map[string]error{"Backend": noBackend, "Size of -1": badSize, "files": noFiles} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a word of %s", err, want)
		}
	}
}

func TestAMissingFolderIsToldFromAMissingFile(t *testing.T) {
	config := pool.Config{Backend: lua.New(), Registry: script.NewRegistry()}
	empty := t.TempDir()
	for dir, want := range map[string]string{
		empty:                        "main.lua: file does not exist",
		filepath.Join(empty, "gone"): "the folder that should hold main.lua cannot be opened",
	} {
		_, err := pool.New(t.Context(), config, os.DirFS(dir), "main.lua")
		if !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestASourceOfAnotherLanguageIsSaidToBe(t *testing.T) {
	config := pool.Config{Backend: lua.New(), Registry: script.NewRegistry()}
	const hint = "(the pool's Backend is for .lua files, not .ts)"
	for name, wantHint := range map[string]bool{"main.ts": true, "main.lua": false, "main": false} {
		_, err := pool.New(t.Context(), config, fstest.MapFS{name: {Data: []byte("export function f() {}")}}, name)
		failure, ok := errors.AsType[*script.Error](err)
		if !ok || failure.Line != 1 || strings.HasSuffix(err.Error(), hint) != wantHint {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestANilContextIsRefused(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		var none context.Context
		p := f.open(f.files(1))
		_, err := pool.New(none, f.config, f.files(1), f.main)
		f.wantError(err, script.ErrNilContext)
		f.wantError(p.Swap(none, f.files(2), f.main), script.ErrNilContext)
		f.wantError(pool.Do(none, p, "count"), script.ErrNilContext)
		_, err = f.config.Registry.CallContext(none, "host_hold")
		f.wantError(err, script.ErrNilContext)
		f.wantError(p.Use(f.Context(), func(vm script.VM) error {
			f.wantError(script.DoContext(none, vm.Global("count")), script.ErrNilContext)
			f.wantError(script.LoadContext(none, vm, f.main, []byte("count()")), script.ErrNilContext)
			_, err := script.Evaluate(none, vm, f.main, "count()")
			f.wantError(err, script.ErrNilContext)
			return nil
		}), nil)
		f.want(p, "count", 1)
	})
}

func TestAnErrorWithNoLineNamesItsFunction(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		p := f.open(f.files(1))
		_, unfit := pool.Call[bool](f.Context(), p, "version")
		_, leaving := pool.Call[any](f.Context(), p, "closure")
		for want, err := range map[string]error{
			"version: result: want true or false":    unfit,
			"closure: the result holds a function":   leaving,
			"count: argument 1: a context.Context":   pool.Do(f.Context(), p, "count", f.Context()),
			"absent: " + script.ErrUndefined.Error(): pool.Do(f.Context(), p, "absent"),
			f.main + ":":                             pool.Do(f.Context(), p, "fail"),
		} {
			if err == nil || !strings.HasPrefix(err.Error(), want) {
				f.Errorf("got %v, want it to start with %s", err, want)
			}
		}
	})
}

func TestFilesWithNoneNamedAreRefused(t *testing.T) {
	eachLanguage(t, func(f *fixture) {
		p := f.open(f.files(1))
		_, opened := pool.New(f.Context(), f.config, f.files(1))
		for _, err := range []error{opened, p.Swap(f.Context(), f.files(2))} {
			if err == nil || !strings.Contains(err.Error(), "no file is named") {
				f.Errorf("got %v", err)
			}
		}
		f.want(p, "version", 1)
	})
}

func TestTimersAreRefusedSinceNoneWouldFire(t *testing.T) {
	calls := map[string][]string{
		"main.lua": {"wait(1)", "coroutine.wrap(function() wait() end)()"},
		"main.js":  {"wait(1)", "setTimeout(print, 1)", "setInterval(print, 1)", "setImmediate(print)"},
	}
	eachLanguage(t, func(f *fixture) {
		p := f.open(f.files(1))
		for _, call := range calls[f.main] {
			err := p.Use(f.Context(), func(vm script.VM) error { return script.LoadContext(f.Context(), vm, "late", []byte(call)) })
			if err == nil || !strings.HasPrefix(err.Error(), "late:1: ") || !strings.Contains(err.Error(), "would never end") {
				f.Errorf("%s gave %v", call, err)
			}
		}
		if replaced := p.Stats().Replaced; replaced != 0 {
			f.Errorf("%d VMs were replaced", replaced)
		}
	})
}
