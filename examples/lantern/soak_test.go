package main

import (
	"testing"

	"github.com/jengine-go/jengine/examples/internal/soak"
)

// The pilot plays each round, and a key pressed at random starts the next.
func BenchmarkSoak(b *testing.B) { soak.Run(b, append(options("play", pilot), soak.RandomInput())...) }
