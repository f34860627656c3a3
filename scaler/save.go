package scaler

import (
	"fmt"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

const saveVersion = 1

// savedDrives is the package's part of an engine's save. Players keep saves, so no field of these types may be renamed.
type savedDrives struct {
	Version int
	Drives  []savedDrive // in the order in which they are stepped
}

type savedDrive struct {
	Entity ecs.Entity
	Seed   string // in decimal, since plain data would round a large number
	Starts int
	Run    savedRun
	Events []Event // those that the next frame is to read
}

// keptDrives is the package's kept variable. A snapshot holds the drives, and a save holds what MarshalData gives.
type keptDrives struct {
	system *System   `keep:"-"` // nil in the zero value, on which an engine first tries a save
	drives *[]*drive // the system's
}

// MarshalData returns a savedDrives as plain data.
func (k *keptDrives) MarshalData() (any, error) {
	all := savedDrives{Version: saveVersion}
	for _, d := range *k.drives {
		r, err := d.toSaved()
		if err != nil {
			return nil, err
		}
		all.Drives = append(all.Drives, savedDrive{
			Entity: d.entity, Seed: strconv.FormatUint(d.seed, 10), Starts: d.starts, Run: r, Events: d.status.Events.List(),
		})
	}
	return script.Encode(all)
}

// UnmarshalData resumes the drives, which their components' OnAdd has just parked.
func (k *keptDrives) UnmarshalData(data any) error {
	var header struct{ Version int }
	if err := script.DecodeWith(data, &header, script.DecodeOptions{IgnoreUnknown: true}); err != nil {
		return err
	}
	if header.Version != saveVersion {
		return fmt.Errorf("the drives are saved in version %d, and this engine reads version %d", header.Version, saveVersion)
	}
	var all savedDrives
	if err := script.Decode(data, &all); err != nil || k.system == nil {
		return err
	}
	for i := range all.Drives {
		if err := k.system.resume(&all.Drives[i]); err != nil {
			return fmt.Errorf("%s: %w", k.system.host.Describe(all.Drives[i].Entity), err)
		}
	}
	return nil
}

// resume puts a drive back as it was saved, and makes it the last to be stepped.
func (s *System) resume(saved *savedDrive) error {
	d, _, err := s.needDrive(saved.Entity)
	if err != nil {
		return err
	}
	d.starts = saved.Starts
	d.seed, err = strconv.ParseUint(saved.Seed, 10, 64)
	if err != nil {
		return plaindata.At("seed", plaindata.Mismatch("a whole number as text", saved.Seed))
	}
	restored, err := d.restoreRun(&saved.Run)
	if err != nil {
		return plaindata.At("run", err)
	}
	d.run = restored
	d.fillStatus(&d.status)
	d.status.Events = pack.Events[Event]{}
	for _, event := range saved.Events {
		event.Entity = d.entity
		d.status.Events.Raise(s.host, event)
	}
	s.drives = append(s.drivesWithout(d), d)
	return nil
}
