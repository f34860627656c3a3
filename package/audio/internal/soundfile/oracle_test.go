//go:build oracle

package soundfile_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// These tests hold the readers against the formats' own tools, for every kind of file that the encoders make. They need
// lame, mpg123 and vorbis-tools, and take a minute: go test -tags oracle ./package/audio/internal/soundfile

func run(t *testing.T, command string) []byte {
	t.Helper()
	words := strings.Fields(command)
	out, err := exec.CommandContext(t.Context(), words[0], words[1:]...).Output()
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return out
}

// writeMusic writes raw stereo that asks much of an encoder: silence, tones, a silent side, drum hits and steady noise.
func writeMusic(t *testing.T, rate, frames int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var samples []int16
	for i := range frames {
		seconds := float64(i) / float64(rate)
		left, right := 0.3*math.Sin(2*math.Pi*220*seconds), 0.2*math.Sin(2*math.Pi*330*seconds)
		switch 8 * i / frames {
		case 0:
			left, right = 0, 0
		case 1:
			left = 0
		case 2, 3, 7:
			hit := (random.Float64() - 0.5) * math.Exp(-float64(i%2500)/150)
			left, right = left+hit, left+0.9*hit
		case 4, 5, 6:
			left, right = left+0.4*(random.Float64()-0.5), right+0.4*(random.Float64()-0.5)
		}
		samples = append(samples, int16(left*32767), int16(right*32767))
	}
	path := filepath.Join(t.TempDir(), "music.raw")
	data, _ := binary.Append(nil, binary.LittleEndian, samples)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// compare returns the largest difference between samples and a tool's, and the power of the differences in decibels under theirs.
func compare(t *testing.T, name string, got []int16, raw []byte) (worst, decibels float64) {
	if len(got) != len(raw)/2 {
		t.Errorf("%s: %d samples, want %d", name, len(got), len(raw)/2)
		return 0, math.Inf(1)
	}
	var signal, noise float64
	for i, sample := range got {
		want := float64(int16(binary.LittleEndian.Uint16(raw[2*i:])))
		worst = max(worst, math.Abs(float64(sample)-want))
		signal += want * want
		noise += math.Pow(float64(sample)-want, 2)
	}
	return worst, 10 * math.Log10(signal/noise)
}

func TestEveryMP3OfLameMatchesMpg123(t *testing.T) {
	for _, rate := range []int{16000, 22050, 24000, 32000, 44100, 48000} {
		bitrates := "8 16 24 32 40 48 56 64 80 96 112 128 144 160"
		if rate >= 32000 {
			bitrates = "32 40 48 56 64 80 96 112 128 160 192 224 256 320"
		}
		settings := []string{"-V 0", "-V 5", "-V 9", "--abr 56", "-b 64 -p", "-b 96 --nores", "-b 96 -t"}
		for bitrate := range strings.FieldsSeq(bitrates) {
			settings = append(settings, "-b "+bitrate)
		}
		raw := writeMusic(t, rate, 30000)
		least := map[bool]float64{false: math.Inf(1), true: math.Inf(1)}
		for _, setting := range settings {
			for _, mode := range []string{"-m m -a", "-m s", "-m j", "-m f", "-m d"} {
				if rate == 24000 && setting == "-b 8" && mode != "-m m -a" {
					continue // a packet has three bytes of data, and mpg123 differs from libmad, which gives what we do
				}
				name := fmt.Sprintf("-s %[1]v --resample %[1]v %s %s", float64(rate)/1000, setting, mode)
				run(t, fmt.Sprintf("lame --quiet -r %s %s %[2]s.mp3", name, raw))
				file := readFile(t, raw+".mp3")
				layout, samples := decode(t, file)
				wantSameFromAnyPlace(t, name, file, samples)
				worst, decibels := compare(t, name, samples[2*layout.Lead:len(samples)-2*layout.Trail], run(t, "mpg123 -q --stereo -s "+raw+".mp3"))
				// In short blocks, the library leaves a part of the highest band as middle and side.
				joint := mode == "-m j" || mode == "-m f"
				least[joint] = min(least[joint], decibels)
				if decibels < 25 || decibels < 70 && !joint {
					t.Errorf("%s: the differences are %.0f dB down, and reach %v", name, decibels, worst)
				}
			}
		}
		t.Logf("%d Hz: the differences are at least %.0f dB down, and %.0f in joint stereo", rate, least[false], least[true])
	}
}

func TestEveryOggOfOggencMatchesOggdec(t *testing.T) {
	for _, rate := range []int{1000, 4000, 8000, 11025, 16000, 22050, 32000, 44100, 48000, 96000, 192000} {
		raw := writeMusic(t, rate, 60001)
		for _, setting := range []string{"-q -1", "-q 3", "-q 10", "-q 3 --downmix", "-q 3 --skeleton"} {
			name := fmt.Sprintf("-R %d %s", rate, setting)
			run(t, fmt.Sprintf("oggenc -Q -r %s %s -o %[2]s.ogg", name, raw))
			file := readFile(t, raw+".ogg")
			_, samples := decode(t, file)
			wantSameFromAnyPlace(t, name, file, samples)
			if worst, _ := compare(t, name, samples, run(t, "oggdec -Q -R -o - "+raw+".ogg")); worst > 2 {
				t.Errorf("%s: the differences reach %v", name, worst)
			}
		}
	}
}
