package audio_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/audio"
)

// testdata holds half a second of sine at half volume, 440 Hz left and 880 Hz right, through oggenc and lame.
func testdata(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func little[T any](values ...T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func chunk(id string, body ...[]byte) []byte {
	data := slices.Concat(body...)
	return slices.Concat([]byte(id), little(uint32(len(data))), data, make([]byte, len(data)%2))
}

func wav(encoding, channels, bits uint16, samples []byte, extension ...uint16) []byte {
	return chunk("RIFF", []byte("WAVE"), chunk("LIST", []byte("odd")),
		chunk("fmt ", little(encoding, channels), little[uint32](audio.SampleRate, 0), little(0, bits), little(extension...)), chunk("data", samples))
}

func TestEveryKindOfWAV(t *testing.T) {
	t.Parallel()
	streamed := wav(1, 1, 16, little[int16](1<<14, -1<<13))
	copy(streamed[len(streamed)-8:], "\xff\xff\xff\xff")
	for name, file := range map[string][]byte{
		"8":          wav(1, 1, 8, []byte{192, 96}),
		"16":         wav(1, 1, 16, little[int16](1<<14, -1<<13)),
		"24":         wav(1, 1, 24, []byte{0, 0, 0x40, 0, 0, 0xe0}),
		"32":         wav(1, 1, 32, little[int32](1<<30, -1<<29)),
		"float":      wav(3, 1, 32, little[float32](0.5, -0.25)),
		"double":     wav(3, 1, 64, little(0.5, -0.25)),
		"stereo":     wav(1, 2, 16, little[int16](1<<14, 0, -1<<13, 0)),
		"extensible": wav(0xfffe, 1, 32, little[float32](0.5, -0.25), 22, 32, 0, 0, 3),
		"streamed":   streamed,
	} {
		r := start(t, enginetest.Assets(map[string]string{"a.wav": string(file)}))
		r.Play("a.wav")
		if got := r.listen(1)[:3]; !slices.Equal(got, []float32{0.5, -0.25, 0}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestCompressedFiles(t *testing.T) {
	t.Parallel()
	for name, padding := range map[string]float64{"tone.ogg": 0, "tone.mp3": 0.08} {
		r := start(t, enginetest.Assets(map[string]string{name: string(testdata(t, name))}))
		r.Preload(name)
		r.Play(name, audio.StartAt(0.1))
		if err := r.WaitForLoads(t.Context()); err != nil {
			t.Fatal(err)
		}
		r.Frames(1)
		left, right := r.read(audio.SampleRate / 4)
		near(t, name+": left", hertz(left), 440, 5)
		near(t, name+": right", hertz(right), 880, 5)
		near(t, name+": peak", float64(slices.Max(left)), 0.5, 0.05)
		seconds, _ := r.Call("audio_duration", name).(float64)
		near(t, name+": duration", seconds, 0.5, padding)
	}
}

// sealed gives each page of an Ogg file the right checksum, so that damage gets as far as the decoder.
func sealed(file []byte) []byte {
	file = bytes.Clone(file)
	for page := file; len(page) > 27 && bytes.HasPrefix(page, []byte("OggS")); {
		size := min(27+int(page[26]), len(page))
		for _, segment := range page[27:size] {
			size = min(size+int(segment), len(page))
		}
		clear(page[22:26])
		var sum uint32
		for _, b := range page[:size] {
			sum ^= uint32(b) << 24
			for range 8 {
				sum = sum<<1 ^ sum>>31*0x04c11db7
			}
		}
		binary.LittleEndian.PutUint32(page[22:], sum)
		page = page[size:]
	}
	return file
}

// patched writes over an Ogg file, just after the first place that holds some text.
func patched(ogg []byte, after, with string) []byte {
	ogg = bytes.Clone(ogg)
	copy(ogg[bytes.Index(ogg, []byte(after))+len(after):], with)
	return sealed(ogg)
}

func TestTheWholeRangeOfSampleRates(t *testing.T) {
	t.Parallel()
	for rate, fits := range map[uint32]bool{999: false, 1000: true, 384000: true, 384001: false} {
		wave := wav(1, 1, 8, make([]byte, 22050))
		copy(wave[bytes.Index(wave, []byte("fmt "))+12:], little(rate))
		ogg := patched(testdata(t, "tone.ogg"), "\x01vorbis\x00\x00\x00\x00\x02", string(little(rate)))
		for _, file := range [][]byte{wave, ogg} {
			sound, err := audio.Decode(file)
			if !fits {
				enginetest.Contains(t, err, "sample rate", "from 1000 to 384000")
			} else if err != nil || sound.Duration() != 22050/float64(rate) {
				t.Errorf("%.4s at %d Hz has the wrong length, or fails: %v", file, rate, err)
			}
		}
	}
}

func TestBadFiles(t *testing.T) {
	t.Parallel()
	ogg, whole := testdata(t, "tone.ogg"), wav(1, 1, 16, make([]byte, 100))
	flipped := bytes.Clone(ogg)
	flipped[len(ogg)-20] ^= 1
	// A frame of 32 kbit/s mono at 32 kHz is 144 bytes, and decodes to 2304 samples.
	longMP3 := bytes.Repeat(append([]byte{0xff, 0xfb, 0x18, 0xc0}, make([]byte, 140)...), 30000)
	for want, file := range map[string][]byte{
		"not a WAV, Ogg Vorbis or MP3": nil,
		"has 90 of 100 bytes":          whole[:len(whole)-10],
		"encoding 2":                   wav(2, 1, 4, make([]byte, 4)),
		"number of channels is 6":      wav(1, 6, 16, make([]byte, 12)),
		"no samples":                   wav(1, 1, 16, nil),
		"Ogg: the file is cut off":     ogg[:len(ogg)-100],
		"checksum":                     flipped,
		"Opus":                         []byte("OggS........................OpusHead"),
		"MP3: the file is cut off":     []byte("ID3\x03\x00\x00\x7f\x7f\x7f\x7f"),
		"over the limit":               longMP3,

		"claims 4294967295 comments":       patched(ogg, "\x03vorbis", "\x00\x00\x00\x00\xff\xff\xff\xff"),
		"16777215 entries of 65535 values": patched(ogg, "BCV", "\xff\xff\xff\xff\xff"),
		"has 0 entries":                    patched(ogg, "BCV", "\x01\x00\x00\x00\x00"),
		"of 0 values":                      patched(ogg, "BCV", "\x00\x00"),
		"impossible code lengths":          patched(ogg, "BCV", "\x01\x00\x08\x00\x00\x3f\x00"),
		"start of the stream is missing":   patched(ogg, "OggS", "\x00\x03"),
	} {
		_, err := audio.Decode(file)
		enginetest.Contains(t, err, want)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(wav(1, 2, 16, make([]byte, 8)))
	f.Add(testdata(f, "tone.ogg"))
	f.Add(testdata(f, "tone.mp3"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := audio.Decode(sealed(data)); err == nil && !(s.Duration() > 0) {
			t.Errorf("a sound of %v seconds", s.Duration())
		}
	})
}
