package audio_test

import (
	"fmt"
	"log"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/audio"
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
