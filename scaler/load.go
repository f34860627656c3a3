package scaler

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/jengine-go/jengine/internal/datatable"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Check makes the checks that a scene's cd_drive must pass as it loads, for a game's own tests. files is the assets
// folder, and may be nil for a drive that names no file. The error has a line for each stage that is wrong.
func Check(files fs.FS, d Drive, opts ...Option) error {
	t, err := resolveTuning(opts)
	if err != nil {
		return err
	}
	h, err := pack.NewHost(pack.Config{Assets: files, Packages: []pack.Package{assets.New()}})
	if err != nil {
		return err
	}
	defer h.Close()
	_, err = load(h, &d, t)
	return err
}

// load reads a drive's table and arts, and builds its course. It fails for a course that cannot be driven.
func load(h *pack.Host, d *Drive, t *Tuning) (*course, error) {
	stages, locate, err := readStages(h.Assets(), d)
	if err != nil {
		return nil, err
	}
	if err := checkWhich(d.Which, len(stages)); err != nil {
		return nil, err
	}
	arts, err := newArtLoader(assets.From(h), d, stages)
	if err != nil {
		return nil, err
	}
	scenery, err := newPlanter(arts, d, stages)
	if err != nil {
		return nil, err
	}
	carArts, err := loadCars(arts, d)
	if err != nil {
		return nil, err
	}
	c := &course{Tuning: t, carArts: carArts, route: d.Route, crashes: d.Crashes}
	errs := c.buildTracks(stages)
	if len(errs) == 0 {
		for _, tr := range c.tracks {
			if err := scenery.plant(tr); err != nil {
				errs = append(errs, stageError{track: tr, err: err})
			}
		}
		errs = append(errs, c.validate()...)
	}
	var located []error
	for _, e := range errs {
		located = append(located, locate(slices.Index(c.tracks, e.track), e.err))
	}
	return c, errors.Join(located...)
}

// checkWhich checks that a drive's Which is the index of one of its stages.
func checkWhich(which, stages int) error {
	return checkFields(inRange("which", float64(which), 0, float64(stages-1)))
}

// locator adds to an error the place of the stage that it is about, which is given by its index.
type locator func(stage int, err error) error

// readStages returns a drive's stages, from its Stages field or from its table.
func readStages(files fs.FS, d *Drive) ([]Stage, locator, error) {
	source := d.Tables.Stages
	switch {
	case len(d.Stages) > 0 && source != "":
		return nil, nil, errors.New("it has both Stages and tables.stages")
	case len(d.Stages) > 0:
		stages := slices.Clone(d.Stages)
		locate := func(i int, err error) error { return fmt.Errorf("stage %q: %w", stages[i].ID, err) }
		return stages, locate, checkStageCount("Stages", len(stages))
	case source == "":
		return nil, nil, errors.New(`tables.stages must name a table of stages, such as "data/cd_stages"`)
	}
	table, err := datatable.Read(files, source)
	if err != nil {
		return nil, nil, err
	}
	if err := checkStageCount(source, len(table.Rows)); err != nil {
		return nil, nil, err
	}
	stages, err := datatable.Decode(table, Stage{})
	if err != nil {
		return nil, nil, err
	}
	locate := func(i int, err error) error { return table.Rows[i].Locate(err) }
	return stages, locate, nil
}

func checkStageCount(source string, stages int) error {
	if stages < 1 || stages > maxStages {
		return fmt.Errorf("%s has %d stages, and must have from 1 to %d", source, stages, maxStages)
	}
	return nil
}
