package window_test

import (
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/window"
)

// Nothing opens until Run, so an engine with a window can still be stepped in a test.
func Example() {
	eng, err := jengine.New(jengine.WithPackages(window.New(window.WithTitle("Demo"), window.WithFullscreen())))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	eng.Step(1.0 / 60)
	fmt.Println(window.From(eng.Host()).Fullscreen())
	// Output: true
}

// A program with its own Ebitengine loop, which also draws on the raw picture.
func ExampleWindow_Game() {
	eng, err := jengine.New(jengine.WithPackages(window.New()))
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	window.Drawn.On(eng.Host(), func(screen *ebiten.Image) { ebitenutil.DebugPrint(screen, "Ebitengine was here") })
	if err := ebiten.RunGame(window.From(eng.Host()).Game()); err != nil {
		log.Print(err)
	}
}
