package main

import (
	"testing"

	"github.com/jengine-go/jengine/examples/internal/realmtest"
	pack "github.com/jengine-go/jengine/package"
)

func TestItIsWalkedAndTalkedByTouchAlone(t *testing.T) {
	t.Parallel()
	realmtest.Start(t, options()...).PlayByTouch("crown", pack.V(98, 319), pack.V(320, 156))
}
