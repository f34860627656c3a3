package scaler

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/script/plaindata"
)

// newArtLoader checks a drive's sheet and its lists of arts, and returns a loader for them.
func newArtLoader(library *assets.Library, d *Drive, stages []Stage) (*artLoader, error) {
	arts := &artLoader{library: library, sheet: string(d.Sheet), propNames: d.Props, loadedProps: map[string]*art{}}
	if arts.sheet != "" {
		if _, err := library.Image(arts.sheet); err != nil {
			return nil, plaindata.At("sheet", err)
		}
	}
	if err := errors.Join(checkArtCount("props", d.Props), checkArtCount("cars", d.Cars)); err != nil {
		return nil, err
	}
	if len(d.Aspects) > len(d.Props) || len(d.CarAspects) > len(d.Cars) {
		return nil, fmt.Errorf("it has %d aspects for %d props, and %d car_aspects for %d cars",
			len(d.Aspects), len(d.Props), len(d.CarAspects), len(d.Cars))
	}
	for _, s := range stages {
		arts.gateNames = append(arts.gateNames, s.Gate, s.GoalGate)
	}
	return arts, nil
}

func checkArtCount(key string, names []string) error {
	if len(names) > maxArts {
		return plaindata.At(key, fmt.Errorf("it has %d arts, and may have %d", len(names), maxArts))
	}
	return nil
}

// aspectAt returns the i'th of a list of aspects, or 0, which means the art's own, if the list is too short.
func aspectAt(aspects []float64, i int) float64 {
	if i < len(aspects) {
		return aspects[i]
	}
	return 0
}

// newPlanter loads a drive's props, and returns a planter that scatters them along stages that have no scenery rules.
// Props that a stage uses as a gate or a sign are not scattered.
func newPlanter(arts *artLoader, d *Drive, stages []Stage) (*planter, error) {
	const spacing = 7 // segments from one scattered prop to the next
	var signNames []string
	for _, s := range stages {
		signNames = append(signNames, s.ForkSign)
	}
	pl := &planter{findArt: func(name string) (*art, error) { return arts.loadProp(name, 0) }}
	for i, name := range d.Props {
		if _, err := arts.loadProp(name, aspectAt(d.Aspects, i)); err != nil {
			return nil, plaindata.At("props", err)
		}
		if !slices.Contains(arts.gateNames, name) && !slices.Contains(signNames, name) {
			rule := Scenery{Art: name, Every: spacing * len(d.Props), From: spacing * i, Spread: 2, Solid: true}
			pl.defaultRules = append(pl.defaultRules, rule)
		}
	}
	return pl, nil
}

// loadCars returns the arts of the traffic: those that the drive lists, or else a plain car in each colour.
func loadCars(arts *artLoader, d *Drive) ([]*art, error) {
	var cars []*art
	if len(d.Cars) == 0 {
		for i := range plainCarColors {
			cars = append(cars, new(plainCar(i)))
		}
		return cars, nil
	}
	for i, name := range d.Cars {
		loaded, err := arts.load(name, aspectAt(d.CarAspects, i), plainCar(i))
		if err != nil {
			return nil, plaindata.At("cars", err)
		}
		cars = append(cars, loaded)
	}
	return cars, nil
}
