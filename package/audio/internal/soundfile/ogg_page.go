package soundfile

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"
)

// An Ogg file is a run of pages, each of which belongs to one stream. A page is a run of segments, and a packet is the
// segments up to the first that is not full, so it may go on over several pages.
const (
	pageHeaderBytes = 27 // the last is the number of segments, whose sizes follow
	fullSegment     = 255
	checksumOffset  = 22

	// The flags of a page.
	continuesPacket = 1
	beginsStream    = 2
	endsStream      = 4

	maxPacketBytes = 16 << 20 // that of the comments may hold a picture
)

// oggPage is one page. Its slices are good until the cursor's next peek.
type oggPage struct {
	offset  int64
	flags   byte
	granule int64 // the stream's time, in frames, after the last packet that ends here; negative if none does
	serial  uint32
	sizes   []byte // of the segments
	whole   []byte
}

// readPage returns the page at the cursor, and moves past it.
func readPage(in *cursor) (oggPage, error) {
	head := in.peek(pageHeaderBytes + fullSegment)
	if len(head) < pageHeaderBytes {
		return oggPage{}, errCutOff
	}
	if string(head[:4]) != "OggS" {
		return oggPage{}, fmt.Errorf("the data is damaged: no page starts at byte %d", in.offset)
	}
	bodyOffset := pageHeaderBytes + int(head[pageHeaderBytes-1])
	size := bodyOffset
	for _, segment := range head[pageHeaderBytes:min(bodyOffset, len(head))] {
		size += int(segment)
	}
	whole := in.peek(size)
	if len(whole) < size {
		return oggPage{}, errCutOff
	}
	page := oggPage{
		offset:  in.offset,
		flags:   whole[5],
		granule: int64(binary.LittleEndian.Uint64(whole[6:])),
		serial:  binary.LittleEndian.Uint32(whole[14:]),
		sizes:   whole[pageHeaderBytes:bodyOffset],
		whole:   whole,
	}
	in.skip(size)
	return page, nil
}

func (p oggPage) has(flag byte) bool { return p.flags&flag != 0 }

func (p oggPage) body() []byte { return p.whole[pageHeaderBytes+len(p.sizes):] }

// holdsWholePacket reports whether some packet both starts and ends in the page.
func (p oggPage) holdsWholePacket() bool {
	ends := 0
	for _, size := range p.sizes {
		if size < fullSegment {
			ends++
		}
	}
	return ends > 1 || ends == 1 && !p.has(continuesPacket)
}

// isIntact checks the page's checksum. That is the standard library's with its bits in the other order, and not inverted.
func (p oggPage) isIntact() bool {
	mirrored := make([]byte, len(p.whole))
	for i, b := range p.whole {
		mirrored[i] = bits.Reverse8(b)
	}
	clear(mirrored[checksumOffset:][:4])
	sum := ^crc32.Update(^uint32(0), crc32.IEEETable, mirrored)
	return bits.Reverse32(sum) == binary.LittleEndian.Uint32(p.whole[checksumOffset:])
}

// packetReader joins the segments of one stream into packets.
type packetReader struct {
	in     *cursor
	serial uint32
	end    int64 // the offset after the stream's last page

	ready   [][]byte // the packets that end in the latest page, and have yet to be taken
	partial []byte   // the start of one that goes on in the next
	granule int64    // of the latest page
}

// next returns the next packet, or io.EOF.
func (r *packetReader) next() ([]byte, error) {
	for len(r.ready) == 0 {
		if err := r.nextPage(); err != nil {
			return nil, err
		}
	}
	packet := r.ready[0]
	r.ready = r.ready[1:]
	return packet, nil
}

// nextPage takes in the next page if that is of the stream. A packet whose start or end is missing is dropped.
func (r *packetReader) nextPage() error {
	if r.in.offset >= r.end {
		return io.EOF
	}
	page, err := readPage(r.in)
	if err != nil || page.serial != r.serial {
		return err
	}
	if !page.isIntact() {
		return fmt.Errorf("the data is damaged: the page at byte %d has a wrong checksum", page.offset)
	}
	if len(r.partial) > maxPacketBytes {
		return fmt.Errorf("the packet at byte %d is over the limit of %d MiB", page.offset, maxPacketBytes>>20)
	}
	r.granule = page.granule
	if !page.has(continuesPacket) {
		r.partial = nil
	}
	startIsMissing := page.has(continuesPacket) && r.partial == nil
	body := page.body()
	for _, size := range page.sizes {
		if !startIsMissing {
			r.partial = append(r.partial, body[:size]...)
		}
		body = body[size:]
		if size == fullSegment {
			continue
		}
		if len(r.partial) > 0 {
			r.ready = append(r.ready, r.partial)
		}
		r.partial = nil
		startIsMissing = false
	}
	return nil
}
