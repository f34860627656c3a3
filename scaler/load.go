package scaler

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/jengine-go/jengine/internal/datatable"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Check runs the refusal that a scene's cd_drive meets as it loads, for a game's own tests. files is the assets
// folder, and may be nil for a drive that names no file. The error has a line for each stage at fault.
func Check(files fs.FS, d Drive, opts ...Option) error {
	t, err := tune(opts)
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

// load reads a drive's table and arts, and refuses what cannot be driven.
func load(h *pack.Host, d *Drive, t *Tuning) (*course, error) {
	stages, locate, err := readStages(h.Assets(), d)
	if err != nil {
		return nil, err
	}
	if err := checkFields(bound{"which", float64(d.Which), 0, float64(len(stages) - 1)}); err != nil {
		return nil, err
	}
	c := &course{Tuning: t, route: d.Route, crashes: d.Crashes}
	pl, err := c.loadArts(assets.From(h), d, stages)
	if err != nil {
		return nil, err
	}
	faults := c.lay(stages)
	if len(faults) == 0 {
		for _, tr := range c.tracks {
			if err := pl.plant(tr); err != nil {
				faults = append(faults, fault{tr, err})
			}
		}
		faults = append(faults, c.refuse()...)
	}
	var all []error
	for _, f := range faults {
		all = append(all, locate(slices.Index(c.tracks, f.stage), f.err))
	}
	return c, errors.Join(all...)
}

// readStages also returns a function that says where a stage's error is.
func readStages(files fs.FS, d *Drive) (stages []Stage, locate func(int, error) error, err error) {
	source := d.Tables.Stages
	switch {
	case len(d.Stages) > 0 && source != "":
		return nil, nil, errors.New("it has both Stages and tables.stages")
	case len(d.Stages) > 0:
		stages, err = slices.Clone(d.Stages), checkCount("Stages", len(d.Stages))
		locate = func(i int, err error) error { return fmt.Errorf("stage %q: %w", stages[i].ID, err) }
	case source == "":
		return nil, nil, errors.New(`tables.stages must name a table of stages, such as "data/cd_stages"`)
	default:
		table, err := datatable.Read(files, source)
		if err == nil {
			err = checkCount(source, len(table.Rows))
		}
		if err == nil {
			stages, err = datatable.Decode(table, Stage{})
		}
		if err != nil {
			return nil, nil, err
		}
		locate = func(i int, err error) error { return table.Rows[i].Locate(err) }
	}
	return stages, locate, err
}

func checkCount(source string, stages int) error {
	if stages < 1 || stages > maxStages {
		return fmt.Errorf("%s has %d stages, and must have from 1 to %d", source, stages, maxStages)
	}
	return nil
}

// loadArts finds the drive's cars, and returns a planter that knows its props.
func (c *course) loadArts(library *assets.Library, d *Drive, stages []Stage) (*planter, error) {
	g := &gallery{library: library, sheet: string(d.Sheet), listed: d.Props, arts: map[string]*art{}}
	if g.sheet != "" {
		if _, err := library.Image(g.sheet); err != nil {
			return nil, plaindata.At("sheet", err)
		}
	}
	tooMany := func(key string, arts []string) error {
		if len(arts) > maxArts {
			return plaindata.At(key, fmt.Errorf("it has %d arts, and may have %d", len(arts), maxArts))
		}
		return nil
	}
	if err := errors.Join(tooMany("props", d.Props), tooMany("cars", d.Cars)); err != nil {
		return nil, err
	}
	if len(d.Aspects) > len(d.Props) || len(d.CarAspects) > len(d.Cars) {
		return nil, fmt.Errorf("it has %d aspects for %d props, and %d car_aspects for %d cars", len(d.Aspects), len(d.Props), len(d.CarAspects), len(d.Cars))
	}
	aspect := func(list []float64, i int) float64 {
		if i < len(list) {
			return list[i]
		}
		return 0
	}
	var signs []string
	for _, s := range stages {
		g.gates, signs = append(g.gates, s.Gate, s.GoalGate), append(signs, s.ForkSign)
	}
	pl := &planter{art: func(name string) (*art, error) { return g.prop(name, 0) }}
	for i, name := range d.Props {
		if _, err := g.prop(name, aspect(d.Aspects, i)); err != nil {
			return nil, plaindata.At("props", err)
		}
		if !slices.Contains(g.gates, name) && !slices.Contains(signs, name) {
			pl.scatter = append(pl.scatter, Scenery{Art: name, Every: 7 * len(d.Props), From: 7 * i, Spread: 2, Solid: true})
		}
	}
	for i, name := range d.Cars {
		a, err := g.load(name, aspect(d.CarAspects, i), plainCar(i))
		if err != nil {
			return nil, plaindata.At("cars", err)
		}
		c.cars = append(c.cars, a)
	}
	for i := 0; len(d.Cars) == 0 && i < 4; i++ {
		c.cars = append(c.cars, new(plainCar(i)))
	}
	return pl, nil
}
