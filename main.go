package jengine

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/replay"
)

// Main is a whole main function: it parses the command line (see [Flags]), runs the game and exits.
func Main(opts ...Option) { ParseFlags().Main(opts...) }

// Flags is a game's command line.
type Flags struct {
	// Headless (-headless) runs with no window.
	Headless bool
	// Frames (-frames) runs that many frames of exactly 1/60 s and stops. Headless, they are not throttled.
	Frames int
	// Screenshot (-screenshot) names a PNG file for the last frame.
	Screenshot string
	// Seed (-seed) overrides the game's. Left out, it is 0 with -headless or -frames, and otherwise random.
	Seed *uint64
	// Record (-record) names a file to record the run in.
	Record string
	// Replay (-replay) names a recording to play, with its own seed and frame times, to its end or for Frames. The run
	// fails at the first frame that differs. With Record too, nothing is compared and the new run is recorded.
	Replay string
	// Saves (-saves) names a folder for saves in place of the user's, or is "memory" to keep none.
	Saves string
	// SyncTest (-synctest) rewinds every frame and runs it again. The run fails at the first that differs.
	SyncTest bool
	// ScriptProfile (-scriptprofile) names a file for a profile of the scripts, which go tool pprof opens.
	ScriptProfile string
	// Watch (-watch) reads the assets of the project in the working folder from disk, and reloads each that is saved.
	// A [WithWatch] among the game's options names another folder.
	Watch bool
}

// ParseFlags adds the flags to [flag.CommandLine] and parses it. Declare your own flags first: one of ours that has
// the same name gives way, with a line in the log.
func ParseFlags() Flags {
	var f Flags
	ours := flag.NewFlagSet("", flag.ContinueOnError)
	ours.BoolVar(&f.Headless, "headless", false, "run with no window")
	ours.IntVar(&f.Frames, "frames", 0, "run `N` frames of exactly 1/60 s, then exit")
	ours.StringVar(&f.Screenshot, "screenshot", "", "write the last frame to this PNG `file`")
	ours.StringVar(&f.Record, "record", "", "record the run in this `file`")
	ours.StringVar(&f.Replay, "replay", "", "replay the run in this `file`, then exit")
	ours.StringVar(&f.Saves, "saves", "", "keep saves in this `folder`, or in \"memory\", instead of the user's own")
	ours.BoolVar(&f.SyncTest, "synctest", false, "rewind each frame and run it again, and fail at the first difference")
	ours.StringVar(&f.ScriptProfile, "scriptprofile", "", "write a profile of the scripts, for go tool pprof, to this `file`")
	ours.BoolVar(&f.Watch, "watch", false, "reload each script, image, map, prefab, table and sound that is saved")
	seed := ours.Uint64("seed", 0, "seed the random numbers with `N`")
	seedIsOurs := flag.Lookup("seed") == nil
	ours.VisitAll(addUnlessTaken)
	flag.Parse()
	flag.Visit(func(given *flag.Flag) {
		if given.Name == "seed" && seedIsOurs {
			f.Seed = seed
		}
	})
	return f
}

// addUnlessTaken adds a flag to the command line, unless the game has its own of that name. So a release can add flags.
func addUnlessTaken(ours *flag.Flag) {
	if flag.Lookup(ours.Name) != nil {
		slog.Warn(fmt.Sprintf("the flag -%s of jengine gives way to that of the game", ours.Name))
		return
	}
	flag.Var(ours.Value, ours.Name, ours.Usage)
}

// Main runs the game until it ends, or is interrupted or terminated, and exits: with 1 if [Flags.Run] failed.
// A second signal ends it at once, for a game that is stuck in a frame.
func (f Flags) Main(opts ...Option) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	err := f.Run(ctx, opts...)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// Run makes an engine and runs it as the flags say. It fails if the game could not start, or reported any error.
func (f Flags) Run(ctx context.Context, opts ...Option) error {
	if f.Frames < 0 {
		return errors.New("-frames cannot be negative")
	}
	if f.ScriptProfile != "" {
		return f.runProfiled(ctx, opts)
	}
	if f.Watch {
		opts = append(slices.Clip(opts), watchWorkingFolder)
	}
	if f.Seed != nil {
		opts = append(slices.Clip(opts), WithSeed(*f.Seed))
	} else if !f.Headless && f.Frames == 0 {
		opts = append([]Option{WithSeed(rand.Uint64())}, opts...)
	}
	eng, finish, err := f.newEngine(opts)
	if err != nil {
		return err
	}
	if f.SyncTest {
		eng.host.StartSyncTest()
	}
	err = f.play(ctx, eng)
	if f.SyncTest && err == nil && eng.host.Err() == nil {
		err = summarizeSyncTest(eng.host)
	}
	_, differs := errors.AsType[*replay.Mismatch](err) // the frame that differs is worth a picture
	if f.Screenshot != "" && (err == nil || differs) {
		err = errors.Join(err, saveScreenshot(eng.host, f.Screenshot))
	}
	eng.Close()
	err = errors.Join(err, finish())
	if reported := eng.host.Err(); err == nil && reported != nil {
		return fmt.Errorf("the game reported errors:\n%w", reported)
	}
	return err
}

// summarizeSyncTest logs how many frames were checked, and returns an error if none was.
func summarizeSyncTest(h *pack.Host) error {
	if h.SyncTested() == 0 {
		return fmt.Errorf("sync test: none of %d frames could be checked: the first never is, and the log explains any other", h.FramesRun())
	}
	h.Logger().Info(fmt.Sprintf("sync test: %d of %d frames were checked", h.SyncTested(), h.FramesRun()))
	return nil
}

// play runs the frames: a recording's, or under the window or in real time, or -frames of them at full speed.
func (f Flags) play(ctx context.Context, eng *Engine) error {
	step := func(dt float64) bool {
		if f.Frames > 0 {
			dt = pack.FixedStep
		}
		eng.Step(dt)
		return !eng.host.Quitting() && (f.Frames == 0 || eng.host.FramesRun() < f.Frames)
	}
	driver := pack.Get[pack.Driver](eng.host)
	if f.Headless {
		driver = nil
	}
	if player := replay.From(eng.host); player != nil {
		return player.Run(ctx, driver)
	}
	if driver != nil || f.Frames == 0 {
		return eng.drive(ctx, driver, step)
	}
	err := eng.host.WaitForLoads(ctx)
	for running := err == nil; running && ctx.Err() == nil; {
		running = step(0)
	}
	return err
}

func saveScreenshot(h *pack.Host, name string) error {
	renderer := render.From(h)
	if renderer == nil {
		return errors.New("-screenshot needs the package jengine-render")
	}
	return writePNG(name, renderer.Screenshot())
}

func writePNG(name string, picture image.Image) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
