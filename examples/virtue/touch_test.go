package main

import (
	"testing"

	"github.com/jengine-go/jengine/examples/internal/realmtest"
	pack "github.com/jengine-go/jengine/package"
)

func TestItIsWalkedAndTalkedByTouchAlone(t *testing.T) {
	t.Parallel()
	realmtest.Start(t, options()...).PlayByTouch("virtue", pack.V(26, 305), pack.V(216, 140))
}
