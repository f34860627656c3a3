package surface_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
)

var settingCall = regexp.MustCompile(`\bSetting\([^,]+, "(\w+)"`)

// otherSettings has a value for each setting that settingCall does not find.
var otherSettings = map[string]string{"game_version": `"1.2"`, "plugins": `[]`, "rooms": `{"duel":{"scene":"duel","seats":2}}`}

// settingKeys lists the engine's own settings, and those that the code under package/ asks for.
func settingKeys(t *testing.T) []string {
	t.Helper()
	keys := slices.AppendSeq(projectfile.SettingNames(), maps.Keys(otherSettings))
	source := os.DirFS(moduleRoot)
	err := fs.WalkDir(source, "package", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		code, err := fs.ReadFile(source, path)
		for _, call := range settingCall.FindAllSubmatch(code, -1) {
			keys = append(keys, string(call[1]))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return keys
}

// startWithSetting starts and closes a project that has one setting, and returns what that logged.
func startWithSetting(packages jengine.Option, key, value string) (logged string, err error) {
	var log bytes.Buffer
	project := fstest.MapFS{"project.jengine": {Data: fmt.Appendf(nil, `{"settings": {%q: %s}}`, key, value)}}
	eng, err := jengine.New(jengine.WithProject(project), packages, jengine.WithLogger(slog.New(slog.NewTextHandler(&log, nil))),
		jengine.WithScene("#102030", func(*pack.Host) error { return nil })) // so that start_scene takes the sample string
	if err != nil {
		return "", err
	}
	eng.Close()
	return log.String(), nil
}

func (f facts) addSettings(t *testing.T, packages jengine.Option) {
	t.Helper()
	for _, key := range settingKeys(t) {
		f.add("setting %s exists", key)
		values := samples
		if value, isOther := otherSettings[key]; isOther {
			values = []string{value}
		}
		for _, sample := range values {
			// One that nobody reads is warned of.
			if logged, err := startWithSetting(packages, key, sample); err == nil && logged == "" {
				f.add("setting %s takes %s", key, sample)
			}
		}
	}
}
