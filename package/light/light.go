package light

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Name is the package's name.
const Name = "jengine-light"

// Layer is the layer that the lighting is drawn on: see [render.Layers].
const Layer = "light"

const (
	defaultZ       = 1_000_000
	defaultFalloff = 2
	maxFalloff     = 16
	fullTurn       = 360
)

// Light shines from its entity. It turns and grows with the entity, and fades with its opacity.
type Light struct {
	Radius    float64 `doc:"Where it has faded to nothing."`
	Color     pack.Color
	Shadows   bool
	Intensity float64  `doc:"Multiplies the colour. Over 1 widens the bright middle."`
	Falloff   float64  `doc:"From 0, which is even and ends sharply, to 16, which is bright only in the middle."`
	Cone      float64  `doc:"The width of its beam in degrees, around the entity's rotation. 0 shines all round."`
	Flicker   float64  `doc:"From 0 to 1: the share of its brightness that comes and goes."`
	Offset    pack.Vec `doc:"From the entity's position."`
}

// AddTo makes the component a [pack.Part]. A zero Color is taken as white, a zero Intensity as 1 and a zero Falloff as 2.
func (l Light) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, l.withDefaults()) }

func (l Light) withDefaults() Light {
	l.Color = cmp.Or(l.Color, white())
	l.Intensity = cmp.Or(l.Intensity, 1)
	l.Falloff = cmp.Or(l.Falloff, defaultFalloff)
	return l
}

// Ambient sets the ambient colour as its entity is made, and whenever a script or an editor writes to it.
type Ambient struct {
	Color pack.Color
}

// AddTo makes the component a [pack.Part].
func (a Ambient) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, a) }

// Settings is the lighting of a scene, which starts as the project's setting "light".
type Settings struct {
	Ambient pack.Color `doc:"The light where no other reaches. The default is white, which leaves the world as it is drawn."`
	Z       float64    `doc:"What is drawn above this is not lit. The default is 1,000,000."`
}

// System is the package's Go API. Its settings go back to the project's as each scene is left.
type System struct {
	Settings
	shining []passingLight // in this frame
}

// passingLight is a light with no entity.
type passingLight struct {
	at    pack.Vec
	light Light
}

// Shine adds a light at a point of the world, for this frame. Call it before the Render hook. Zero fields are filled as in
// [Light.AddTo]. Like drawing on a canvas, it is no part of the game's state.
func (s *System) Shine(at pack.Vec, light Light) error { return s.shine(at, light.withDefaults()) }

func (s *System) shine(at pack.Vec, light Light) error {
	err := checkLight(0, &light)
	if err == nil {
		s.shining = append(s.shining, passingLight{at: at, light: light})
	}
	return err
}

// From returns the engine's lighting, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Ambient darkness, coloured lights, and shadows from walls.",
		Dependencies: []string{transform.Name, render.Name},
	}, install)
}

func white() pack.Color { return pack.RGB(0xffffff) }

func install(host *pack.Host) error {
	h := host.GivingWay() // a game that the player runs has this package without asking, and may have lights of its own
	start := Settings{Ambient: white(), Z: defaultZ}
	if err := pack.Setting(h, "light", &start); err != nil {
		return err
	}
	s := &System{Settings: start}
	unset := start
	pack.Init.On(h, func(struct{}) { // the setting has just been filled; what Go has set meanwhile is meant for the first scene
		if s.Settings == unset {
			s.Settings = start
		}
	})
	// The reset waits for the new scene, since the old one's entities may write to it as they are destroyed.
	ambients := ecs.NewQuery1[Ambient](h.World())
	applyPersistent := pack.InOrder(h, ambients.All(), func(_ ecs.Entity, row ecs.Row1[Ambient], _ float64) { s.Ambient = row.A.Color })
	pack.SceneEnter.On(h, func(string) {
		if h.Frame() > 0 {
			s.Settings = start
			applyPersistent(0)
		}
	})
	pack.Keep(h, "settings", &s.Settings)
	pack.FrameStart.On(h, func(float64) { s.shining = s.shining[:0] })
	s.registerComponents(h)
	s.registerCommands(h)
	pack.Render.On(h, newPainter(h, s).draw)
	pack.Provide(h, s)
	return nil
}

func (s *System) registerComponents(h *pack.Host) {
	pack.Register(h, pack.Component[Light]{
		Key: "light", Doc: "Shines from the entity.", Requires: []string{"transform"},
		Default: Light{Radius: 100, Color: white(), Intensity: 1, Falloff: defaultFalloff},
		OnAdd:   checkLight, CheckChange: checkLight,
	})
	setAmbient := func(_ ecs.Entity, a *Ambient) error {
		s.Ambient = a.Color
		return nil
	}
	pack.Register(h, pack.Component[Ambient]{
		Key: "ambient", Doc: "Sets the light where no other reaches.", Default: Ambient{Color: white()},
		OnAdd: setAmbient, OnChange: setAmbient,
	})
}

func checkLight(_ ecs.Entity, l *Light) error {
	return errors.Join(
		plaindata.NotNegative("the radius", l.Radius), plaindata.NotNegative("the intensity", l.Intensity),
		checkRange("the falloff", l.Falloff, maxFalloff), checkRange("the cone", l.Cone, fullTurn), checkRange("the flicker", l.Flicker, 1))
}

func checkRange(name string, value, most float64) error {
	if !(value >= 0 && value <= most) {
		return fmt.Errorf("%s must be from 0 to %g, not %g", name, most, value)
	}
	return nil
}
