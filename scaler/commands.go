package scaler

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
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
		func(e ecs.Entity, gear Gear) error { return s.changeControls(e, func(c *Controls) { c.Gear = gear }) })
	script.Command4(p, "input(e, steer, throttle, brake)",
		"Sets the controls, which hold until the next call. Steer is from -1 to 1, the pedals from 0 to 1.",
		func(e ecs.Entity, steer, throttle, brake float64) error {
			return s.changeControls(e, func(c *Controls) { c.Steer, c.Throttle, c.Brake = steer, throttle, brake })
		})
}

// needDrive returns an entity's drive and its component, or an error that says which of them is missing.
func (s *System) needDrive(e ecs.Entity) (*drive, *Drive, error) {
	settings, err := pack.Need[Drive](s.host, e)
	if err != nil {
		return nil, nil, err
	}
	d := s.find(e)
	if d == nil {
		return nil, nil, fmt.Errorf("the road of %s is not loaded yet", s.host.Describe(e))
	}
	return d, settings, nil
}

// runCommand calls do with an entity's drive, and then publishes the new status and any events.
func (s *System) runCommand(e ecs.Entity, do func(d *drive, settings *Drive)) error {
	d, settings, err := s.needDrive(e)
	if err != nil {
		return err
	}
	do(d, settings)
	s.publish(d)
	return nil
}

// startDrive sets the car off on a track. Each start has a random stream of its own, so the traffic differs each time.
// The numbers are those of [pack.Host.NewRand], but from the drive's seed, and with a state that can be saved.
func (s *System) startDrive(d *drive, tr *track) {
	d.starts++
	stream := fnv.New64a()
	_, _ = io.WriteString(stream, Name+strconv.Itoa(d.starts)) // a hash takes any write
	d.start(tr, *rand.NewPCG(d.seed, stream.Sum64()))
}

// Start begins the selected stage, or a route from its first, from rest and with a fresh clock.
func (s *System) Start(e ecs.Entity) error {
	return s.runCommand(e, func(d *drive, settings *Drive) { s.startDrive(d, d.selectedTrack(settings)) })
}

// Next selects the table's next row, or after the last its first, and begins it unless the drive is idle.
// On a route it skips to the branch on the car's side instead, and keeps the time left; after a goal comes the first stage.
func (s *System) Next(e ecs.Entity) error {
	return s.runCommand(e, func(d *drive, settings *Drive) {
		if !d.route {
			settings.Which = (slices.Index(d.tracks, d.selectedTrack(settings)) + 1) % len(d.tracks)
			d.loaded.Which = settings.Which
		}
		branch := d.here.nextLeg().track // nil at a goal, and if this is not a route
		next := cmp.Or(branch, d.selectedTrack(settings))
		switch {
		case d.phase == Idle:
			d.park(next)
		case branch == nil:
			s.startDrive(d, next)
		default:
			s.skipToBranch(d, branch)
		}
	})
}

// skipToBranch starts the next stage of a route from rest, and keeps the time left and the record of the route so far.
func (s *System) skipToBranch(d *drive, branch *track) {
	timeLeft := d.clock
	visited := slices.Clone(d.visited)
	checkpoints := d.checkpoints
	s.startDrive(d, branch)
	d.clock += timeLeft
	d.visited = visited
	d.checkpoints = checkpoints
	d.recordCheckpoint()
}

// Quit abandons the drive. The road stays on the screen, and stands still until the next Start.
func (s *System) Quit(e ecs.Entity) error {
	return s.runCommand(e, func(d *drive, _ *Drive) { d.quit() })
}

// SetControls sets the wheel, the pedals and the gear, which hold until the next call, and through Start.
// A number out of range is clamped. A NaN or an unknown gear is an error, and changes nothing.
func (s *System) SetControls(e ecs.Entity, controls Controls) error {
	return s.changeControls(e, func(c *Controls) { *c = controls })
}

// changeControls lets change edit a drive's controls, and puts them back if the result is invalid.
func (s *System) changeControls(e ecs.Entity, change func(*Controls)) error {
	d, _, err := s.needDrive(e)
	if err != nil {
		return err
	}
	before := d.controls
	change(&d.controls)
	if err := d.controls.clampToRange(); err != nil {
		d.controls = before
		return err
	}
	d.status.Throttle = d.controls.Throttle
	d.status.Brake = d.controls.Brake
	d.status.Gear = d.controls.Gear
	return nil
}
