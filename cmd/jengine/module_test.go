//go:build e2e

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const modulePath = "github.com/jengine-go/jengine"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// execute runs a program in a folder, and returns what it prints.
func execute(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	var complaints bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", name, args, err, out, &complaints)
	}
	return strings.TrimSpace(string(out))
}

// checkout returns the module's files as they are now, committed or not.
func checkout(t *testing.T) map[string][]byte {
	files := map[string][]byte{}
	for name := range strings.SplitSeq(execute(t, "../..", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		if data, err := os.ReadFile(filepath.Join("../..", name)); err == nil {
			files[name] = data
		}
	}
	return files
}

func fileURL(path string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/") }

// proxies is where other modules come from: what is downloaded already, and then wherever the user says.
func proxies(t *testing.T) string {
	return fileURL(filepath.Join(execute(t, ".", "go", "env", "GOMODCACHE"), "cache", "download")) + "," + execute(t, ".", "go", "env", "GOPROXY")
}

// publishToGit makes the go command fetch jengine from a new local repository. It uses a module cache of
// its own, since go would otherwise keep this history as the real repository's.
func publishToGit(t *testing.T) {
	repo := t.TempDir()
	for name, data := range checkout(t) {
		writeText(t, filepath.Join(repo, name), string(data))
	}
	t.Setenv("GOPROXY", proxies(t))
	for name, value := range map[string]string{
		"GOMODCACHE": t.TempDir(), "GOFLAGS": "-modcacherw", "GOPRIVATE": "github.com/jengine-go", "GOSUMDB": "off", "GOWORK": "off",
		"GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_COUNT": "1",
		"GIT_CONFIG_KEY_0": "url." + fileURL(repo) + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + modulePath,
	} {
		t.Setenv(name, value)
	}
	execute(t, repo, "git", "init", "-q", "-b", "main")
	execute(t, repo, "git", "add", "-A")
	execute(t, repo, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Publish")
}

// publishAsZip makes the go command fetch jengine as a module zip, under a version that is used only once.
// It shares the user's module cache, so that no dependency is compiled again, and takes that version out afterwards.
func publishAsZip(t *testing.T) (version string) {
	version = fmt.Sprintf("v0.0.0-e2e.%d", time.Now().UnixNano())
	files, proxy, cache := checkout(t), t.TempDir(), execute(t, ".", "go", "env", "GOMODCACHE")
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, data := range files {
		if strings.HasPrefix(name, "internal/testkit/peers/") { // a module of its own, which Go leaves out of a zip
			continue
		}
		entry, err := w.CreateHeader(&zip.FileHeader{Name: modulePath + "@" + version + "/" + name})
		must(t, err)
		_, err = entry.Write(data)
		must(t, err)
	}
	must(t, w.Close())
	for name, text := range map[string]string{
		"list": version + "\n", version + ".info": `{"Version": "` + version + `"}`, version + ".mod": string(files["go.mod"]), version + ".zip": archive.String(),
	} {
		writeText(t, filepath.Join(proxy, modulePath, "@v", name), text)
	}
	t.Setenv("GOPROXY", fileURL(proxy)+","+proxies(t))
	for name, value := range map[string]string{"GOSUMDB": "off", "GOPRIVATE": "", "GONOPROXY": "none", "GOWORK": "off"} {
		t.Setenv(name, value)
	}
	t.Cleanup(func() { forget(t, cache, version) })
	return version
}

func forget(t *testing.T, cache, version string) {
	unpacked, downloads := filepath.Join(cache, modulePath+"@"+version), filepath.Join(cache, "cache", "download", modulePath, "@v")
	_ = filepath.WalkDir(unpacked, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, 0o700) })
	ours, _ := filepath.Glob(filepath.Join(downloads, version+".*"))
	for _, path := range append(ours, unpacked) {
		must(t, os.RemoveAll(path))
	}
	if list, err := os.ReadFile(filepath.Join(downloads, "list")); err == nil {
		writeText(t, filepath.Join(downloads, "list"), strings.ReplaceAll(string(list), version+"\n", ""))
	}
}
