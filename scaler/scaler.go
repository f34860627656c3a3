package scaler

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

// Name is the package's name.
const Name = "jengine-scaler"

// Happened is emitted for each event of each drive, in the fixed step or the call that raised it.
// Its OnEntity hears one drive's.
var Happened = pack.NewHook[Event]("scaler.Happened")

// System is the package's Go API. Its methods fail for an entity that has no [Drive].
type System struct {
	host     *pack.Host
	tuning   *Tuning
	settings *ecs.Store[Drive]
	pilots   *ecs.Store[Autopilot]
	drives   []*drive // replaced, not edited, so that a listener may add or remove one during a step
	painter  painter
}

// drive is the state behind one entity's component.
type drive struct {
	run
	entity ecs.Entity
	loaded Drive
	status Status
	starts int
}

// From returns the engine's scaler, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New(opts ...Option) pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "A pseudo-3D road with hills, forks, tunnels and traffic.",
		Dependencies: []string{transform.Name, assets.Name, render.Name},
	}, func(h *pack.Host) error {
		t, err := tune(opts)
		if err == nil {
			install(h, t)
		}
		return err
	})
}

func install(h *pack.Host, t *Tuning) {
	s := &System{host: h, tuning: t}
	s.settings = pack.Register(h, pack.Component[Drive]{
		Key: "cd_drive", Doc: "A road to drive, centred on the entity.", Default: Drive{ZBase: defaultZBase}, Requires: []string{"transform"},
		OnAdd: s.open, OnChange: s.change, OnRemove: func(e ecs.Entity, _ *Drive) { s.drives = s.without(e) },
	})
	checkPilot := func(_ ecs.Entity, a *Autopilot) error { return a.check() }
	s.pilots = pack.Register(h, pack.Component[Autopilot]{
		Key: "cd_autopilot", Doc: "Drives the entity's car.", Requires: []string{"cd_drive"}, OnAdd: checkPilot, OnChange: checkPilot,
	})
	pack.RegisterBag(h, pack.Bag[Status]{Name: "cd_drive", Doc: "The state of a drive.", Read: s.Status})
	pack.AfterFixedUpdate.On(h, s.step)
	renderer := render.From(h)
	h.System("scaler", pack.PhaseRender, 0, func(float64) {
		for _, d := range s.drives {
			if canvas, shown := renderer.On(d.entity, false); shown {
				s.painter.paint(canvas, &d.run, h.Size(), s.settings.Get(d.entity).ZBase, h.Alpha())
			}
		}
	})
	p := h.Commands().Namespace("Scaler", "cd_")
	script.Command1(p, "start(e)", "Begins the selected stage, or a route from its first.", s.Start)
	script.Command1(p, "next(e)", "Moves to the next stage, and begins it unless the drive is idle.", s.Next)
	script.Command1(p, "quit(e)", "Abandons the drive, which stands still until the next start.", s.Quit)
	script.Command2(p, "gear(e, gear)", "Changes gear: 0 for no gearbox, 1 low, 2 high.", s.SetGear)
	script.Command4(p, "input(e, steer, throttle, brake)", "Sets the controls, which hold until the next call. Steer is from -1 to 1, the pedals from 0 to 1.", s.Input)
	pack.Provide(h, s)
}

func (s *System) without(e ecs.Entity) []*drive {
	return slices.DeleteFunc(slices.Clone(s.drives), func(d *drive) bool { return d.entity == e })
}

func (s *System) open(e ecs.Entity, settings *Drive) error {
	c, err := load(s.host, settings, s.tuning)
	if err != nil {
		return err
	}
	d := &drive{run: run{course: c}, entity: e}
	d.loaded, _ = reflect.TypeAssert[Drive](codec.Clone(reflect.ValueOf(settings).Elem()))
	d.park(d.selected(settings))
	d.publish(&d.status)
	s.drives = append(s.without(e), d)
	return nil
}

func (s *System) change(e ecs.Entity, settings *Drive) error {
	d := s.find(e)
	if d == nil {
		return s.open(e, settings)
	}
	same := d.loaded
	if same.Which, same.ZBase = settings.Which, settings.ZBase; !reflect.DeepEqual(&same, settings) {
		return s.open(e, settings)
	}
	if err := checkFields(bound{"which", float64(settings.Which), 0, float64(len(d.tracks) - 1)}); err != nil {
		return err
	}
	if d.phase == Idle {
		d.park(d.selected(settings))
		d.publish(&d.status)
	}
	return nil
}

func (d *drive) selected(settings *Drive) *track {
	if d.route {
		return d.tracks[0]
	}
	return d.tracks[min(max(settings.Which, 0), len(d.tracks)-1)]
}

func (s *System) find(e ecs.Entity) *drive {
	for _, d := range s.drives {
		if d.entity == e {
			return d
		}
	}
	return nil
}

func (s *System) step(dt float64) {
	for _, d := range s.drives {
		if pilot := s.pilots.Get(d.entity); pilot != nil {
			d.controls = pilot.Decide(&d.status)
		}
		d.step(dt)
		s.announce(d)
	}
}

// announce brings the bag up to date, and passes the run's events on.
func (s *System) announce(d *drive) {
	d.publish(&d.status)
	for len(d.events) > 0 { // one at a time, for a listener may raise more
		event := d.events[0]
		d.events, event.Entity = slices.Delete(d.events, 0, 1), d.entity
		d.status.Events.Raise(s.host, event)
		Happened.EmitTo(s.host, d.entity, event)
	}
}

func (s *System) need(e ecs.Entity) (*drive, *Drive, error) {
	settings, err := pack.Need[Drive](s.host, e)
	d := s.find(e)
	if err == nil && d == nil {
		err = fmt.Errorf("the road of %s is not loaded yet", s.host.Describe(e))
	}
	return d, settings, err
}

func (s *System) command(e ecs.Entity, do func(d *drive, settings *Drive)) error {
	d, settings, err := s.need(e)
	if err == nil {
		do(d, settings)
		s.announce(d)
	}
	return err
}

func (s *System) begin(d *drive, tr *track) {
	d.starts++
	d.start(tr, s.host.NewRand(Name+strconv.Itoa(d.starts)))
}

// Status returns the entity's bag, or nil if it has no drive. It is live: read it, and do not write to it.
func (s *System) Status(e ecs.Entity) *Status {
	if d := s.find(e); d != nil {
		return &d.status
	}
	return nil
}

// Start begins the selected stage, or a route from its first, from rest and with a fresh clock.
func (s *System) Start(e ecs.Entity) error {
	return s.command(e, func(d *drive, settings *Drive) { s.begin(d, d.selected(settings)) })
}

// Next selects the table's next row, or after the last its first, and begins it unless the drive is idle.
// On a route it skips to the branch on the car's side instead, and keeps the time left; after a goal comes the first stage.
func (s *System) Next(e ecs.Entity) error {
	return s.command(e, func(d *drive, settings *Drive) {
		if !d.route {
			settings.Which = (slices.Index(d.tracks, d.selected(settings)) + 1) % len(d.tracks)
		}
		onward, clock, visited := d.here.onward().track, d.clock, slices.Clone(d.visited)
		tr := cmp.Or(onward, d.selected(settings))
		if d.phase == Idle {
			d.park(tr)
		} else if s.begin(d, tr); onward != nil {
			d.clock, d.visited = d.clock+clock, append(visited, tr.ID)
		}
	})
}

// Quit abandons the drive. The road stays on the screen, and stands still until the next Start.
func (s *System) Quit(e ecs.Entity) error {
	return s.command(e, func(d *drive, _ *Drive) { d.quit() })
}

// SetGear changes gear.
func (s *System) SetGear(e ecs.Entity, gear Gear) error {
	if gear < NoGearbox || gear > HighGear {
		return fmt.Errorf("the gear is %d, and must be 0 (no gearbox), 1 (low) or 2 (high)", gear)
	}
	return s.command(e, func(d *drive, _ *Drive) { d.controls.Gear = gear })
}

// Input sets the controls, which hold until the next call. steer is clamped to -1..1, and the pedals to 0..1.
func (s *System) Input(e ecs.Entity, steer, throttle, brake float64) error {
	if math.IsNaN(steer) || math.IsNaN(throttle) || math.IsNaN(brake) {
		return fmt.Errorf("steer, throttle and brake are %v, %v and %v, and must be numbers", steer, throttle, brake)
	}
	d, _, err := s.need(e)
	if err == nil {
		d.controls = Controls{clamp(steer, -1, 1), clamp(throttle, 0, 1), clamp(brake, 0, 1), d.controls.Gear}
		d.status.Throttle, d.status.Brake = d.controls.Throttle, d.controls.Brake
	}
	return err
}
