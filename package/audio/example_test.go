package audio_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/transform"
)

func Example() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()

	note := audio.From(eng.Host()).Beep(audio.Tone{Wave: audio.Saw, Freq: 80}, audio.Loop())
	note.SetPitch(2)
	eng.Step(0.1)
	fmt.Println(note.Playing(), note.Position())
	// Output: true 0.2
}

// Music plays its intro once, and then repeats the rest. A game would name a file in place of the tone.
func ExampleLoopBetween() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	mixer := audio.From(eng.Host())
	theme, err := audio.Synthesize(audio.Tone{Duration: 1})
	eng.Host().Report(err)
	mixer.Add("theme", theme)

	music := mixer.PlayMusic("theme", audio.LoopBetween(0.5, 1))
	for range 6 {
		eng.Step(0.25)
		fmt.Print(music.Position(), "; ")
	}
	// Output: 0.25; 0.5; 0.75; 0.5; 0.75; 0.5;
}

// A loop is heard from where its entity is, and stops with it.
func ExampleFollow() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()

	torch := h.Spawn(transform.At(500, 100))
	crackle := audio.From(h).Beep(audio.Tone{Wave: audio.Noise}, audio.Loop(), audio.Follow(torch), audio.Falloff(50, 400))
	eng.Step(0.1)
	fmt.Println(crackle.Playing())
	h.Destroy(torch)
	eng.Step(0.1)
	fmt.Println(crackle.Playing())
	// Output:
	// true
	// false
}
