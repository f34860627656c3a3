package orbit

import (
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

func TestReverseGoesBackPastTheStart(t *testing.T) {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{transform.New(), New()}})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	moon := h.Spawn(transform.At(0, 0), pack.With(Orbit{Radius: 10, Speed: 90}))
	var lapped ecs.Entity
	Lapped.On(h, func(e ecs.Entity) { lapped = e })

	if _, err := h.Registry().Call("orbit_reverse", moon); err != nil {
		t.Fatal(err)
	}
	h.RunPhase(pack.PhasePhysics, 1)

	at := transform.From(h).Of(moon).Position
	if at.Sub(pack.V(0, -10)).Len() > 1e-9 || lapped != moon || h.Err() != nil {
		t.Errorf("at %v, lapped %v, errors %v", at, lapped, h.Err())
	}
}
