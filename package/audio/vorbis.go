package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// maxBookValues bounds a stream's codebooks together. Those of common encoders hold under a hundredth of it.
const maxBookValues = 1 << 23

// checkVorbis refuses headers that would have the decoder allocate without bound, or never finish reading them.
// Other damage is left for the decoder to find.
func checkVorbis(file []byte) error {
	const flags, continued = 5, 1
	if len(file) > flags && file[flags]&continued != 0 {
		return errors.New("the start of the stream is missing")
	}
	for _, packet := range oggPackets(file, 3) {
		const signature, comments, setup = len("?vorbis"), 3, 5
		if len(packet) < signature {
			continue
		}
		switch body := packet[signature:]; packet[0] {
		case comments:
			if err := checkComments(body); err != nil {
				return err
			}
		case setup:
			if err := checkSetup(&bitReader{data: body}); err != nil {
				return err
			}
		}
	}
	return nil
}

// oggPackets returns the first whole packets of a file.
func oggPackets(file []byte, count int) (packets [][]byte) {
	const header = 27 // ends with the number of segments, whose sizes follow
	var packet []byte
	for len(file) >= header && len(file) >= header+int(file[header-1]) {
		sizes := file[header:][:file[header-1]]
		file = file[header+len(sizes):]
		for _, size := range sizes {
			if len(packets) == count || int(size) > len(file) {
				return packets
			}
			if packet, file = append(packet, file[:size]...), file[size:]; size < 255 {
				packets, packet = append(packets, packet), nil
			}
		}
	}
	return packets
}

func checkComments(body []byte) error {
	if len(body) < 8 {
		return nil
	}
	vendor := uint64(binary.LittleEndian.Uint32(body))
	if vendor > uint64(len(body)-8) {
		return nil
	}
	if count := binary.LittleEndian.Uint32(body[4+vendor:]); uint64(count) > uint64(len(body)) {
		return fmt.Errorf("it claims %d comments in %d bytes", count, len(body))
	}
	return nil
}

// bitReader reads from the low bit up. Past the end it reads zeros.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) read(count int) (value int) {
	for i := range count {
		if r.at/8 < len(r.data) {
			value |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return value
}

func (r *bitReader) skip(count int) { r.at += count }

func checkSetup(r *bitReader) error {
	room := maxBookValues
	for book := range r.read(8) + 1 {
		r.skip(24)
		dimensions, entries := r.read(16), r.read(24)
		if dimensions == 0 || entries == 0 || entries > room/dimensions {
			return fmt.Errorf("codebook %d has %d entries of %d values, and all of them may hold from 1 to %d", book, entries, dimensions, maxBookValues)
		}
		room -= entries * dimensions
		if !skipLengths(r, entries) {
			return fmt.Errorf("codebook %d has impossible code lengths", book)
		}
		skipLookup(r, entries, dimensions)
	}
	r.skip(16 * (r.read(6) + 1)) // transforms
	for range r.read(6) + 1 {
		skipFloor(r)
	}
	for residue := range r.read(6) + 1 {
		r.skip(16)
		if begin, end := r.read(24), r.read(24); end < begin {
			return fmt.Errorf("residue %d ends before it begins", residue)
		}
		skipResidueBooks(r)
	}
	return nil
}

func skipLengths(r *bitReader, entries int) (ok bool) {
	if ordered := r.read(1) == 1; ordered {
		for length := r.read(5) + 1; entries > 0 && length <= 32; length++ {
			entries -= r.read(bits.Len(uint(entries)))
		}
		return entries == 0
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.skip(5)
		}
	}
	return true
}

func skipLookup(r *bitReader, entries, dimensions int) {
	kind := r.read(4)
	if kind == 0 {
		return
	}
	r.skip(64)
	width, values := r.read(4)+1, entries*dimensions
	if kind == 1 { // as the decoder rounds it, so that both go on from the same bit
		values = int(math.Pow(float64(entries), 1/float64(dimensions)))
	}
	r.skip(1 + width*values)
}

func skipFloor(r *bitReader) {
	if r.read(16) == 0 {
		r.skip(54)
		r.skip(8 * (r.read(4) + 1))
		return
	}
	var uses [16]int
	last, points := 0, 0
	for range r.read(5) {
		class := r.read(4)
		uses[class]++
		last = max(last, class)
	}
	for _, used := range uses[:last+1] {
		points += used * (r.read(3) + 1)
		subclasses := r.read(2)
		r.skip(8*min(subclasses, 1) + 8<<subclasses)
	}
	r.skip(2)
	r.skip(points * r.read(4))
}

func skipResidueBooks(r *bitReader) {
	r.skip(24)
	classes, books := r.read(6)+1, 0
	r.skip(8)
	for range classes {
		books += bits.OnesCount(uint(r.read(3)))
		if r.read(1) == 1 {
			books += bits.OnesCount(uint(r.read(5)))
		}
	}
	r.skip(8 * books)
}
