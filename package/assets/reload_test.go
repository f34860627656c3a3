package assets_test

import (
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/ui"
)

// studio is a game whose files are saved while it runs.
type studio struct {
	*enginetest.Game
	t       *testing.T
	library *assets.Library
	disk    fstest.MapFS
}

func openStudio(t *testing.T, files map[string]string, opts ...jengine.Option) studio {
	disk := fstest.MapFS{"assets/.keep": {}}
	for name, data := range files {
		disk["assets/"+name] = &fstest.MapFile{Data: []byte(data)}
	}
	g := enginetest.Start(t, append(opts, jengine.WithProject(disk))...)
	render.From(g.Host).Background = pack.RGB('.' << 16)
	return studio{Game: g, t: t, library: assets.From(g.Host), disk: disk}
}

func (s studio) save(name, data string) {
	s.t.Helper()
	s.disk["assets/"+name] = &fstest.MapFile{Data: []byte(data)}
	if err := s.Reload(name); err != nil {
		s.t.Fatal(err)
	}
}

// wantScreen runs a frame, and compares the top left of the screen with rows of letters.
func (s studio) wantScreen(want string) {
	s.t.Helper()
	s.Frames(1)
	rows := strings.Fields(want)
	if got := letters(render.From(s.Host).Screenshot(), image.Rect(0, 0, len(rows[0]), len(rows))); got != want {
		s.t.Errorf("the screen shows %q, want %q", got, want)
	}
}

func TestASavedImageShowsAndABadOneDoesNot(t *testing.T) {
	s := openStudio(t, map[string]string{"a.png": enginetest.Picture("ab")})
	s.Spawn(transform.At(0, 0), render.Sprite{Image: "./a.png", Origin: render.TopLeft})
	s.wantScreen("ab.")
	s.save("a.png", enginetest.Picture("cde"))
	s.wantScreen("cde")
	version := s.library.Version()
	s.save("a.png", "half a file")
	s.WantError("a.png", "not a PNG", "the old picture stays")
	s.save("other.png", enginetest.Picture("x"))
	s.wantScreen("cde")
	if s.library.Version() != version {
		t.Error("the version has changed, and no image has")
	}
	s.save("a.png", enginetest.Picture("f"))
	s.wantScreen("f..")
}

func TestMeshesEmittersAndWidgetsShowASavedImage(t *testing.T) {
	corners := []render.Point{{}, {Position: pack.V(30, 0)}, {Position: pack.V(0, 30)}}
	for name, parts := range map[string][]pack.Part{
		"mesh":    {transform.At(0, 0), render.Mesh{Image: "a.png", Points: corners, Indices: []int{0, 1, 2}}},
		"emitter": {transform.At(1, 1), particles.Emitter{Rate: 600, Effect: particles.Effect{Image: "a.png", Size: 8, EndColor: pack.RGB(0xffffff)}}},
		"widget":  {ui.Box{Anchor: render.TopLeft}, ui.Image{Image: "a.png"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := openStudio(t, map[string]string{"a.png": enginetest.Picture("aa", "aa")}, jengine.WithPackages(text.New(), ui.New()))
			s.Spawn(parts...)
			s.wantScreen("aa")
			s.save("a.png", enginetest.Picture("bbb", "bbb", "bbb"))
			s.wantScreen("bbb")
		})
	}
}

func TestReloadingKeepsTheGamesOwnEdits(t *testing.T) {
	s := openStudio(t, map[string]string{"a.png": enginetest.Picture("abc"), "dot.png": enginetest.Picture("z")})
	dot, _ := s.library.Image("dot.png")
	s.Call("assets_slice", "a.png", map[string]any{"width": 1, "height": 1})
	s.Call("assets_set_smooth", "a.png", true)
	s.library.AddFrame("a.png", "dot", dot)
	s.Call("assets_add_clip", "a.png", "run", map[string]any{"frames": []any{"2", "dot"}})
	s.save("a.png", enginetest.Picture("defg"))
	if !wantFrame(t, s.library, "a.png", "3", "g").Texture.Smooth || wantFrame(t, s.library, "a.png", "dot", "z").Texture.Smooth {
		t.Error("the smoothing has changed")
	}
	if clip, err := s.library.Clip("a.png", "run"); err != nil || !slices.Equal(clip.Frames, []string{"2", "dot"}) {
		t.Errorf("the clip is %+v, %v", clip, err)
	}
	s.save("a.png", enginetest.Picture("h"))
	s.WantError("a.png", `clip "run"`, "the old picture stays")
	wantFrame(t, s.library, "a.png", "", "defg")

	s.library.Add("a.png", dot)
	s.save("a.png", enginetest.Picture("ijk"))
	wantFrame(t, s.library, "a.png", "", "z")
}

func TestAnAtlasFollowsBothOfItsFiles(t *testing.T) {
	for _, path := range []string{"x.png", "x.json"} {
		s := openStudio(t, map[string]string{"x.png": lettered, "x.json": `{"frames": {"f": {"frame": {"w": 1, "h": 1}}}}`})
		s.library.Preload(path)
		if err := s.WaitForLoads(t.Context()); err != nil {
			t.Fatal(err)
		}
		s.save("x.json", `{"frames": {"f": {"frame": {"x": 1, "w": 2, "h": 1}}}}`)
		wantFrame(t, s.library, path, "f", "bc")
		s.save("x.png", enginetest.Picture("xyz"))
		wantFrame(t, s.library, path, "f", "yz")
	}
}

func TestAnAtlasThatIsHalfSavedKeepsItsFrames(t *testing.T) {
	for file, atlas := range map[string]string{
		"x.xml":  `<TextureAtlas><SubTexture name="f" width="1" height="1"/></TextureAtlas>`,
		"x.json": `{"frames": {"f": {"frame": {"w": 1, "h": 1}}}}`,
	} {
		for _, half := range []string{"", "{}", atlas[:5], atlas[:30]} {
			s := openStudio(t, map[string]string{"x.png": lettered, file: atlas})
			wantFrame(t, s.library, "x.png", "f", "a")
			s.save(file, half)
			s.WantError(file, "the old picture stays")
			wantFrame(t, s.library, "x.png", "f", "a")
		}
	}
}

func TestAFileThatWasMissingIsFoundOnceItIsSaved(t *testing.T) {
	s := openStudio(t, map[string]string{"a.png": enginetest.Picture("ab")})
	hero := s.Spawn(transform.At(0, 0), render.Sprite{Image: "a.png", Origin: render.TopLeft})
	*ecs.Get[render.Sprite](s.World(), hero) = render.Sprite{Image: "new.png", Frame: "1", Origin: render.TopLeft, Color: pack.RGB(0xffffff)}
	s.wantScreen(".")
	s.WantError("new.png", "does not exist")
	s.save("new.png", enginetest.Picture("cd"))
	s.wantScreen(".")
	s.WantError("new.png", "no atlas beside it")
	s.save("new.json", `{"grid": {"width": 1, "height": 1}}`)
	s.wantScreen("d.")
}

func TestARunningAnimationTakesItsNewClip(t *testing.T) {
	grid := func(clip string) string { return `{"grid": {"width": 1, "height": 1}, "clips": {"run": ` + clip + `}}` }
	s := openStudio(t, map[string]string{"x.png": lettered, "x.json": grid(`{"to": 3, "fps": 60}`)})
	s.Spawn(transform.At(0, 0), render.Sprite{Image: "x.png", Origin: render.TopLeft}, render.Animation{Clip: "run"})
	s.Spawn(transform.At(1, 0), render.Sprite{Image: "x.png", Origin: render.TopLeft}, render.Animation{Clip: "run", Paused: true})
	s.wantScreen("ba")
	var before pack.Snapshot
	if err := s.Snapshot(&before); err != nil {
		t.Fatal(err)
	}
	s.save("x.json", grid(`{"from": 4, "to": 7, "fps": 60}`))
	s.wantScreen("ge")
	if err := s.Restore(&before); err != nil {
		t.Fatal(err)
	}
	s.wantScreen("ge")
	s.save("x.json", grid(`{"from": 11}`))
	s.wantScreen("ll")
}
