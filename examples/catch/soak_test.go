package main

import (
	"testing"

	"github.com/jengine-go/jengine/examples/internal/soak"
)

func BenchmarkSoak(b *testing.B) { soak.Run(b, append(options(), soak.RandomInput())...) }
