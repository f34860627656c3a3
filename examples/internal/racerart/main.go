// Racerart makes the atlas and the music of an arcade racer in examples, under the current folder's assets.
//
//	go run ../internal/racerart coral|sunset
package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"strings"
)

func main() {
	var art atlas
	var music tune
	game := strings.Join(os.Args[1:], " ")
	switch game {
	case "coral":
		art, music = coralAtlas(), coralTune()
	case "sunset":
		art, music = sunsetAtlas(), sunsetTune()
	default:
		log.Fatal("usage: racerart coral|sunset")
	}
	artErr := art.write("assets/atlases/" + game)
	musicErr := os.WriteFile("assets/sounds/theme.wav", encodeWAV(music.samples()), 0o644)
	if err := errors.Join(artErr, musicErr); err != nil {
		log.Fatal(err)
	}
}

// commonAtlas paints the frames that both games have. The names of the roadside objects and the traffic get a prefix.
func commonAtlas(prefix string, playerCar model) atlas {
	frames := atlas{
		"clouds":  clouds(),
		"islands": islands(),
		"hills":   hills(),
		"peaks":   peaks(),
		"sun":     sun(),
		"smoke":   smoke(),
		"shadow":  shadow(),
	}
	objects := atlas{
		"palm":       palm(),
		"bush":       bush(leafGreen, noBlooms),
		"flowers":    bush(leafGreen, 0xff5f9e),
		"rock":       rock(stoneGrey),
		"chevron":    chevron(),
		"boat":       boat(),
		"parasol":    parasol(),
		"hut":        house(0xfff1d6, 0x1fa6a0),
		"lighthouse": lighthouse(),
		"lamp":       lamp(),
		"start":      gate("START", 0x1746b8),
		"goal":       gate("GOAL", 0xd8232f),
		"car_a":      trafficFrame(saloon(0x2f7bf0)),
		"car_b":      trafficFrame(hatchback(0xf5f0e6)),
		"car_c":      trafficFrame(hatchback(0x27b56b)),
		"truck":      trafficFrame(truck(0xf08a1d)),
	}
	for name, frame := range objects {
		frames[prefix+name] = frame
	}
	for lean := -2; lean <= 2; lean++ {
		frames[fmt.Sprint("car", lean+2)] = steeringFrame(playerCar, lean, false)
		frames[fmt.Sprint("brake", lean+2)] = steeringFrame(playerCar, lean, true)
	}
	const tumbleFrames = 12
	for i := range tumbleFrames {
		frames[fmt.Sprint("tumble", i)] = tumbleFrame(playerCar, float64(i)/tumbleFrames)
	}
	return frames
}

// coralAtlas paints every frame of Coral Drive.
func coralAtlas() atlas {
	frames := commonAtlas("cd_", coupe(0xffc21a))
	maps.Copy(frames, atlas{
		"logo":     logo("CORAL", "DRIVE", ramp{0xffffff, 0xa8fff0, 0x17b8d8, 0xffe7d0, 0xff6f61}),
		"stars":    stars(),
		"skyline":  skyline(),
		"cd_sign":  billboard("REEF", "DIVE CLUB", ramp{0x0b5fc4, 0x22d3c5}),
		"cd_coral": rock(ramp{0x6b2a4a, 0xb8485e, 0xf0786b, 0xffb48f, 0xffe0bd}),
		"cd_tree":  tree(leafGreen),
		"cd_tower": tower(0x2b2f66, 0x35f0e0),
	})
	return frames
}

// sunsetAtlas paints every frame of Sunset Coast.
func sunsetAtlas() atlas {
	frames := commonAtlas("", roadster(0xe81c28))
	maps.Copy(frames, atlas{
		"logo":       logo("SUNSET", "COAST", ramp{0xfffbd0, 0xffd23f, 0xff7a1a, 0xff3d7f, 0x8a2be2}),
		"stars":      stars(),
		"skyline":    skyline(),
		"mesas":      mesas(),
		"checkpoint": gate("CHECKPOINT", 0x0f8f5a),
		"fork":       forkSign(),
		"tower":      tower(0x2b2f66, 0xff4fa3),
		"block":      tower(0x3d2a5c, 0x35f0e0),
		"cola":       billboard("FIZZ", "ICE COLD", ramp{0xc4122f, 0xff7a3c}),
		"motel":      billboard("MOTEL", "NEXT EXIT", ramp{0x3a1c8c, 0xe0409a}),
		"oak":        tree(leafGreen),
		"maple":      tree(ramp{0x521a12, 0x9c2c14, 0xdc5a1a, 0xf79a2a, 0xffd65c}),
		"cherry":     tree(ramp{0x7c3560, 0xc8608f, 0xf294b8, 0xffc4d8, 0xfff0f4}),
		"pine":       pine(false),
		"fir":        pine(true),
		"cypress":    cypress(),
		"poppies":    bush(leafGreen, 0xff3524),
		"sunflowers": bush(leafGreen, 0xffd21f),
		"scrub":      bush(ramp{0x45381c, 0x6f6128, 0x9c8f3e, 0xc9bd66}, noBlooms),
		"cactus":     cactus(),
		"boulder":    rock(stoneRed),
		"butte":      butte(stoneRed),
		"crag":       butte(ramp{0x140c14, 0x2e1c26, 0x54303a, 0x8c4438, 0xe86a2a}),
		"column":     column(),
		"windmill":   windmill(),
		"cottage":    house(0xf7e6c4, 0xc2452d),
	})
	return frames
}
