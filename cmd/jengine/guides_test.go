package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// quotes returns a guide's code blocks in one language.
func quotes(t *testing.T, guide, language string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../../docs", guide))
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile("(?s)```"+language+"\r?\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s", guide, language)
	}
	return blocks
}

func TestGuideManifestResolves(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeText(t, filepath.Join(dir, "forest/package.toml"), quotes(t, "writing-packages.md", "toml")[0])
	for _, name := range []string{"wind.lua", "scripts/wind.js", "sprites/trees/oak.png", "sounds/owl.ogg", "prefabs/oak.prefab", "sprites/oak.psd"} {
		writeText(t, filepath.Join(dir, "forest", name), "")
	}
	writeText(t, filepath.Join(dir, "project.jengine"), `{"packages": [{"name": "forest", "source": {"type": "path", "path": "forest"}}]}`)
	wantRun(t, 0, "forest: 0.2.0, 6 files", "package", "resolve", dir)
}
