package scaler

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func (s *System) registerCommands() {
	p := s.host.Commands().Namespace("Scaler", "cd_")
	script.Command1(p, "start(e)", "Begins the selected stage, or a route from its first.", s.Start)
	script.Command1(p, "next(e)", "Moves to the next stage, and begins it unless the drive is idle.", s.Next)
	script.Command1(p, "quit(e)", "Abandons the drive, which stands still until the next start.", s.Quit)
	script.Command2(p, "gear(e, gear)", "Changes gear: 0 for no gearbox, 1 low, 2 high.",
		func(e ecs.Entity, gear Gear) error { return s.adjust(e, func(c *Controls) { c.Gear = gear }) })
	script.Command4(p, "input(e, steer, throttle, brake)", "Sets the controls, which hold until the next call. Steer is from -1 to 1, the pedals from 0 to 1.",
		func(e ecs.Entity, steer, throttle, brake float64) error {
			return s.adjust(e, func(c *Controls) { c.Steer, c.Throttle, c.Brake = steer, throttle, brake })
		})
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
			d.loaded.Which = settings.Which
		}
		onward, clock, visited, checkpoints := d.here.onward().track, d.clock, slices.Clone(d.visited), d.checkpoints
		tr := cmp.Or(onward, d.selected(settings))
		if d.phase == Idle {
			d.park(tr)
		} else if s.begin(d, tr); onward != nil {
			d.clock, d.visited, d.checkpoints = d.clock+clock, visited, checkpoints
			d.visit()
		}
	})
}

// Quit abandons the drive. The road stays on the screen, and stands still until the next Start.
func (s *System) Quit(e ecs.Entity) error {
	return s.command(e, func(d *drive, _ *Drive) { d.quit() })
}

// SetControls sets the wheel, the pedals and the gear, which hold until the next call, and through Start.
// A number out of range is clamped. A NaN or an unknown gear is an error, and changes nothing.
func (s *System) SetControls(e ecs.Entity, controls Controls) error {
	return s.adjust(e, func(c *Controls) { *c = controls })
}

func (s *System) adjust(e ecs.Entity, change func(*Controls)) error {
	d, _, err := s.need(e)
	if err != nil {
		return err
	}
	before := d.controls
	change(&d.controls)
	if err := d.controls.limit(); err != nil {
		d.controls = before
		return err
	}
	d.status.Throttle, d.status.Brake, d.status.Gear = d.controls.Throttle, d.controls.Brake, d.controls.Gear
	return nil
}
