package camera

import (
	"cmp"
	"sort"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Viewport is one more camera, which shows the world again in a part of the screen or in an image. On the screen it is over the main
// camera's picture and under the HUD. While the game fills a window of another shape, an edge that is on the screen's stays there.
type Viewport struct {
	Rect   pack.Rect `doc:"Its part of the screen. With a target, only the size counts."`
	Center pack.Vec  `doc:"The point of the world in its middle. Following moves it."`
	Settings
	Background pack.Color `doc:"The zero colour is the game's. Transparent black is #0000."`
	Target     string     `doc:"A name for an image that it is drawn into, which sprites can show. Empty for the screen."`
	Order      int        `doc:"Higher is drawn later. With the same order, so is the newer."`

	added  int // how many were added before it
	motion motion
}

// AddTo makes the component a [pack.Part]. A zero Zoom is taken as 1.
func (v Viewport) AddTo(h *pack.Host, e ecs.Entity) {
	v.Zoom = cmp.Or(v.Zoom, 1)
	ecs.Set(h.World(), e, v)
}

// viewports moves the cameras of the viewport components.
type viewports struct {
	main  *Camera
	all   *ecs.Query1[Viewport]
	added int
	rows  viewportRows // reused in each frame
}

// viewportRows sorts into the order of drawing.
type viewportRows []viewportRow

func (rows viewportRows) Len() int      { return len(rows) }
func (rows viewportRows) Swap(i, j int) { rows[i], rows[j] = rows[j], rows[i] }
func (rows viewportRows) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(rows[i].Order, rows[j].Order), cmp.Compare(rows[i].added, rows[j].added)) < 0
}

type viewportRow struct {
	entity ecs.Entity
	*Viewport
}

func (c *Camera) installViewports() {
	h := c.host
	vs := &viewports{main: c, all: ecs.NewQuery1[Viewport](h.World())}
	pack.Keep(h, "viewports_added", &vs.added)
	pack.Register(h.GivingWay(), pack.Component[Viewport]{
		Key: "viewport", Doc: "Shows the world again, in a part of the screen or in an image.",
		Default: Viewport{Rect: pack.Rect{W: 160, H: 90}, Settings: Settings{Zoom: 1}},
		OnAdd:   vs.start, CheckChange: checkViewport,
		OnChange: func(_ ecs.Entity, v *Viewport) error { return vs.makeTarget(v) },
	})
	render.ImageMissing.On(h, func(name string) {
		for _, row := range vs.all.All() {
			if plaindata.CleanPath(row.A.Target) == name {
				_ = vs.makeTarget(row.A) // its own OnAdd reports the error
			}
		}
	})
	h.System("viewports", pack.PhasePreRender, updatePriority, vs.update)
	c.registerViewportCommands()
}

func checkViewport(e ecs.Entity, v *Viewport) error {
	if err := plaindata.NotNegative("the rectangle's size", min(v.Rect.W, v.Rect.H)); err != nil {
		return err
	}
	return checkSettings(e, &v.Settings)
}

func (vs *viewports) start(e ecs.Entity, v *Viewport) error {
	if err := checkViewport(e, v); err != nil {
		return err
	}
	vs.added++
	v.added = vs.added
	return vs.makeTarget(v)
}

// makeTarget makes a viewport's image, if it has one, so that sprites can name it before it is first drawn.
func (vs *viewports) makeTarget(v *Viewport) error {
	if v.Target == "" {
		return nil
	}
	_, err := vs.main.renderer.MakeImage(v.Target, v.Rect.Size())
	return err
}

// update moves every viewport's camera for this frame, and writes them to the renderer from back to front.
func (vs *viewports) update(dt float64) {
	r := vs.main.renderer
	vs.rows = vs.rows[:0]
	for e, row := range vs.all.All() {
		vs.rows = append(vs.rows, viewportRow{entity: e, Viewport: row.A})
	}
	sort.Sort(&vs.rows)
	r.Viewports = r.Viewports[:0]
	for _, row := range vs.rows {
		shown := vs.main.unmoved(row.entity, row.Viewport)
		camera := *vs.main // for its host and its random numbers
		camera.Settings, camera.Position, camera.motion = row.Settings, row.Center, row.motion
		shown.Center = camera.move(shown.Rect.Size(), dt)
		row.Center, row.motion = camera.Position, camera.motion
		r.Viewports = append(r.Viewports, shown)
	}
}

// unmoved returns a viewport as the renderer has it, before following, bounds and shaking.
func (c *Camera) unmoved(e ecs.Entity, v *Viewport) render.Viewport {
	area := v.Rect
	if v.Target == "" {
		screen, game := c.renderer.ScreenArea(), c.host.Size()
		area.X, area.W = stretched(area.X, area.W, game.X, -screen.X)
		area.Y, area.H = stretched(area.Y, area.H, game.Y, -screen.Y)
	}
	return render.Viewport{
		Rect: area, Center: v.Center, Zoom: v.Zoom, Rotation: v.Rotation, Layers: v.Layers,
		Background: v.Background, Target: v.Target, Hidden: v.Hidden, Entity: e,
	}
}

// stretched returns a span of one axis, with each end that is on an edge of the game's area moved out by the screen's margin.
func stretched(start, length, gameLength, margin float64) (newStart, newLength float64) {
	if start+length == gameLength {
		length += margin
	}
	if start == 0 {
		return -margin, length + margin
	}
	return start, length
}

// Viewport returns what an entity's viewport last showed, after following, bounds and shaking, to convert points with.
func (c *Camera) Viewport(e ecs.Entity) (render.Viewport, error) {
	v, err := pack.Need[Viewport](c.host, e)
	if err != nil {
		return render.Viewport{}, err
	}
	for _, shown := range c.renderer.Viewports {
		if shown.Entity == e {
			return shown, nil
		}
	}
	return c.unmoved(e, v), nil
}

// ShakeViewport jolts an entity's viewport, as [Camera.Shake] does the main camera.
func (c *Camera) ShakeViewport(e ecs.Entity, strength, seconds float64) error {
	v, err := pack.Need[Viewport](c.host, e)
	if err == nil {
		v.motion.shake.start(strength, seconds)
	}
	return err
}

func (c *Camera) registerViewportCommands() {
	group := c.host.GivingWay().Commands().Namespace("Viewport", "viewport_")
	script.Command3(group, "shake(e, strength, seconds)", "Jolts a viewport by up to strength pixels.", c.ShakeViewport)
	script.Query2(group, "at(x, y)", "The entity whose viewport is topmost at a point of the screen, if any.",
		func(x, y float64) (*ecs.Entity, error) {
			if e := c.renderer.ViewportAt(pack.V(x, y)).Entity; e != 0 {
				return &e, nil
			}
			return nil, nil
		})
	script.Query3(group, "to_world(e, x, y)", "The point of the world that a viewport shows at a point of the screen, or of its image.",
		func(e ecs.Entity, x, y float64) (pack.Vec, error) {
			viewport, err := c.Viewport(e)
			return viewport.ToWorld(pack.V(x, y)), err
		})
	script.Query3(group, "to_screen(e, x, y)", "Where a viewport shows a point of the world, on the screen or in its image.",
		func(e ecs.Entity, x, y float64) (pack.Vec, error) {
			viewport, err := c.Viewport(e)
			return viewport.ToScreen(pack.V(x, y)), err
		})
}
