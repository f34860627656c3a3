package soundfile

import (
	"errors"
	"fmt"
	"io"
	"sort"

	"github.com/jfreymuth/vorbis"
)

// vorbisHeaders is how many packets come before the sound: identification, comments and setup.
const vorbisHeaders = 3

// linkDecoder decodes the packets of one link.
type linkDecoder struct {
	link    *oggLink
	packets packetReader
	library vorbis.Decoder
	levels  []float32 // a buffer
	granule int64     // of the next sample
}

// openLink reads a link's headers, and returns a decoder at its start.
func openLink(in *cursor, link *oggLink) (*linkDecoder, error) {
	d := &linkDecoder{link: link, packets: packetReader{in: in}}
	d.moveTo(link.start, link.firstGranule)
	for range vorbisHeaders {
		packet, err := d.packets.next()
		if errors.Is(err, io.EOF) {
			return nil, errCutOff
		}
		if err != nil {
			return nil, err
		}
		if err := checkVorbisHeader(packet); err != nil {
			return nil, err
		}
		if err := d.library.ReadHeader(packet); err != nil {
			return nil, fmt.Errorf("a header is damaged (%w)", err)
		}
		if err := CheckFormat(d.library.SampleRate(), d.library.Channels()); err != nil {
			return nil, err
		}
	}
	d.levels = make([]float32, d.library.BufferSize())
	return d, nil
}

// measureLink returns a link's format, and sets its first granule. That is not 0 in a piece that was cut from a longer one.
// It shows only as the first page's granule, less the frames in that page.
func measureLink(in *cursor, link *oggLink) (rate, channels int, err error) {
	d, err := openLink(in, link)
	if err != nil {
		return 0, 0, err
	}
	for err == nil && (d.granule == 0 || len(d.packets.ready) > 0) {
		_, err = d.next()
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, 0, err
	}
	link.firstGranule = max(d.packets.granule, 0) - d.granule
	if in.offset >= link.end { // it is the last page too, whose granule cuts the end short and not the start
		link.firstGranule = max(link.firstGranule, 0)
	}
	return d.library.SampleRate(), d.library.Channels(), nil
}

// moveTo goes to the page at an offset. The first packet to be decoded there gives no samples, and the next starts at granule.
func (d *linkDecoder) moveTo(offset, granule int64) {
	d.packets = packetReader{in: d.packets.in, serial: d.link.serial, end: d.link.end}
	d.packets.in.moveTo(offset)
	d.library.Clear()
	d.granule = granule
}

// seek goes to the last mark that is not after a frame of the whole sound, or else to the start.
func (d *linkDecoder) seek(frame int) error {
	marks := d.link.marks
	after := sort.Search(len(marks), func(i int) bool { return d.link.frameOf(marks[i].granule) > frame })
	if after == 0 {
		d.moveTo(d.link.start, d.link.firstGranule)
		return nil
	}
	d.moveTo(marks[after-1].offset, marks[after-1].granule)
	if err := d.packets.nextPage(); err != nil {
		return err
	}
	d.packets.ready = d.packets.ready[max(len(d.packets.ready)-1, 0):] // each packet overlaps only the one before
	return nil
}

// next returns the levels of the next packet, which are good until it is called again, or io.EOF.
func (d *linkDecoder) next() ([]float32, error) {
	packet, err := d.packets.next()
	if err != nil || vorbis.IsHeader(packet) {
		return nil, err
	}
	levels, err := d.library.DecodeInto(packet, d.levels)
	if err != nil {
		return nil, fmt.Errorf("the data is damaged near byte %d (%w)", d.packets.in.offset, err)
	}
	d.granule += int64(len(levels) / d.library.Channels())
	return levels, nil
}

// oggDecoder decodes the links of a file one after another.
type oggDecoder struct {
	in       *cursor
	links    []*oggLink
	channels int

	index   int          // in links
	current *linkDecoder // of that link; nil before the first seek
	samples []int16      // a buffer
}

func (d *oggDecoder) open(index int) (err error) {
	d.index = index
	d.current, err = openLink(d.in, d.links[index])
	return err
}

func (d *oggDecoder) seek(frame int) error {
	index := sort.Search(len(d.links), func(i int) bool { return d.links[i].first > frame }) - 1
	if d.current == nil || index != d.index {
		if err := d.open(index); err != nil {
			return err
		}
	}
	return d.current.seek(frame)
}

func (d *oggDecoder) next() (chunk, error) {
	link := d.current.link
	from := link.frameOf(d.current.granule)
	levels, err := d.current.next()
	if errors.Is(err, io.EOF) && d.index+1 < len(d.links) {
		return chunk{}, d.open(d.index + 1)
	}
	if err != nil {
		return chunk{}, err
	}
	// The first and last packets may reach outside the link.
	first := max(from, link.first)
	end := min(link.frameOf(d.current.granule), link.first+link.frames)
	if first >= end {
		return chunk{}, nil
	}
	linkChannels := d.current.library.Channels()
	d.samples = d.samples[:0]
	for _, level := range levels[(first-from)*linkChannels : (end-from)*linkChannels] {
		for range d.channels / linkChannels { // a mono link of a stereo chain feeds both sides
			d.samples = append(d.samples, Quantize(float64(level)))
		}
	}
	return chunk{first: first, samples: d.samples}, nil
}
