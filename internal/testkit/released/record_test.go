package released_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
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
	for name, g := range games {
		recordGame(t, set, name, g)
	}
	writeSaves(t, set)
	writeRealmSave(t, set)
	writeResolved(t, set)
	fmt.Printf("Add this to pins in pin_test.go:\n\t%q: %q,\n", *newVersion, hashSet(t, set))
}

func recordGame(t *testing.T, set, name string, g game) {
	t.Helper()
	var recording bytes.Buffer
	options := append(project(source(set, name)), jengine.WithSeed(seed), jengine.WithPackages(replay.Record(&recording)))
	eng, err := jengine.New(options...)
	must(t, err)
	defer eng.Close()
	h := eng.Host()
	if g.online {
		must(t, storage.Save(h, "server", startChatServer(t)))
	}
	must(t, h.WaitForLoads(t.Context()))

	jitter := rand.New(rand.NewPCG(seed, 0))
	for frame := range g.frames {
		input.From(h).Inject(g.input[frame]...)
		seconds := frameTime(frame, jitter)
		eng.Step(seconds)
		if g.online { // the server answers in real time
			time.Sleep(time.Duration(seconds * float64(time.Second)))
		}
	}
	g.check(t, h)
	eng.Close() // which ends the recording
	must(t, h.Err())
	must(t, os.WriteFile(filepath.Join(set, "recordings", name+".replay"), recording.Bytes(), 0o666))
}

// frameTime returns a frame's seconds on an unsteady machine, so that frames hold from zero to five fixed steps.
func frameTime(frame int, jitter *rand.Rand) float64 {
	switch {
	case frame == 87:
		return 0.4 // more than a frame may count for
	case frame%37 == 36:
		return 0.045
	case frame%10 == 9:
		return 1.0 / 144
	case frame%2 == 0:
		return pack.FixedStep
	default:
		return pack.FixedStep * (0.8 + 0.4*jitter.Float64())
	}
}

// writeResolved runs the command line on a copy of the project that lists packages, and keeps the result.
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
}

func command(t *testing.T, name string, args ...string) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, output)
	}
}
