package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/internal/soak"
	pack "github.com/jengine-go/jengine/package"
)

func BenchmarkSoak(b *testing.B) {
	soak.Run(b, append(options(), jengine.WithPackages(pack.Func(addAutopilot)))...)
}
