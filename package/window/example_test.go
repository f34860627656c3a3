package window_test

import (
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/render"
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

// A test can check a game's shaders, with no display.
func ExampleCheckShader() {
	const source = `//kage:unit pixels
package main

var Tint vec4

func Fragment(dstPos vec4, srcPos vec2, color vec4) vec4 { return color * Tint }
`
	shader := &render.Shader{Name: "tint.kage", Source: []byte(source)}
	fmt.Println(window.CheckShader(shader, map[string]render.Uniform{"Tint": {1, 0}}))
	// Output: tint.kage:4:5: the uniform Tint was given 2 numbers, and takes 4
}
