package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
)

func TestTheBunniesPassTheSyncTest(t *testing.T) {
	jengine.SyncTest(t, 120, jengine.WithScene("meadow", func(h *pack.Host) error {
		compare(h, populate(h, 100))
		return nil
	}))
}
