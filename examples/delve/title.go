package main

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/ui"
)

// title is the first scene.
func title(h *pack.Host) error {
	showCamp(h, 260)
	audio.From(h).PlayMusic("camp", audio.FadeIn(1))
	snapshot.LoadFailed.On(h, func(string) { h.Spawn(ui.Ask("bad_save", []string{"back"}, nil), ui.Box{Translate: true}) })
	dark := pack.RGB(ink)
	shade := render.Gradient{Colors: []pack.Color{dark.Fade(0), dark, dark, dark.Fade(0.75), dark.Fade(0)}}
	h.Spawn(transform.At(-60, 180), render.Rect{Size: pack.V(760, 1080)}, shade, render.Style{Fixed: true}) // so that the words stand out
	hasSave, err := storage.From(h).Exists(runKey)
	h.Report(err)
	items := []pack.Part{ui.With(ui.Image{Image: "logo", Frame: "idle0"}, ui.Box{Size: pack.V(204, 64)}), note("motto", nil)}
	start := startRun
	if hasSave {
		items = append(items, ui.Button{Label: "continue"}.OnPress(func() { resume(h) }))
		start = askToStartOver
	}
	items = append(items,
		ui.Button{Label: "new_run"}.OnPress(func() { start(h) }),
		ui.Button{Label: "settings"}.OnPress(func() { h.Spawn(settingsMenu(h)) }),
		ui.Button{Label: "quit"}.OnPress(h.Quit),
	)
	h.Spawn(ui.Box{Translate: true, Anchor: render.Left, Offset: pack.V(36, 0), Gap: 8}.Of(items...))
	return nil
}

// askToStartOver starts a run only if the player agrees to lose the saved one.
func askToStartOver(h *pack.Host) {
	answer := func(choice int) {
		if choice == 1 {
			startRun(h)
		}
	}
	h.Spawn(ui.Ask("lose_run", []string{"back", "start_over"}, answer), ui.Box{Translate: true})
}

// startRun gives up any saved run for a new one.
func startRun(h *pack.Host) {
	h.Report(storage.From(h).Delete(runKey))
	r := newRun(h.Rand().Uint32(), pack.Get[*settings](h).Cleared)
	r.goTo(h, "play", pack.TransitionIris)
}

// resume loads the saved run, as this frame ends.
func resume(h *pack.Host) {
	_, err := snapshot.From(h).Load(runKey, storage.LoadOptions{})
	h.Report(err)
}

// ending is the scene after a run, whose save it deletes.
func ending(h *pack.Host) error {
	r, err := pack.SceneArgs[run](h)
	if err != nil {
		return err
	}
	h.Report(storage.From(h).Delete(runKey))
	s := pack.Get[*settings](h)
	if r.Health > 0 {
		s.Cleared = len(floors)
	}
	s.Cleared = max(s.Cleared, r.Depth)
	s.save(h)
	if r.Health == 0 {
		showCamp(h, 260)
		audio.From(h).PlayMusic("camp", audio.FadeIn(1))
		showResult(h, r, "ending.lost")
		return nil
	}
	showSunrise(showCamp(h, 0))
	audio.From(h).PlayMusic("dawn", audio.FadeIn(1))
	h.Spawn(ui.Box{Translate: true}, ui.Dialogue{Lines: conversation("talk.dawn")}.OnClose(func(int) { showResult(h, r, "ending.won") }))
	return nil
}

func showResult(h *pack.Host, r run, heading string) {
	clock := fmt.Sprintf("%d:%02d", int(r.Seconds)/60, int(r.Seconds)%60)
	h.Spawn(ui.Box{Translate: true, Skin: "panel", Anchor: render.Left, Offset: pack.V(30, 0), Size: pack.V(220, 0)}.Of(
		ui.Title(heading),
		ui.Label{Text: "ending.score", Args: map[string]any{"floor": r.Depth + 1, "level": r.Level, "kills": r.Kills, "time": clock}},
		note("ending.keepsakes", map[string]any{"count": pack.Get[*settings](h).Cleared}),
		ui.With(ui.Button{Label: "new_run"}.OnPress(func() { startRun(h) }), ui.Box{Skin: "primary"}),
		ui.Button{Label: "to_title"}.OnPress(func() { r.goTo(h, "title", pack.TransitionWipe) }),
	))
}

// showCamp is the picture behind those menus: the first camp, with mites that circle at the edge of the firelight.
func showCamp(h *pack.Host, mites int) *game {
	g := newGame(h, run{Seed: 6})
	g.buildCamp()
	h.Spawn(light.Ambient{Color: pack.RGB(0x1c2040)})
	ecs.Remove[light.Light](h.World(), g.hero.entity)
	h.Spawn(camera.Settings{Follow: pack.Ref{Entity: g.mole}, Offset: pack.V(-92, 0), Zoom: 2})
	for i := range mites {
		g.spawnFoe(mite, g.camp().Add(heading(float64(i*7)).Scale(float64(70+i%30))))
	}
	circlers := ecs.NewQuery2[swarm.Agent, transform.Transform](h.World(), ecs.With[foe]())
	pack.FixedUpdate.On(h, func(dt float64) {
		g.now += dt
		for _, row := range circlers.All() {
			inward := g.camp().Sub(row.B.Position)
			turn := 90 + 80 - min(inward.Len(), 160) // a right angle at 80 pixels from the fire, and outward inside that
			row.A.Target, row.A.Steer = pack.Ref{}, inward.Unit().Rotate(turn).Scale(0.5)
		}
	})
	return g
}

// showSunrise has the morning come up out of the campfire.
func showSunrise(g *game) {
	g.Spawn(light.Ambient{Color: pack.RGB(0xc09880)})
	pack.Render.On(g.Host, func(float64) {
		c := render.From(g.Host).World(zGlowing)
		c.Additive = true
		sun := g.camp().Add(pack.V(0, -56*gameplay.OutCubic.At(min(g.now/4, 1))))
		for ray := range 12 {
			c.Arc(sun, render.Arc{Radius: 400, Start: float64(30*ray) + 4*g.now, Sweep: 14, Color: pack.RGB(gold).Fade(0.12)})
		}
		drawHalo(&c, sun, 90, pack.RGB(ember))
		c.Circle(sun, 13, pack.RGB(cream))
	})
}
