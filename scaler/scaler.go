package scaler

import (
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// Name is the package's name.
const Name = "jengine-scaler"

// System is the package's Go API, for the engine's goroutine. Its methods fail for an entity that has no [Drive].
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
	entity  ecs.Entity
	loaded  Drive `keep:"-"` // a copy of the component as it was last applied, to tell what a write has changed
	status  Status
	seed    uint64 // the engine's; after a save is loaded, that of the engine in which the drive began
	starts  int    // how often it has been started, which picks the random stream
	removed bool   // its component has gone, so a step that began with the older list of drives must pass over it
}

// From returns the engine's scaler, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New(opts ...Option) pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "A pseudo-3D road with hills, forks, tunnels and traffic.",
		Dependencies: []string{transform.Name, assets.Name, render.Name},
	}, func(h *pack.Host) error {
		t, err := resolveTuning(opts)
		if err != nil {
			return err
		}
		install(h, t)
		return nil
	})
}

func install(h *pack.Host, t *Tuning) {
	s := &System{host: h, tuning: t}
	s.settings = pack.Register(h, pack.Component[Drive]{
		Key: "cd_drive", Doc: "A road to drive, centred on the entity.", Default: Drive{ZBase: defaultZBase}, Requires: []string{"transform"},
		OnAdd: s.loadDrive, OnChange: s.changeDrive, OnRemove: s.removeDrive,
	})
	checkPilot := func(_ ecs.Entity, a *Autopilot) error { return a.check() }
	s.pilots = pack.Register(h, pack.Component[Autopilot]{
		Key: "cd_autopilot", Doc: "Drives the entity's car.", Requires: []string{"cd_drive"}, OnAdd: checkPilot, CheckChange: checkPilot,
	})
	pack.RegisterBag(h, pack.Bag[Status]{Name: "cd_drive", Doc: "The state of a drive.", Read: s.Status})
	pack.Keep(h, "drives", &keptDrives{system: s, drives: &s.drives})
	pack.AfterFixedUpdate.On(h, s.step)
	renderer := render.From(h)
	h.System("scaler", pack.PhaseRender, 0, func(float64) {
		for _, d := range s.drives {
			if canvas, shown := renderer.CanvasOf(d.entity, false); shown {
				s.painter.paint(canvas, &d.run, h.Size(), s.settings.Get(d.entity).ZBase, h.Alpha())
			}
		}
	})
	s.registerCommands()
	pack.Provide(h, s)
}

// loadDrive builds the course that an entity's component describes, and parks the car at its start.
func (s *System) loadDrive(e ecs.Entity, settings *Drive) error {
	c, err := load(s.host, settings, s.tuning)
	if err != nil {
		return err
	}
	d := s.find(e)
	if d == nil {
		d = &drive{entity: e, seed: s.host.Seed()}
		s.drives = append(slices.Clip(s.drives), d)
	}
	d.course = c
	d.loaded, _ = reflect.TypeAssert[Drive](codec.Clone(reflect.ValueOf(settings).Elem()))
	d.park(d.selectedTrack(settings))
	d.fillStatus(&d.status)
	return nil
}

func (s *System) removeDrive(e ecs.Entity, _ *Drive) {
	if d := s.find(e); d != nil {
		d.removed = true
		s.drives = s.drivesWithout(d)
	}
}

// drivesWithout returns a new list of all the drives but one.
func (s *System) drivesWithout(d *drive) []*drive {
	return slices.DeleteFunc(slices.Clone(s.drives), func(other *drive) bool { return other == d })
}

// changeDrive applies a write to the component. Any field but Which and ZBase makes it load the course again.
func (s *System) changeDrive(e ecs.Entity, settings *Drive) error {
	d := s.find(e)
	if d == nil {
		return s.loadDrive(e, settings)
	}
	updated := d.loaded
	updated.Which = settings.Which
	updated.ZBase = settings.ZBase
	if !reflect.DeepEqual(&updated, settings) {
		return s.loadDrive(e, settings)
	}
	if err := checkWhich(settings.Which, len(d.tracks)); err != nil {
		return err
	}
	onlyZBaseChanged := settings.ZBase != d.loaded.ZBase && settings.Which == d.loaded.Which
	d.loaded = updated
	if d.phase == Idle && !onlyZBaseChanged {
		d.park(d.selectedTrack(settings))
		d.fillStatus(&d.status)
	}
	return nil
}

// selectedTrack returns the track that Start begins.
func (d *drive) selectedTrack(settings *Drive) *track {
	if d.route {
		return d.tracks[0]
	}
	return d.tracks[min(max(settings.Which, 0), len(d.tracks)-1)]
}

// find returns an entity's drive, or nil.
func (s *System) find(e ecs.Entity) *drive {
	for _, d := range s.drives {
		if d.entity == e {
			return d
		}
	}
	return nil
}

// step advances every drive by one fixed step, after letting its autopilot set the controls.
func (s *System) step(dt float64) {
	for _, d := range s.drives {
		if d.removed {
			continue
		}
		if pilot := s.pilots.Get(d.entity); pilot != nil {
			d.controls = pilot.Decide(&d.status)
		}
		d.step(dt)
		s.publish(d)
	}
}

// publish brings the bag up to date, and passes the run's events on.
func (s *System) publish(d *drive) {
	d.fillStatus(&d.status)
	for len(d.events) > 0 && !d.removed { // one at a time, for a listener may raise more
		event := d.events[0]
		d.events = slices.Delete(d.events, 0, 1)
		event.Entity = d.entity
		d.status.Events.Raise(s.host, event)
		Happened.EmitTo(s.host, d.entity, event)
	}
}

// Status returns the entity's bag, or nil if it has no drive. It is live until the component is removed or
// replaced: read it, do not write to it, and copy what you want to keep of its slices and its Fork.
func (s *System) Status(e ecs.Entity) *Status {
	if d := s.find(e); d != nil {
		return &d.status
	}
	return nil
}
