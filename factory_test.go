package jengine_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
)

func TestALaunchedEnginesFactoryMakesTheGameAsItsOptionsHaveIt(t *testing.T) {
	t.Parallel()
	installs := 0
	counter := pack.New(pack.Meta{Name: "counter"}, func(*pack.Host) error {
		installs++
		return nil
	})
	outer, err := jengine.Factory(jengine.WithName("Game"))(pack.Launch{Packages: []pack.Package{counter}})
	if err != nil {
		t.Fatal(err)
	}
	defer outer.Close()
	inner, err := pack.Get[pack.Factory](outer)(pack.Launch{})
	if err != nil {
		t.Fatal(err)
	}
	defer inner.Close()
	if installs != 1 || inner.GameName() != "Game" {
		t.Errorf("the first launch's package was installed %d times, and the second engine is of %q", installs, inner.GameName())
	}
}
