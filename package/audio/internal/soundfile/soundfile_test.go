package soundfile_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/package/audio/internal/soundfile"
)

func readFile(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func scan(file []byte) (*soundfile.Layout, error) {
	return soundfile.Scan(bytes.NewReader(file), int64(len(file)))
}

func decode(t testing.TB, file []byte) (*soundfile.Layout, []int16) {
	t.Helper()
	layout, err := scan(file)
	if err != nil {
		t.Fatal(err)
	}
	samples := make([]int16, layout.Frames*layout.Channels)
	if err := layout.NewReader(bytes.NewReader(file)).ReadAt(samples, 0); err != nil {
		t.Fatal(err)
	}
	return layout, samples
}

// wantSameFromAnyPlace reads pairs of pieces from the end of a file to its start, and holds them against the whole.
func wantSameFromAnyPlace(t testing.TB, name string, file []byte, whole []int16) {
	t.Helper()
	const frames = 300
	layout, _ := scan(file)
	reader := layout.NewReader(bytes.NewReader(file))
	piece := make([]int16, frames*layout.Channels)
	for place := 6; place >= 0; place-- {
		first := (layout.Frames - 2*frames) * place / 6
		for _, frame := range []int{first, first + frames} {
			if err := reader.ReadAt(piece, frame); err != nil || !slices.Equal(piece, whole[frame*layout.Channels:][:len(piece)]) {
				t.Errorf("%s: reading from frame %d gives other samples (%v)", name, frame, err)
				return
			}
		}
	}
}

// fixture returns a sine at half volume, of 440 Hz on the left and 880 Hz on the right.
func fixture(t testing.TB, name string) []byte { return readFile(t, "../../testdata/"+name) }

// worstError returns how far stereo samples stray from the fixtures' sines, as a share of full scale.
func worstError(samples []int16, rate int) (worst float64) {
	for i, sample := range samples {
		want := 0.5 * math.Sin(2*math.Pi*440*float64((1+i%2)*(i/2))/float64(rate))
		worst = max(worst, math.Abs(float64(sample)/soundfile.FullScale-want))
	}
	return worst
}

func TestFilesGiveTheSoundThatWasEncoded(t *testing.T) {
	t.Parallel()
	for name, frames := range map[string]int{"22kHz-96kbps.mp3": 4410, "22kHz-160kbps.mp3": 4410, "48kHz.mp3": 9600, "skeleton.ogg": 80000} {
		layout, samples := decode(t, fixture(t, name))
		wantSameFromAnyPlace(t, name, fixture(t, name), samples)
		samples = samples[2*layout.Lead : len(samples)-2*layout.Trail]
		if worst := worstError(samples, layout.Rate); len(samples) != 2*frames || worst > 0.1 {
			t.Errorf("%s: %d frames that stray by %.2f, want %d", name, len(samples)/2, worst, frames)
		}
	}
}

func TestAnMP3WithNoRoomForANoteIsNotGarbled(t *testing.T) {
	t.Parallel()
	const lead, frames = 576 + 529, 11025
	layout, samples := decode(t, fixture(t, "22kHz-32kbps.mp3"))
	if worst := worstError(samples[2*lead:][:2*frames], layout.Rate); worst > 0.1 || layout.Lead != 0 {
		t.Errorf("it strays by %.2f, and has a lead of %d", worst, layout.Lead)
	}
}

// id3 returns a tag whose body looks like packets, as a picture's bytes may.
func id3(version, flags byte) []byte {
	body := bytes.Repeat([]byte("\xff\xfb\x90\x00OggS"), 128)
	return slices.Concat([]byte{'I', 'D', '3', version, 0, flags, 0, 0, 8, 0}, body)
}

func apeTag() []byte {
	body := bytes.Repeat([]byte("\xff\xfb\x14\x00"), 200)
	end := func(flags uint32) []byte {
		data, _ := binary.Append([]byte("APETAGEX"), binary.LittleEndian, []uint32{2000, uint32(len(body) + 32), 1, flags, 0, 0})
		return data
	}
	return slices.Concat(end(5<<29), body, end(4<<29))
}

func TestTagsAndZerosChangeNothing(t *testing.T) {
	t.Parallel()
	id3v1 := append([]byte("TAG"), bytes.Repeat([]byte{0xff}, 125)...)
	for _, name := range []string{"48kHz.mp3", "tone.ogg"} {
		file := fixture(t, name)
		clean, want := decode(t, file)
		for how, parts := range map[string][][]byte{
			"zeros":        {make([]byte, 70001), file, make([]byte, 9)},
			"several tags": {id3(3, 0), id3(4, 0x10), []byte("3DI\x04\x00\x10\x00\x00\x08\x00"), make([]byte, 5), id3(2, 0), file},
			"tags after":   {file, apeTag(), id3(3, 0), id3v1},
			"junk after":   {file, []byte("LYRICSBEGIN \xff\xfb\x14\x00"), bytes.Repeat([]byte("la "), 100)},
		} {
			layout, got := decode(t, slices.Concat(parts...))
			if !slices.Equal(got, want) || layout.Lead != clean.Lead || layout.Trail != clean.Trail {
				t.Errorf("%s with %s is another sound", name, how)
			}
		}
	}
}

func TestAChainPlaysItsLinksInTurn(t *testing.T) {
	t.Parallel()
	stereo, mono := fixture(t, "skeleton.ogg"), fixture(t, "mono.ogg")
	_, both := decode(t, stereo)
	_, one := decode(t, mono)
	var doubled []int16
	for _, sample := range one {
		doubled = append(doubled, sample, sample)
	}
	chain := slices.Concat(mono, stereo, id3(3, 0), stereo, mono)
	_, got := decode(t, chain)
	if !slices.Equal(got, slices.Concat(doubled, both, both, doubled)) {
		t.Error("the chain is another sound than its links")
	}
	wantSameFromAnyPlace(t, "the chain", chain, got)
}

func TestAnOggThatWasCutFromAStreamStartsAtItsFirstSample(t *testing.T) {
	t.Parallel()
	file := fixture(t, "skeleton.ogg")
	_, whole := decode(t, file)
	pages := bytes.Split(file, []byte("OggS"))
	firstSound := slices.IndexFunc(pages, func(page []byte) bool { return len(page) > 10 && binary.LittleEndian.Uint64(page[2:]) > 0 })
	cut := bytes.Join(slices.Delete(pages, firstSound, firstSound+1), []byte("OggS"))
	_, got := decode(t, cut)
	if len(got) >= len(whole) || !slices.Equal(got, whole[len(whole)-len(got):]) {
		t.Errorf("its %d samples are not the last of the whole's %d", len(got), len(whole))
	}
}

func TestJoinedAndCutMP3s(t *testing.T) {
	t.Parallel()
	file := fixture(t, "22kHz-32kbps.mp3")
	one, _ := decode(t, file)
	long := slices.Concat(file, id3(3, 0), file, []byte("junk"), bytes.Repeat(file, 16), file[:50])
	layout, samples := decode(t, long)
	if layout.Frames != 18*one.Frames {
		t.Errorf("%d frames, want %d", layout.Frames, 18*one.Frames)
	}
	wantSameFromAnyPlace(t, "the joined file", long, samples)

	_, samples = decode(t, slices.Concat(id3(3, 0), file[500:]))
	if peak := float64(slices.Max(samples)) / soundfile.FullScale; peak < 0.4 || peak > 0.6 {
		t.Errorf("with its start cut off, its peak is %v", peak)
	}
}

// intensityPacket returns a silent packet at 22.05 kHz that is marked as intensity stereo.
func intensityPacket() []byte { return append([]byte("\xff\xf3\x40\x50"), make([]byte, 100)...) }

func TestAStrayPacketInIntensityStereoIsPlayed(t *testing.T) {
	t.Parallel()
	file := bytes.Repeat(fixture(t, "22kHz-32kbps.mp3"), 5)
	_, want := decode(t, file)
	if _, got := decode(t, append(file, intensityPacket()...)); len(got) != len(want)+2*576 || !slices.Equal(got[:len(want)], want) {
		t.Error("the file is another sound with that packet at its end")
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	t.Parallel()
	oggOf := func(packet string) []byte {
		return slices.Concat([]byte("OggS\x00\x02"), make([]byte, 20), []byte{1, byte(len(packet))}, []byte(packet))
	}
	for want, file := range map[string][]byte{
		"MP3 under 16 kHz (11025 Hz)":    []byte("\xff\xe3\x40\xc0"),
		"MP3 under 16 kHz (8000 Hz)":     slices.Concat(id3(3, 0), []byte("junk"), []byte("\xff\xe3\x18\xc0"), make([]byte, 68)),
		"intensity stereo under 32 kHz":  slices.Concat(fixture(t, "22kHz-32kbps.mp3"), intensityPacket()),
		"MP3 in free format":             []byte("\xff\xfb\x00\x00"),
		"MPEG layer 2":                   []byte("\xff\xfd\x90\x00"),
		"AAC":                            []byte("\xff\xf1\x50\x80"),
		"it is FLAC":                     slices.Concat(id3(3, 0), []byte("fLaC")),
		"holds FLAC":                     oggOf("\x7fFLAC"),
		"holds Opus":                     slices.Concat(fixture(t, "mono.ogg"), oggOf("OpusHead")),
		"not a WAV":                      []byte("\x00\x00\x00\x20ftypM4A "),
		"changes from 48000 to 22050 Hz": slices.Concat(fixture(t, "48kHz.mp3"), fixture(t, "22kHz-32kbps.mp3")),
		"changes from 8000 to":           slices.Concat(fixture(t, "mono.ogg"), fixture(t, "tone.ogg")),
	} {
		if _, err := scan(file); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "ffmpeg -i") {
			t.Errorf("got %v, want %q and how to convert it", err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	for want, file := range map[string][]byte{
		"over 256 streams":             bytes.Repeat(fixture(t, "mono.ogg"), 257),
		"over 1048576 bytes of it are": slices.Concat(fixture(t, "48kHz.mp3"), bytes.Repeat([]byte{1}, 1<<20+1)),
		"no whole MP3 frame":           id3(3, 0),
	} {
		if _, err := scan(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

type failingDisk struct{}

var errDisk = errors.New("the disk is gone")

func (failingDisk) ReadAt([]byte, int64) (int, error) { return 0, errDisk }

func TestAFailedReadIsNotTakenForDamage(t *testing.T) {
	t.Parallel()
	if _, err := soundfile.Scan(failingDisk{}, 100); !errors.Is(err, errDisk) {
		t.Errorf("scanning gave %v", err)
	}
	for _, name := range []string{"tone.mp3", "tone.ogg"} {
		layout, _ := scan(fixture(t, name))
		if err := layout.NewReader(failingDisk{}).ReadAt(make([]int16, 2), 0); !errors.Is(err, errDisk) {
			t.Errorf("reading %s gave %v", name, err)
		}
	}
}

// FuzzReadAt jumps about in a file.
func FuzzReadAt(f *testing.F) {
	f.Add(slices.Concat(id3(3, 0), fixture(f, "22kHz-96kbps.mp3"), apeTag()), uint16(3000))
	f.Add(fixture(f, "48kHz.mp3"), uint16(5000))
	f.Add(slices.Concat(fixture(f, "mono.ogg"), fixture(f, "skeleton.ogg")), uint16(20000))
	f.Add([]byte("RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x04\x00\x00\x00abcd"), uint16(1))
	f.Fuzz(func(t *testing.T, file []byte, place uint16) {
		layout, err := scan(file)
		if err != nil {
			return
		}
		if layout.Lead < 0 || layout.Trail < 0 || layout.Lead+layout.Trail >= layout.Frames {
			t.Fatalf("%d frames, of which %d and %d were added", layout.Frames, layout.Lead, layout.Trail)
		}
		reader := layout.NewReader(bytes.NewReader(file))
		frame := int(place) % layout.Frames
		first, again := make([]int16, 64*layout.Channels), make([]int16, 64*layout.Channels)
		err = errors.Join(reader.ReadAt(first, frame), reader.ReadAt(again, layout.Frames-1), reader.ReadAt(again, frame))
		if err == nil && !slices.Equal(first, again) {
			t.Errorf("frame %d gives other samples after a jump", frame)
		}
	})
}
