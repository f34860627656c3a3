package assets_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/assets"
)

// An image that the program has made is cut into frames, and three of them become a clip.
func Example() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	library := assets.From(eng.Host())
	library.Add("hero", assets.NewImage(image.NewRGBA(image.Rect(0, 0, 64, 16))))
	if err := library.Slice("hero", assets.Grid{Width: 16, Height: 16}); err != nil {
		log.Fatal(err)
	}
	if err := library.AddClip("hero", "run", assets.Clip{From: 1, To: 3, FPS: 8}); err != nil {
		log.Fatal(err)
	}
	run, _ := library.Clip("hero", "run")
	fmt.Println(run.Frames, run.Durations)
	// Output: [1 2 3] [0.125 0.125 0.125]
}

// A map of where the player has been changes by a pixel at a time, and the window copies only those.
func ExampleTexture_ChangedIn() {
	explored := assets.NewImage(image.NewRGBA(image.Rect(0, 0, 256, 256))).Texture
	copied := explored.Version()

	explored.Pixels.Set(40, 7, color.White)
	explored.ChangedIn(image.Rect(40, 7, 41, 8))
	fmt.Println(explored.TakeChanges(copied)) // as the window does
	// Output: (40,7)-(41,8)
}
