package main

import (
	"testing"

	"github.com/jengine-go/jengine/examples/internal/soak"
)

func BenchmarkSoak(b *testing.B) {
	for _, lang := range []string{"lua", "js"} {
		b.Run(lang, func(b *testing.B) { soak.Run(b, append(options(lang), soak.RandomInput())...) })
	}
}
