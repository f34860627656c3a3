package main

import (
	"testing"

	"github.com/jengine-go/jengine/examples/internal/touchtest"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func TestItIsPlayedByTouchAlone(t *testing.T) {
	t.Parallel()
	touchtest.Race(t, enginetest.Start(t, options(false)...).Host, "coral")
}
