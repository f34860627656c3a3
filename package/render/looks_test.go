package render_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func TestOutlinesAndPalettes(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	img := addImage(g, "dots", red, pack.Color{}, green.Fade(0.5))
	e := g.Spawn(transform.At(1, 0), render.Sprite{Image: "dots", Origin: render.TopLeft},
		render.Palette{From: []pack.Color{red, green}, To: []pack.Color{blue, red}})
	shows(t, g, ".B.r.. ......")
	img.Texture.Pixels.Set(2, 0, pack.Color{})
	img.Texture.Changed()
	g.Add(e, render.Outline{})
	shows(t, g, "WBW... .W....")
	g.Call("Entity.set", e, "sprite", "flip_x", true)
	shows(t, g, "..WBW. ...W..")
}

func TestSlicedAndTiledSprites(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	addImage(g, "rgbw", red, green, blue, white)
	sprite := render.Sprite{Image: "rgbw", Size: pack.V(6, 1), Origin: render.TopLeft}
	sliced := g.Spawn(transform.At(0, 0), sprite, render.NineSlice{Left: 1, Right: 1})
	tiled := g.Spawn(transform.At(0, 1), sprite, render.Tiled{Offset: pack.V(1, 0)})
	shows(t, g, "RGGBBW WRGBWR")
	g.Call("Entity.set", sliced, "nine_slice", "repeat", true)
	g.Call("Entity.set", tiled, "sprite", "flip_x", true)
	shows(t, g, "RGBGBW RWBGRW")
	g.Call("Entity.set", sliced, "nine_slice", "", map[string]any{"left": 2, "right": 2})
	g.Call("Entity.set", sliced, "sprite", "size", []any{4, 1})
	g.Call("Entity.set", tiled, "sprite", "", map[string]any{"size": []any{1e6, 1}, "flip_x": false})
	shows(t, g, "RGBW.. WRGBWR")
}

func TestBadLooksAreRefusedByName(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	for key, bad := range map[string]struct {
		value map[string]any
		want  string
	}{
		"outline":    {map[string]any{"width": 99}, "from 0 to 16"},
		"palette":    {map[string]any{"from": []any{"#fff"}}, "each needs its partner"},
		"nine_slice": {map[string]any{"left": -1}, "negative"},
		"gradient":   {map[string]any{"colors": []any{"#fff"}}, "two colours"},
		"polygon":    {map[string]any{"points": slices.Repeat([]any{[]any{0, 0}}, 3000)}, "limit is 2048"},
		"paintable":  {map[string]any{"size": []any{5000, 1}}, "from 1 to 4096"},
		"shader":     {map[string]any{"name": "grayscale"}, "greyscale"},
		"viewport":   {map[string]any{"zoom": 0}, "zoom"},
	} {
		components := map[string]any{"transform": map[string]any{}, "sprite": map[string]any{"image": "rg"}, key: bad.value}
		_, err := g.SpawnData(map[string]any{"components": components})
		enginetest.Contains(t, err, key, bad.want)
	}
}

// covered counts the pixels that are not black, and fails the test if any was blended twice.
func covered(t *testing.T, picture *image.RGBA) (count int) {
	t.Helper()
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if pixel[0] > 128 {
			t.Fatal("a pixel was covered twice")
		}
		count += int(pixel[0] / 128)
	}
	return count
}

func TestShapesCoverTheirAreaOnce(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithSize(100, 100))
	r, half := render.From(g.Host), red.Fade(0.5)
	r.Background = pack.RGB(0)
	check := func(look pack.Part, area float64) {
		t.Helper()
		e := g.Spawn(transform.At(50, 50), look)
		g.Frames(1)
		if got := float64(covered(t, r.Screenshot())); math.Abs(got-area) > 0.03*area+10 {
			t.Errorf("%+v covers %v pixels, want %.0f", look, got, area)
		}
		g.Destroy(e)
	}
	check(render.Rect{Size: pack.V(80, 60), Radius: 30, Color: half}, 20*60+math.Pi*900)
	check(render.Rect{Size: pack.V(40, 40), Radius: 500, Color: half}, math.Pi*400)
	check(render.Arc{Radius: 40, Sweep: -90, Color: half}, math.Pi*1600/4)
	check(render.Arc{Radius: 40, Width: 10, Start: 33, Sweep: 999, Color: half}, math.Pi*700)

	random := rand.New(rand.NewPCG(1, 2))
	for round := range 60 { // stars, with points that repeat and that lie in a line
		count, area := 3+random.IntN(40), 0.0
		var points []pack.Vec
		for i := range count {
			p := pack.V(5+44*random.Float64(), 0).Rotate(360 * float64(i) / float64(count))
			if i > 0 && random.IntN(5) == 0 {
				points = append(points, points[len(points)-1].Lerp(p, float64(random.IntN(2))/2))
			}
			points = append(points, p)
		}
		for i, p := range points {
			next := points[(i+1)%len(points)]
			area += (p.X*next.Y - p.Y*next.X) / 2
		}
		if round%2 == 0 {
			slices.Reverse(points)
		}
		check(render.Polygon{Points: points, Color: half}, area)
	}
}

func TestGradients(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithSize(101, 101))
	r := render.From(g.Host)
	e := g.Spawn(transform.At(0, 0), render.Rect{Size: pack.V(101, 101), Origin: render.TopLeft},
		render.Gradient{Colors: []pack.Color{red, green, blue}, Angle: 90})
	check := func(want map[image.Point]color.RGBA) {
		t.Helper()
		g.Frames(1)
		picture := r.Screenshot()
		for at, c := range want {
			got := picture.RGBAAt(at.X, at.Y)
			if math.Abs(float64(got.R)-float64(c.R))+math.Abs(float64(got.G)-float64(c.G))+math.Abs(float64(got.B)-float64(c.B)) > 12 {
				t.Errorf("%v is %v, want about %v", at, got, c)
			}
		}
	}
	check(map[image.Point]color.RGBA{{7, 0}: {R: 255}, {90, 25}: {R: 128, G: 128}, {3, 50}: {G: 255}, {50, 100}: {B: 255}})
	g.Call("Entity.set", e, "gradient", "radial", true)
	check(map[image.Point]color.RGBA{{50, 50}: {R: 255}, {75, 50}: {G: 255}, {0, 0}: {B: 255}})
}

func TestPaintStaysAndIsNotRepeatedByTheSyncTest(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	r.Background = pack.RGB(0)
	_, err := g.SpawnData(map[string]any{
		"components": map[string]any{"transform": map[string]any{}, "sprite": map[string]any{"image": "wall", "origin": "top_left"}},
		"children":   []any{map[string]any{"components": map[string]any{"paintable": map[string]any{"name": "wall", "size": []any{5, 2}}}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	g.StartSyncTest()
	g.Frames(2)
	painting := pack.Update.On(g.Host, func(float64) { g.Call("Draw.rect", 1, 0, 60, 1, "#ff000080", map[string]any{"target": "wall"}) })
	g.Tick()
	painting.Cancel()
	shows(t, g, ".rrrr. ......")
	g.Call("Draw.image", "rg", 0, 1, map[string]any{"target": "wall"})
	g.Call("Draw.rect", 2, 0, 1, 2, "#000", map[string]any{"target": "wall", "blend": "erase"})
	shows(t, g, ".r.rr. RG....")
	g.Call("Render.clear_image", "wall", "#00f")
	shows(t, g, "BBBBB. BBBBB.")
}

func TestSmallImagesShareATexture(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithSize(60, 50))
	r, colors := render.From(g.Host), []pack.Color{red, green, blue}
	var images []*assets.Image
	for i, c := range colors {
		images = append(images, addImage(g, fmt.Sprint(i), c))
	}
	for i := range 3000 {
		var look pack.Part = render.Sprite{Image: pack.Asset(fmt.Sprint(i % 3)), Origin: render.TopLeft}
		if i%7 == 6 {
			look = render.Rect{Size: pack.V(1, 1), Color: white, Origin: render.TopLeft}
		}
		g.Spawn(transform.At(float64(i%60), float64(i/60)), look, render.Style{YSort: true})
	}
	check := func(mostRuns int) {
		t.Helper()
		g.Frames(1)
		if runs := len(r.List().Runs); runs > mostRuns {
			t.Errorf("there are %d runs", runs)
		}
		picture := r.Screenshot()
		for i := range 3000 {
			want := colors[i%3]
			if i%7 == 6 {
				want = white
			}
			if got := picture.RGBAAt(i%60, i/60); got != color.RGBAModel.Convert(want) {
				t.Fatalf("sprite %d is %v, want %v", i, got, want)
			}
		}
	}
	check(3)
	for change := range 12 { // at first its copy follows, and then it is left out
		colors[1] = pack.RGB(uint32(change))
		images[1].Texture.Pixels.Set(0, 0, colors[1])
		images[1].Texture.Changed()
		check(3 + 3000*(change/8))
	}
}

func TestAFewImagesKeepTheirOwnTextures(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	img := addImage(g, "dot", blue)
	g.Spawn(transform.At(1, 1), render.Sprite{Image: "dot"})
	g.Spawn(transform.At(3, 1), render.Sprite{Image: "rg"})
	g.Frames(1)
	if passes := r.Picture().Passes; r.List().Runs[0].Texture != img.Texture || len(passes) != 1 || len(passes[0].Calls) != 2 {
		t.Errorf("the picture is %+v", passes)
	}
}

func TestAnOutlineIsADiscAroundEachPixel(t *testing.T) {
	t.Parallel()
	const side, margin = 9, 16
	random := rand.New(rand.NewPCG(9, 10))
	for width := 1; width <= margin; width++ {
		g := enginetest.Start(t, jengine.WithSize(side+2*margin, side+2*margin))
		render.From(g.Host).Background = pack.RGB(0)
		pixels := image.NewRGBA(image.Rect(0, 0, side, side))
		dots := []image.Point{{0, random.IntN(side)}, {side - 1, random.IntN(side)}, {random.IntN(side), width % 2 * (side - 1)}}
		for _, dot := range dots {
			pixels.Set(dot.X, dot.Y, red)
		}
		assets.From(g.Host).Add("dots", assets.NewImage(pixels))
		g.Spawn(transform.At(margin, margin), render.Sprite{Image: "dots", Origin: render.TopLeft}, render.Outline{Width: width})
		g.Frames(1)
		picture := render.From(g.Host).Screenshot()
		for i := range len(picture.Pix) / 4 {
			at := image.Pt(i%picture.Rect.Dx()-margin, i/picture.Rect.Dx()-margin)
			isNear := slices.ContainsFunc(dots, func(dot image.Point) bool {
				gap := dot.Sub(at)
				return gap.X*gap.X+gap.Y*gap.Y <= width*width
			})
			if isNear != (picture.Pix[4*i] == 255) {
				t.Fatalf("with a width of %d, %v is wrong", width, at)
			}
		}
	}
}

func TestATweenedPaletteDoesNotHoardTextures(t *testing.T) {
	g, r := tiny(t)
	assets.From(g.Host).Add("large", assets.NewImage(image.NewRGBA(image.Rect(0, 0, 512, 512)))) // 1 MiB
	e := g.Spawn(transform.At(0, 0), render.Sprite{Image: "large"})
	var made []weak.Pointer[image.RGBA]
	for frame := range 48 {
		g.Add(e, render.Palette{From: []pack.Color{red}, To: []pack.Color{pack.RGB(uint32(frame))}})
		g.Frames(1)
		made = append(made, weak.Make(r.List().Runs[0].Texture.Pixels))
	}
	runtime.GC()
	if held := slices.DeleteFunc(made, func(p weak.Pointer[image.RGBA]) bool { return p.Value() == nil }); len(held) > 33 {
		t.Errorf("it holds %d textures", len(held))
	}
}
