package soundfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

const (
	packetsPerMark = 64      // how sparse the index is
	maxJunk        = 1 << 20 // bytes that are neither packets, tags nor zeros
	mp3Channels    = 2       // the library always gives stereo

	// maxMisreadPercent is the share of a file's packets that the library may get wrong. A stray one must not keep it from playing.
	maxMisreadPercent = 1
)

// scanMP3 counts the packets of an MP3 file. No header can be trusted for that, and many files have none.
func scanMP3(in *cursor) (*Layout, error) {
	if in.left() < 0 {
		return nil, errCutOff
	}
	if err := peekMP3Header(in).refuseOtherKinds(); err != nil {
		return nil, err
	}
	var (
		first   mp3Header
		note    encoderNote
		marks   []int64 // where every packetsPerMark'th packet starts
		packets int
		misread int // packets
	)
	walk := mp3Walk{in: in}
	for ; packets <= maxFrames/granuleSize; packets++ {
		packet, err := walk.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		header := parseMP3Header(packet)
		if header.version() == mpeg2 && header.hasIntensityStereo() { // the library gives noise as loud as the sound for these
			misread++
		}
		if packets == 0 {
			first = header
			note = parseEncoderNote(packet)
		}
		if packets%packetsPerMark == 0 {
			marks = append(marks, in.offset-int64(len(packet)))
		}
	}
	if packets == 0 {
		return nil, fmt.Errorf("%w: it has no whole MP3 frame", ErrEmpty)
	}
	if misread*100 > packets*maxMisreadPercent {
		return nil, fmt.Errorf("it is MP3 in intensity stereo under 32 kHz (%d Hz), which is not read: %s", first.rate(), howToConvert)
	}
	layout := &Layout{Rate: first.rate(), Channels: mp3Channels, Frames: packets * first.frames()}
	layout.Lead, layout.Trail = note.addedFrames(packets, first.frames())
	layout.newDecoder = func(in *cursor) decoder { return &mp3Decoder{in: in, first: first, marks: marks, packets: packets} }
	return layout, first.refuseOtherKinds()
}

// mp3Walk goes through a file's packets.
type mp3Walk struct {
	in   *cursor
	rate int // that of the packets so far, or 0
	junk int // bytes
}

// next returns the next whole packet, which is good until the cursor's next peek, or io.EOF.
// A header is believed if it is where the last packet or tag ended, or else if another like it follows its packet.
func (w *mp3Walk) next() ([]byte, error) {
	for inStep := true; w.in.left() > 0; {
		header := peekMP3Header(w.in)
		if header.isValid() {
			sameRate := w.rate == 0 || w.rate == header.rate()
			believed := inStep && sameRate || w.isFollowed(header)
			if believed && !sameRate {
				return nil, fmt.Errorf("its sample rate changes from %d to %d Hz at byte %d: %s", w.rate, header.rate(), w.in.offset, howToConvert)
			}
			if believed {
				return w.take(header)
			}
		}
		before := w.in.offset
		inStep = skipTags(w.in)
		if w.in.offset == before {
			w.in.skip(1)
			w.junk++
		}
		if w.junk > maxJunk {
			return nil, fmt.Errorf("over %d bytes of it are not sound", maxJunk)
		}
	}
	return nil, io.EOF
}

// isFollowed reports whether the packet at the cursor ends the file, or is followed by one of the same sample rate.
func (w *mp3Walk) isFollowed(header mp3Header) bool {
	data := w.in.peek(header.size() + mp3HeaderBytes)
	if len(data) <= header.size() {
		return len(data) == header.size()
	}
	following := parseMP3Header(data[header.size():])
	return following.isValid() && following.rate() == header.rate()
}

func (w *mp3Walk) take(header mp3Header) ([]byte, error) {
	packet := w.in.peek(header.size())
	if len(packet) < header.size() { // an MP3 may be cut anywhere
		return nil, io.EOF
	}
	w.rate = header.rate()
	w.in.skip(len(packet))
	return packet, nil
}

// encoderNote is what LAME and FFmpeg write in a silent first packet, marked "Xing" or "Info".
type encoderNote struct {
	present        bool
	packets        int // after the note's own
	delay, padding int // the frames that were added before and after the sound
}

func parseEncoderNote(packet []byte) (note encoderNote) {
	const (
		markBytes   = 8  // four letters, and a flag for each of the optional fields
		delayOffset = 21 // from the encoder's name, which follows those fields
	)
	rest := packet[min(mp3HeaderBytes+parseMP3Header(packet).sideInfoForm().bytes, len(packet)):]
	if len(rest) < markBytes || !bytes.HasPrefix(rest, []byte("Xing")) && !bytes.HasPrefix(rest, []byte("Info")) {
		return note
	}
	flags := rest[markBytes-1]
	name := markBytes
	for bit, fieldBytes := range []int{4, 4, 100, 4} { // the packets, the bytes, a table for seeking, and the quality
		name += fieldBytes * int(flags>>bit&1)
	}
	if len(rest) < name+delayOffset+3 || rest[name] == 0 {
		return note
	}
	if flags&1 != 0 {
		note.packets = int(binary.BigEndian.Uint32(rest[markBytes:]))
	}
	both := rest[name+delayOffset:] // twelve bits each
	note.delay = int(both[0])<<4 | int(both[1])>>4
	note.padding = int(both[1]&15)<<8 | int(both[2])
	note.present = true
	return note
}

// addedFrames returns how many decoded frames come before and after the sound that was encoded.
func (n encoderNote) addedFrames(packets, framesPerPacket int) (lead, trail int) {
	const decoderDelay = 529 // frames by which the filters of every decoder lag
	if !n.present {
		return 0, 0
	}
	lead = framesPerPacket + n.delay + decoderDelay
	if n.packets == packets-1 { // or else the file was cut or joined, and its end is not the one that the note tells of
		trail = max(n.padding-decoderDelay, 0)
	}
	if lead+trail >= packets*framesPerPacket {
		return 0, 0
	}
	return lead, trail
}
