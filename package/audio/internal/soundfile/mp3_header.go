package soundfile

import (
	"encoding/binary"
	"fmt"
)

// mp3Header is the four bytes that start a packet. From the top bit they hold: the sync (11 bits), the version (2), the
// layer (2), "no checksum" (1), the bitrate (4), the sample rate (2), the padding (1), a private bit, the channel mode (2),
// the kinds of joint stereo (2), and four bits that do not bear on the packet's layout.
type mp3Header uint32

const (
	mp3HeaderBytes = 4

	// The values of the version's field.
	mpeg25, mpegReserved, mpeg2, mpeg1 = 0, 1, 2, 3

	layer3       = 1 // the value of the layer's field
	freeBitrate  = 0 // the value of the bitrate's field when the header does not tell the packet's size
	topBitrate   = 14
	noChecksum   = 1 << 16
	granuleSize  = 576 // frames; a packet has one granule or two
	rateReserved = 3
)

// peekMP3Header returns the next four bytes, which may be no header.
func peekMP3Header(in *cursor) mp3Header { return parseMP3Header(in.peek(mp3HeaderBytes)) }

func parseMP3Header(data []byte) mp3Header {
	if len(data) < mp3HeaderBytes {
		return 0
	}
	return mp3Header(binary.BigEndian.Uint32(data))
}

func (h mp3Header) hasSync() bool     { return h>>21 == 0x7ff }
func (h mp3Header) version() int      { return int(h >> 19 & 3) }
func (h mp3Header) layer() int        { return int(h >> 17 & 3) }
func (h mp3Header) bitrateField() int { return int(h >> 12 & 15) }
func (h mp3Header) rateField() int    { return int(h >> 10 & 3) }
func (h mp3Header) padding() int      { return int(h >> 9 & 1) }

// isValid reports whether it is the header of a layer III packet whose size is known. The methods below need one.
func (h mp3Header) isValid() bool {
	return h.hasSync() && h.version() != mpegReserved && h.layer() == layer3 && h.rateField() != rateReserved &&
		h.bitrateField() != freeBitrate && h.bitrateField() <= topBitrate
}

// refuseOtherKinds names what a file holds if it starts like an MP3, but is of a kind that the library does not decode.
func (h mp3Header) refuseOtherKinds() error {
	var kind string
	switch {
	case !h.hasSync():
		return nil
	case h.layer() == 0:
		kind = "AAC"
	case h.layer() != layer3:
		kind = fmt.Sprintf("MPEG layer %d", 4-h.layer())
	case h.bitrateField() == freeBitrate:
		kind = "MP3 in free format"
	case h.isValid() && h.version() == mpeg25:
		kind = fmt.Sprintf("MP3 under 16 kHz (%d Hz)", h.rate())
	default:
		return nil
	}
	return fmt.Errorf("it is %s, which is not read: %s", kind, howToConvert)
}

func (h mp3Header) rate() int {
	divisors := [...]int{mpeg1: 1, mpeg2: 2, mpeg25: 4}
	return [...]int{44100, 48000, 32000}[h.rateField()] / divisors[h.version()]
}

func (h mp3Header) channels() int {
	const mono = 3
	if h>>6&3 == mono {
		return 1
	}
	return 2
}

// hasIntensityStereo reports whether the high bands are coded as one channel and a direction. LAME never does that.
func (h mp3Header) hasIntensityStereo() bool {
	const jointStereo, intensityBit = 1, 1 << 4
	return h>>6&3 == jointStereo && h&intensityBit != 0
}

func (h mp3Header) granules() int {
	if h.version() == mpeg1 {
		return 2
	}
	return 1
}

func (h mp3Header) frames() int { return h.granules() * granuleSize }

// size returns the bytes in the packet, with the header.
func (h mp3Header) size() int {
	kilobits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	if h.version() == mpeg1 {
		kilobits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	}
	bytesPerSecond := kilobits[h.bitrateField()] * 1000 / 8
	return bytesPerSecond*h.frames()/h.rate() + h.padding()
}

// sideInfoOffset returns where the side information starts, which says how the packet's sound is coded.
func (h mp3Header) sideInfoOffset() int {
	const checksumBytes = 2
	if h&noChecksum == 0 {
		return mp3HeaderBytes + checksumBytes
	}
	return mp3HeaderBytes
}

// sideInfoForm is the layout of the side information. It starts with how far back the packet's data begins, and ends with
// one part for each granule of each channel.
type sideInfoForm struct {
	bytes     int
	reachBits int // the width of the first field
	partBits  int
}

func (h mp3Header) sideInfoForm() sideInfoForm {
	if h.version() == mpeg1 {
		return sideInfoForm{bytes: [...]int{1: 17, 2: 32}[h.channels()], reachBits: 9, partBits: 59}
	}
	return sideInfoForm{bytes: [...]int{1: 9, 2: 17}[h.channels()], reachBits: 8, partBits: 63}
}
