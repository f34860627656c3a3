package soundfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// mp3Decoder gives the library one packet at a time. See mp3_repack.go for why.
type mp3Decoder struct {
	in      *cursor
	first   mp3Header
	marks   []int64
	packets int

	walk      mp3Walk
	read      int // the number of the packet that walk comes to next
	reservoir reservoir
	waiting   mp3Unit // the one to decode next, which is the last that was read
	given     int     // the bytes of its data that the library has already

	library *mp3.Decoder
	feed    bytes.Buffer // what the library reads
	decoded []byte
	samples []int16
}

func (d *mp3Decoder) seek(frame int) error {
	const (
		warmUp = 2 // packets to decode before the filters give the right samples
		// The packets to read before those, to fill the reservoir. The smallest add one byte to it, and reach back 255.
		refill = 255
	)
	start := max(frame/d.first.frames()-warmUp, 0)
	mark := min(max(start-refill, 0)/packetsPerMark, len(d.marks)-1)
	d.in.moveTo(d.marks[mark])
	d.walk = mp3Walk{in: d.in, rate: d.first.rate()}
	d.read = mark * packetsPerMark
	d.reservoir = nil
	for d.read < start {
		if _, err := d.readUnit(); err != nil {
			return err
		}
	}
	// A silent packet goes first, to carry the start of the next one's data.
	d.waiting = silentUnit(d.first)
	d.given = 0
	d.library = nil
	return nil
}

// readUnit returns the next unit, or a silent one after the last.
func (d *mp3Decoder) readUnit() (mp3Unit, error) {
	d.read++
	if d.read > d.packets {
		return silentUnit(d.first), nil
	}
	packet, err := d.walk.next()
	if errors.Is(err, io.EOF) {
		err = errCutOff
	}
	if err != nil {
		return mp3Unit{}, err
	}
	return d.reservoir.unpack(packet), nil
}

func (d *mp3Decoder) next() (chunk, error) {
	number := d.read - 1
	if number >= d.packets {
		return chunk{}, io.EOF
	}
	following, err := d.readUnit()
	if err != nil {
		return chunk{}, err
	}
	var packet []byte
	packet, d.given = d.waiting.pack(d.given, following)
	d.waiting = following
	if err := d.decode(packet); err != nil {
		return chunk{}, fmt.Errorf("the data is damaged near byte %d (%w)", d.in.offset, err)
	}
	return chunk{first: number * d.first.frames(), samples: d.samples}, nil
}

// decode sets d.samples to those of a packet.
func (d *mp3Decoder) decode(packet []byte) (err error) {
	const bytesPerSample = 2
	d.feed.Write(packet)
	if d.library == nil {
		d.samples = make([]int16, d.first.frames()*mp3Channels)
		d.decoded = make([]byte, len(d.samples)*bytesPerSample)
		d.library, err = mp3.NewDecoder(&d.feed)
		if err != nil {
			return err
		}
	}
	if _, err := io.ReadFull(d.library, d.decoded); err != nil {
		return err
	}
	_, err = binary.Decode(d.decoded, binary.LittleEndian, d.samples)
	return err
}
