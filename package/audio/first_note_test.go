//go:build unix

package audio_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/audio"
)

func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// processorTime returns what the process has used, which other programs disturb less than they do the clock.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // these arguments cannot fail
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkFirstNote gives the processor's time from PlayMusic until the first frame of five minutes of music is mixed,
// and the memory that it then holds. The baseline decodes the file whole. It needs sox, lame and oggenc.
func BenchmarkFirstNote(b *testing.B) {
	folder := b.TempDir()
	run := func(command string) {
		words := strings.Fields(command)
		tool := exec.CommandContext(b.Context(), words[0], words[1:]...)
		tool.Dir = folder
		if err := tool.Run(); err != nil {
			b.Skipf("%s: %v", command, err)
		}
	}
	run("sox -R -r 44100 -n -c 2 -b 16 music.wav synth 300 pinknoise pinknoise synth sine mix 440 sine mix 660 vol 0.5")
	run("lame -f -b 128 music.wav 128kbps.mp3")
	run("lame -f -b 320 music.wav 320kbps.mp3")
	run("oggenc -q 4 music.wav -o q4.ogg")
	for _, name := range []string{"128kbps.mp3", "320kbps.mp3", "q4.ogg"} {
		for _, side := range []string{"baseline", "jengine"} {
			b.Run(name+"/"+side, func(b *testing.B) {
				var spent time.Duration
				var held float64
				for range b.N {
					r := start(b, jengine.WithAssets(os.DirFS(folder)))
					r.Frames(1)
					before := liveHeap()
					began := processorTime()
					if side == "baseline" {
						addWhole(r, name, filepath.Join(folder, name))
					}
					r.PlayMusic(name)
					r.listen(1)
					spent += processorTime() - began
					r.listen(60)
					held = liveHeap() - before
					r.Close()
				}
				b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N), "ns/op")
				b.ReportMetric(held/1e6, "MB")
			})
		}
	}
}

func addWhole(r *rig, name, path string) {
	data, err := os.ReadFile(path)
	r.Report(err)
	sound, err := audio.Decode(data)
	r.Report(err)
	r.Add(name, sound)
}
