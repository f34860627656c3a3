package released_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/package/storage"
	"golang.org/x/mod/semver"
)

var (
	newVersion = flag.String("record", "", "write a new set of fixtures in testdata/`VERSION`")
	newSources = flag.String("sources", "", "with -record, the `folder` that holds the new set's sources")
)

// seed is not 0, so that a replay that lost its seed would differ.
const seed = 20

// TestRecord makes a new set. The package's doc comment says when and how.
func TestRecord(t *testing.T) {
	if *newVersion == "" {
		t.Skip("this writes a new set of fixtures, and only with -record VERSION -sources FOLDER")
	}
	if !semver.IsValid(*newVersion) {
		t.Fatalf("-record: %q is not a version like v0.2.0", *newVersion)
	}
	if *newSources == "" {
		t.Fatal("-record needs -sources, the folder that holds the new set's sources")
	}
	set := filepath.Join("testdata", *newVersion)
	if err := os.Mkdir(set, 0o777); err != nil {
		t.Fatalf("-record writes only into a new folder: %v", err)
	}
	t.Cleanup(func() {
		if t.Failed() { // leave no half of a set
			must(t, os.RemoveAll(set))
		}
	})

	must(t, os.CopyFS(filepath.Join(set, "sources"), os.DirFS(*newSources)))
	must(t, os.Mkdir(filepath.Join(set, "recordings"), 0o777))
	must(t, os.Mkdir(filepath.Join(set, "whole-saves"), 0o777))
	for name, g := range games {
		recordGame(t, set, name, g)
	}
	recordStreet(t, set)
	recordMatch(t, set)
	writeSaves(t, set)
	writeVersionedSaves(t, set)
	writeWholeSaves(t, set)
	writeRealmSave(t, set)
	writeResolved(t, set)
	fmt.Printf("Add this to pins in pin_test.go:\n\t%q: %q,\n", *newVersion, hashSet(t, set))
}

func recordGame(t *testing.T, set, name string, g game) {
	t.Helper()
	var recording bytes.Buffer
	options := append(g.options(source(set, name)), jengine.WithSeed(seed), jengine.WithPackages(replay.Record(&recording)))
	eng, err := jengine.New(options...)
	must(t, err)
	defer eng.Close()
	h := eng.Host()
	if g.online {
		must(t, storage.Save(h, "server", startChatServer(t)))
	}
	must(t, h.WaitForLoads(t.Context()))

	g.play(h, 0, g.frames)
	g.check(t, h)
	eng.Close() // which ends the recording
	must(t, h.Err())
	must(t, os.WriteFile(filepath.Join(set, "recordings", name+".replay"), recording.Bytes(), 0o666))
}

// writeResolved runs the command line on a copy of each project that lists packages, and keeps the results.
func writeResolved(t *testing.T, set string) {
	t.Helper()
	scratch := t.TempDir()
	must(t, os.CopyFS(scratch, os.DirFS(source(set, "packages"))))
	dice, grove := filepath.Join(scratch, "dice"), filepath.Join(scratch, "grove")
	command(t, "git", "-C", dice, "init")
	command(t, "git", "-C", dice, "add", ".")
	command(t, "git", "-C", dice, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Add dice")
	command(t, "git", "-C", dice, "tag", "v1.0.0")
	command(t, "go", "run", "github.com/jengine-go/jengine/cmd/jengine", "package", "resolve", grove)
	must(t, os.CopyFS(filepath.Join(set, "resolved"), os.DirFS(grove)))

	meadow := filepath.Join(scratch, "meadow")
	command(t, "go", "run", "github.com/jengine-go/jengine/cmd/jengine", "package", "resolve", meadow)
	must(t, os.CopyFS(filepath.Join(set, "resolved-plugins"), os.DirFS(meadow)))
}

func command(t *testing.T, name string, args ...string) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, output)
	}
}
