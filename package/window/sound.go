package window

import (
	"context"
	"runtime"
	"strings"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/jengine-go/jengine/package/audio"
)

const (
	// deviceBuffer is how much sound the device holds. More would delay every sound, and less would leave gaps.
	deviceBuffer = 30 * time.Millisecond

	channels       = 2
	bytesPerSample = 4 // a float32
)

// playSound plays the engine's mixer until stop is called. The game never waits for the device, which may be
// missing, or in a browser held back until the first click or key.
func (w *Window) playSound(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	mixer := audio.From(w.host)
	if mixer == nil {
		return cancel
	}
	buffer := deviceBuffer
	if runtime.GOOS == "js" { // mixing shares the page's one thread with the frames
		buffer *= 2
	}
	deviceOptions := &oto.NewContextOptions{
		SampleRate:      audio.SampleRate,
		ChannelCount:    channels,
		Format:          oto.FormatFloat32LE,
		BufferSize:      buffer,
		ApplicationName: w.shownTitle(),
	}
	var player *oto.Player // belongs to the engine's goroutine
	go func() {
		quietSoundLibraries()
		device, ready, err := oto.NewContext(deviceOptions)
		if err == nil {
			select {
			case <-ready:
				err = device.Err()
			case <-ctx.Done():
				return
			}
		}
		w.host.Post(func() {
			if err != nil {
				cause, _, _ := strings.Cut(err.Error(), `, "`) // after the default device, it lists every other that was tried
				w.host.Logger().Info("there is no sound device, so the game is silent", "cause", cause)
				return
			}
			if ctx.Err() != nil {
				return
			}
			player = device.NewPlayer(mixer.Output())
			player.SetBufferSize(playerBufferBytes(buffer))
			player.Play()
		})
	}()
	return func() {
		cancel()
		if player != nil {
			player.PauseAndStopReading()
		}
	}
}

// playerBufferBytes returns the size of the player's buffer, for a device that holds so much sound. It is twice as
// long, so that the player can fill the device's even when its goroutine wakes late.
func playerBufferBytes(deviceHolds time.Duration) int {
	samplesPerChannel := int(2 * deviceHolds.Seconds() * audio.SampleRate)
	return samplesPerChannel * channels * bytesPerSample
}
