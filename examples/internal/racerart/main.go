// Racerart makes the atlas and the music of an arcade racer in examples, under the current folder's assets.
//
//	go run ../internal/racerart coral|sunset
package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
)

type sheet map[string]*canvas

func main() {
	var art sheet
	var music tune
	switch strings.Join(os.Args[1:], " ") {
	case "coral":
		art, music = coral(), coralTune()
	case "sunset":
		art, music = sunset(), sunsetTune()
	default:
		log.Fatal("usage: racerart coral|sunset")
	}
	if err := errors.Join(art.write("assets/atlases/"+os.Args[1]), os.WriteFile("assets/sounds/theme.wav", music.wav(), 0o644)); err != nil {
		log.Fatal(err)
	}
}

// common is what both games have.
func common(prefix string, player model) sheet {
	s := sheet{
		"clouds": clouds(), "islands": islands(), "hills": hills(), "peaks": peaks(), "sun": sun(), "smoke": smoke(), "shadow": shadow(),
	}
	for name, art := range (sheet{
		"palm": palm(), "bush": bush(leafGreen, 0), "flowers": bush(leafGreen, 0xff5f9e), "rock": rock(stoneGrey), "chevron": chevron(),
		"boat": boat(), "parasol": parasol(), "hut": house(0xfff1d6, 0x1fa6a0), "lighthouse": lighthouse(), "lamp": lamp(),
		"start": gate("START", 0x1746b8), "goal": gate("GOAL", 0xd8232f),
		"car_a": traffic(saloon(0x2f7bf0)), "car_b": traffic(hatchback(0xf5f0e6)), "car_c": traffic(hatchback(0x27b56b)), "truck": traffic(truck(0xf08a1d)),
	}) {
		s[prefix+name] = art
	}
	for lean := -2; lean <= 2; lean++ {
		s[fmt.Sprint("car", lean+2)], s[fmt.Sprint("brake", lean+2)] = steering(player, lean, false), steering(player, lean, true)
	}
	for i := range 12 {
		s[fmt.Sprint("tumble", i)] = tumbling(player, float64(i)/12)
	}
	return s
}

func coral() sheet {
	s := common("cd_", coupe(0xffc21a))
	maps.Copy(s, sheet{
		"logo": logo("CORAL", "DRIVE", ramp{0xffffff, 0xa8fff0, 0x17b8d8, 0xffe7d0, 0xff6f61}), "stars": stars(), "skyline": skyline(),
		"cd_sign": billboard("REEF", "DIVE CLUB", ramp{0x0b5fc4, 0x22d3c5}), "cd_coral": rock(ramp{0x6b2a4a, 0xb8485e, 0xf0786b, 0xffb48f, 0xffe0bd}),
		"cd_tree": tree(leafGreen), "cd_tower": tower(0x2b2f66, 0x35f0e0),
	})
	return s
}

func sunset() sheet {
	s := common("", roadster(0xe81c28))
	maps.Copy(s, sheet{
		"logo":  logo("SUNSET", "COAST", ramp{0xfffbd0, 0xffd23f, 0xff7a1a, 0xff3d7f, 0x8a2be2}),
		"stars": stars(), "skyline": skyline(), "mesas": mesas(),
		"checkpoint": gate("CHECKPOINT", 0x0f8f5a), "fork": forkSign(), "tower": tower(0x2b2f66, 0xff4fa3), "block": tower(0x3d2a5c, 0x35f0e0),
		"cola": billboard("FIZZ", "ICE COLD", ramp{0xc4122f, 0xff7a3c}), "motel": billboard("MOTEL", "NEXT EXIT", ramp{0x3a1c8c, 0xe0409a}),
		"oak": tree(leafGreen), "maple": tree(ramp{0x521a12, 0x9c2c14, 0xdc5a1a, 0xf79a2a, 0xffd65c}),
		"cherry": tree(ramp{0x7c3560, 0xc8608f, 0xf294b8, 0xffc4d8, 0xfff0f4}), "pine": pine(false), "fir": pine(true), "cypress": cypress(),
		"poppies": bush(leafGreen, 0xff3524), "sunflowers": bush(leafGreen, 0xffd21f), "scrub": bush(ramp{0x45381c, 0x6f6128, 0x9c8f3e, 0xc9bd66}, 0),
		"cactus": cactus(), "boulder": rock(stoneRed), "butte": butte(stoneRed), "crag": butte(ramp{0x140c14, 0x2e1c26, 0x54303a, 0x8c4438, 0xe86a2a}),
		"column": column(), "windmill": windmill(), "cottage": house(0xf7e6c4, 0xc2452d),
	})
	return s
}

// write packs the frames on shelves, tallest first, into name.png and name.json.
func (s sheet) write(name string) error {
	const width = 1280
	names := slices.SortedFunc(maps.Keys(s), func(a, b string) int { return cmp.Or(cmp.Compare(s[b].h, s[a].h), cmp.Compare(a, b)) })
	page := image.NewNRGBA(image.Rect(0, 0, width, 4096))
	var at image.Point
	var bottom int
	var lines []string
	for _, frame := range names {
		size := s[frame].Rect.Size()
		if at.X+size.X > width {
			at = image.Pt(0, bottom)
		}
		draw.Draw(page, s[frame].Rect.Add(at), s[frame], image.Point{}, draw.Src)
		lines = append(lines, fmt.Sprintf(`  %q: {"frame": {"x": %d, "y": %d, "w": %d, "h": %d}}`, frame, at.X, at.Y, size.X, size.Y))
		at.X, bottom = at.X+size.X, max(bottom, at.Y+size.Y)
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, page.SubImage(image.Rect(0, 0, width, bottom))); err != nil {
		return err
	}
	index := "{\"frames\": {\n" + strings.Join(lines, ",\n") + "\n}}\n"
	return errors.Join(os.WriteFile(name+".png", encoded.Bytes(), 0o644), os.WriteFile(name+".json", []byte(index), 0o644))
}
