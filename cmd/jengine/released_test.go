package main

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/mod/semver"
)

// releasedSets matches the folders of fixtures that releases made. Their package's doc comment describes them.
const releasedSets = "../../internal/testkit/released/testdata/v*"

func TestReleasedPackagesResolve(t *testing.T) {
	t.Parallel()
	sets, err := filepath.Glob(releasedSets)
	if err != nil || len(sets) == 0 {
		t.Fatalf("no folder matches %s: %v", releasedSets, err)
	}
	for _, set := range sets {
		t.Run(filepath.Base(set), func(t *testing.T) {
			t.Run("manifests pick the same files", func(t *testing.T) { checkReleasedManifests(t, set) })
			t.Run("records tell an edit from an update", func(t *testing.T) { checkReleasedRecords(t, set) })
			if semver.Compare(filepath.Base(set), "v0.2.0") >= 0 {
				t.Run("plugins are copied", func(t *testing.T) { checkReleasedPlugins(t, set) })
			}
		})
	}
}

func checkReleasedManifests(t *testing.T, set string) {
	dir := copyReleasedPackages(t, set)
	grove := filepath.Join(dir, "grove")
	tagReleasedDice(t, dir)
	wantRun(t, 0, "forest: 0.2.0, 5 files in assets/packages/forest\ndice: 1.0.0, 2 files in assets/packages/dice\n", "package", "resolve", grove)
	got, want := resolvedFiles(t, grove), resolvedFiles(t, filepath.Join(set, "resolved"))
	if !maps.Equal(got, want) {
		t.Errorf("the project holds %q, and the release made %q", got, want)
	}
}

func checkReleasedPlugins(t *testing.T, set string) {
	meadow := filepath.Join(copyReleasedPackages(t, set), "meadow")
	wantRun(t, 0, "wind: 0.3.0, 3 files in assets/packages/wind\n", "package", "resolve", meadow)
	got, want := resolvedFiles(t, meadow), resolvedFiles(t, filepath.Join(set, "resolved-plugins"))
	if !maps.Equal(got, want) {
		t.Errorf("the project holds %q, and the release made %q", got, want)
	}
}

// A copy that differs from its source may be replaced only if its record accounts for every file in it.
func checkReleasedRecords(t *testing.T, set string) {
	dir := copyReleasedPackages(t, set)
	project := filepath.Join(dir, "resolved")
	if err := os.CopyFS(project, os.DirFS(filepath.Join(set, "resolved"))); err != nil {
		t.Fatal(err)
	}
	writeText(t, filepath.Join(dir, "dice/sides.lua"), "return { sides = 20 }")
	tagReleasedDice(t, dir)
	wantRun(t, 0, "forest: 0.2.0 is up to date\ndice: 1.0.0, 2 files", "package", "resolve", project)
	wantText(t, filepath.Join(project, "assets/packages/dice/sides.lua"), "sides = 20")

	const table, script = "forest/data/kinds.json", "forest/scripts/trees/grow.lua"
	writeText(t, filepath.Join(dir, table), `{ "oak": { "growth": 8 } }`)
	writeText(t, filepath.Join(project, "assets/packages", script), "-- the user's own")
	wantRun(t, 1, "scripts/trees/grow.lua", "package", "resolve", project)

	writeText(t, filepath.Join(project, "assets/packages", script), resolvedFiles(t, filepath.Join(set, "resolved"))[script])
	wantRun(t, 0, "forest: 0.2.0, 5 files", "package", "resolve", project)
	wantText(t, filepath.Join(project, "assets/packages", table), `"growth": 8`)
}

// copyReleasedPackages returns a scratch folder with the packages, and the projects that list them.
func copyReleasedPackages(t *testing.T, set string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(set, "sources/packages"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// tagReleasedDice makes the git repository that the project takes dice from.
func tagReleasedDice(t *testing.T, dir string) {
	t.Helper()
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", "Add dice"}, {"tag", "v1.0.0"}} {
		git := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
		git.Dir = filepath.Join(dir, "dice")
		git.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		output, err := git.CombinedOutput()
		if err != nil {
			t.Fatalf("git %q: %v\n%s", args, err, output)
		}
	}
}

// resolvedFiles returns the text of each file in a project's packages, but for the records, whose format may move on.
func resolvedFiles(t *testing.T, project string) map[string]string {
	t.Helper()
	folder, files := os.DirFS(filepath.Join(project, "assets/packages")), map[string]string{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == ".resolved.json" {
			return err
		}
		text, err := fs.ReadFile(folder, name)
		files[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
