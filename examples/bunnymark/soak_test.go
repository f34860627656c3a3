package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/internal/soak"
	pack "github.com/jengine-go/jengine/package"
)

func BenchmarkSoak(b *testing.B) {
	soak.Run(b, jengine.WithScene("meadow", func(h *pack.Host) error {
		populate(h, 500)
		return nil
	}))
}
