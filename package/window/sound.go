package window

import (
	"context"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/jengine-go/jengine/package/audio"
)

// deviceBuffer trades delay for gaps. The player's own buffer must cover it, and a late wake-up besides.
const deviceBuffer = 30 * time.Millisecond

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
	var player *oto.Player
	name := w.shownTitle()
	go func() {
		device, ready, err := oto.NewContext(&oto.NewContextOptions{
			SampleRate: audio.SampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: buffer, ApplicationName: name,
		})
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
				w.host.Logger().Info("there is no sound device, so the game is silent", "cause", err)
			} else if ctx.Err() == nil {
				const bytesPerFrame = 8
				player = device.NewPlayer(mixer.Output())
				player.SetBufferSize(int(2*buffer.Seconds()*audio.SampleRate) * bytesPerFrame)
				player.Play()
			}
		})
	}()
	return func() {
		if cancel(); player != nil {
			player.PauseAndStopReading()
		}
	}
}
