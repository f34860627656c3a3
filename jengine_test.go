package jengine_test

import (
	"context"
	"errors"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func project(text string) jengine.Option {
	return jengine.WithProject(fstest.MapFS{
		"game/project.jengine":           {Data: []byte(text)},
		"game/assets/scenes/first.scene": {Data: []byte(`{"entities": [{"name": "Hero"}]}`)},
	})
}

func quiet() jengine.Option { return jengine.WithLogger(slog.New(slog.DiscardHandler)) }

func named(name string) pack.Package {
	return pack.New(pack.Meta{Name: name}, func(*pack.Host) error { return nil })
}

func TestProjectFileSetsUpTheEngine(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, project(`{"name": "demo", "packages": [{"name": "jengine-hud"}], // a comment
		"settings": {"start_scene": "scenes/first.scene", "width": 320, "height": 200, "background": "#f00", "bakground": 1,}}`))
	g.Frames(1)
	if g.GameName() != "demo" || g.Size() != pack.V(320, 200) || g.Find("Hero") == 0 || render.From(g.Host).Background != pack.RGB(0xff0000) {
		t.Errorf("got %q at %v with hero %d", g.GameName(), g.Size(), g.Find("Hero"))
	}
	enginetest.Contains(t, errors.New(g.Logged.String()), "bakground", `did you mean \"background\"`)
}

func TestOptionsWinOverTheProjectFile(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithName("mine"), jengine.WithSize(8, 4), project(`{"name": "demo", "settings": {"width": 320}}`))
	if g.GameName() != "mine" || g.Size() != pack.V(8, 4) {
		t.Errorf("got %q at %v", g.GameName(), g.Size())
	}
}

func TestNewNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		option jengine.Option
		want   []string
	}{
		{project("{\n\"name\": }"), []string{"project.jengine:2:9"}},
		{project(`{"nmae": "x"}`), []string{"project.jengine:1:2", `did you mean "name"`}},
		{project(`{"version": 2, "novelty": 1}`), []string{"project.jengine:1:2", "version 2"}},
		{project(`{"settings": {"width": 1.5}}`), []string{"project.jengine:1:15", "settings.width: want a whole number"}},
		{project(`{"settings": {"width": -1}}`), []string{"project.jengine:1:15", "width and height must be from 1"}},
		{jengine.WithSize(640, 9000), []string{"height: it is 9000", "from 1 to 8192"}},
		{project(`{"settings": {"actions": {"jump": ["spcae"]}}}`), []string{"project.jengine:1:27", `did you mean "space"`}},
		{project(`{"settings": {"start_scene": "frist"}}`), []string{"project.jengine:1:15", "scenes/frist.scene", `did you mean "scenes/first.scene"`}},
		{project(`{"packages": [{"name": "jengine-realm"}]}`), []string{"project.jengine:1:15", `import "github.com/jengine-go/jengine/realm"`}},
		{jengine.WithProject(fstest.MapFS{"notes.txt": {}}), []string{"neither a project.jengine nor an assets folder"}},
		{jengine.WithCore(render.New()), []string{"jengine-render needs package jengine-transform"}},
		{jengine.WithPackages(transform.New()), []string{"two packages are named jengine-transform"}},
	} {
		_, err := jengine.New(c.option, quiet())
		enginetest.Contains(t, err, c.want...)
	}
}

func TestEnabledPackagesGatesOnlyFourBuiltIns(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, project(`{"settings": {"enabled_packages": ["jengine-audio", "jengine-net"]}}`),
		jengine.WithCore(named("jengine-physics"), named("jengine-audio"), named("jengine-particles"), named("jengine-parallax"), named("jengine-hud")))
	var names []string
	for _, meta := range g.Packages() {
		names = append(names, meta.Name)
	}
	if want := []string{"jengine-audio", "jengine-hud"}; !slices.Equal(names, want) {
		t.Fatalf("installed %v, want %v", names, want)
	}
}

func TestRigidBodiesGoWithPhysicsUnlessTheyAreListed(t *testing.T) {
	t.Parallel()
	withRigid := jengine.WithPackages(rigid.New())
	g := enginetest.Start(t, project(`{"settings": {"enabled_packages": []}}`), withRigid)
	if rigid.From(g.Host) != nil {
		t.Error("it has rigid bodies")
	}
	_, err := jengine.New(project(`{"packages": [{"name": "jengine-rigid"}], "settings": {"enabled_packages": []}}`), withRigid)
	enginetest.Contains(t, err, "jengine-rigid needs package jengine-physics")
}

func TestRunKeepsRealTimeWithNoWindow(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		eng, err := jengine.New(jengine.WithCore())
		if err != nil {
			t.Fatal(err)
		}
		closed := false
		eng.Host().Cleanup(func() { closed = true })
		time.AfterFunc(2*time.Second, func() { eng.Post(eng.Host().Quit) })
		if err := eng.Run(t.Context()); err != nil || !closed {
			t.Fatalf("Run gave %v, closed: %v", err, closed)
		}
		if h := eng.Host(); h.Time() < 2 || h.Time() > 2.05 || h.Frame() < 120 || h.Frame() > 123 {
			t.Fatalf("two seconds ran %d frames and %v s of game time", h.Frame(), h.Time())
		}
	})
}

func TestFlagsRunFramesAndTakeAScreenshot(t *testing.T) {
	t.Parallel()
	frames, file := 0, filepath.Join(t.TempDir(), "new", "shot.png")
	err := jengine.Flags{Headless: true, Frames: 7, Screenshot: file}.Run(t.Context(), jengine.WithSize(32, 16),
		jengine.WithScene("main", func(h *pack.Host) error {
			pack.Update.On(h, func(float64) { frames++ })
			h.Spawn(transform.At(8, 8), render.Circle{Radius: 4})
			return nil
		}))
	if err != nil || frames != 7 {
		t.Fatalf("ran %d frames: %v", frames, err)
	}
	shot, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = shot.Close() }()
	picture, err := png.Decode(shot)
	if err != nil {
		t.Fatal(err)
	}
	if r, _, _, _ := picture.At(8, 8).RGBA(); r != 0xffff || picture.Bounds().Dx() != 32 {
		t.Fatal("the screenshot does not show the circle")
	}
}

func TestFlagsRunFailsOnAReportOrAFailedLoad(t *testing.T) {
	t.Parallel()
	flags := jengine.Flags{Headless: true, Frames: 2}
	enginetest.Contains(t, flags.Run(t.Context(), quiet(), jengine.WithScene("main", func(*pack.Host) error { panic("oops") })), "scene main", "oops")
	enginetest.Contains(t, flags.Run(t.Context(), quiet(), jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		h.Load("the map", func(context.Context) (func() error, error) { return nil, errors.New("torn") })
		return nil
	}))), "loading the map: torn")
}

func TestAHundredEnginesRunAtOnce(t *testing.T) {
	t.Parallel()
	files := enginetest.Assets(map[string]string{
		"a.lua": "function update(e) Transform.move(e, math.random(), 0) end",
		"a.js":  "function update(e) { Transform.move(Entity.parent(e), 0, Math.random()) }",
		"scenes/main.scene": `{"entities": [{"name": "A", "components": {"transform": {}, "circle": {}, "text": {"text": "hi"}, "script": {"path": "a.lua"}},
			"children": [{"components": {"script": {"path": "a.js"}}}]}]}`,
	})
	ends := make([]pack.Vec, 100)
	var running sync.WaitGroup
	for i := range ends {
		g := enginetest.Start(t, files, jengine.WithScripts(lua.New(), js.New()), jengine.WithSeed(uint64(i%2)))
		running.Go(func() {
			g.Frames(30)
			ends[i] = transform.From(g.Host).Of(g.Find("A")).Position
		})
	}
	running.Wait()
	for i, end := range ends {
		if end != ends[i%2] || end == ends[1-i%2] {
			t.Fatalf("engine %d ended at %v; seeds 0 and 1 give %v", i, end, ends[:2])
		}
	}
}
