package jengine_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	pprof "github.com/google/pprof/profile"
	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/lua"
)

func TestTheScriptProfileFlagWritesAProfile(t *testing.T) {
	t.Parallel()
	game := []jengine.Option{
		jengine.WithScripts(lua.New()),
		jengine.WithAssets(fstest.MapFS{"busy.lua": {Data: []byte(`function update() for i = 1, 1e5 do end end`)}}),
		jengine.WithScene("main", func(h *pack.Host) error {
			h.Spawn(pack.Script{Path: "busy.lua"})
			return nil
		}),
	}
	flags := jengine.Flags{Headless: true, Frames: 60, ScriptProfile: filepath.Join(t.TempDir(), "scripts.pprof")}
	if err := flags.Run(t.Context(), game...); err != nil {
		t.Fatal(err)
	}
	written, err := os.ReadFile(flags.ScriptProfile)
	if err != nil {
		t.Fatal(err)
	}
	profile, err := pprof.ParseData(written)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(profile.Function, func(f *pprof.Function) bool { return f.Name == "update" && f.Filename == "busy.lua" }) {
		t.Errorf("update is not in the profile:\n%s", profile)
	}

	flags.ScriptProfile = filepath.Join(flags.ScriptProfile, "inside a file")
	if err := flags.Run(t.Context(), game...); err == nil || !strings.HasPrefix(err.Error(), "-scriptprofile: ") {
		t.Errorf("got %v for a file that cannot be made", err)
	}
}

func TestTheScriptProfileFlagNeedsAScriptLanguage(t *testing.T) {
	t.Parallel()
	flags := jengine.Flags{Headless: true, Frames: 1, ScriptProfile: filepath.Join(t.TempDir(), "scripts.pprof")}
	if err := flags.Run(t.Context()); err == nil || err.Error() != "-scriptprofile: the game has no script language" {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(flags.ScriptProfile); err == nil {
		t.Error("an empty profile was written")
	}
}
