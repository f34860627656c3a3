package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/internal/soak"
)

func BenchmarkSoak(b *testing.B) { soak.Run(b, jengine.WithScene("play", play), soak.RandomInput()) }
