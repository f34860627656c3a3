package soundfile

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// maxBookValues bounds a stream's codebooks together. Those of common encoders hold under a hundredth of it.
const maxBookValues = 1 << 23

// checkVorbisHeader refuses a header that would have the decoder allocate without bound, or never finish reading it.
// Other damage is left for the decoder to find.
func checkVorbisHeader(packet []byte) error {
	const (
		signatureBytes = len("?vorbis") // the packet's type, and then the word
		commentsPacket = 3
		setupPacket    = 5
	)
	if len(packet) < signatureBytes {
		return nil
	}
	body := packet[signatureBytes:]
	switch packet[0] {
	case commentsPacket:
		return checkComments(body)
	case setupPacket:
		return checkSetup(&bitReader{data: body})
	}
	return nil
}

// checkComments refuses a header that claims more comments than it has bytes. The header starts with the length of the
// vendor's name, then that name, and then the number of comments.
func checkComments(body []byte) error {
	const numberBytes = 4
	if len(body) < 2*numberBytes {
		return nil
	}
	vendorLength := uint64(binary.LittleEndian.Uint32(body))
	if vendorLength > uint64(len(body)-2*numberBytes) {
		return nil
	}
	if count := binary.LittleEndian.Uint32(body[numberBytes+vendorLength:]); uint64(count) > uint64(len(body)) {
		return fmt.Errorf("it claims %d comments in %d bytes", count, len(body))
	}
	return nil
}

// bitReader reads from the low bit up. Past the end it reads zeros.
type bitReader struct {
	data     []byte
	position int // in bits
}

// read returns the next count bits as a number.
func (r *bitReader) read(count int) (value int) {
	for i := range count {
		if r.position/8 < len(r.data) {
			value |= int(r.data[r.position/8]>>(r.position%8)&1) << i
		}
		r.position++
	}
	return value
}

func (r *bitReader) skip(count int) { r.position += count }

// checkSetup walks the setup header as far as its residues, and refuses codebooks that are too large or impossible
// and residues of negative length. The widths of the fields, in bits, here and below are those of the Vorbis I format.
// Most counts are stored less one.
func checkSetup(r *bitReader) error {
	if err := checkCodebooks(r); err != nil {
		return err
	}
	transforms := r.read(6) + 1
	r.skip(16 * transforms)
	floors := r.read(6) + 1
	for range floors {
		skipFloor(r)
	}
	residues := r.read(6) + 1
	for residue := range residues {
		r.skip(16) // the type
		begin := r.read(24)
		end := r.read(24)
		if end < begin {
			return fmt.Errorf("residue %d ends before it begins", residue)
		}
		skipResidueBooks(r)
	}
	return nil
}

// checkCodebooks reads past the codebooks, and holds them to maxBookValues between them.
func checkCodebooks(r *bitReader) error {
	valuesLeft := maxBookValues
	books := r.read(8) + 1
	for book := range books {
		r.skip(24) // the sync pattern
		dimensions := r.read(16)
		entries := r.read(24)
		if dimensions == 0 || entries == 0 || entries > valuesLeft/dimensions {
			return fmt.Errorf("codebook %d has %d entries of %d values, and all of them may hold from 1 to %d",
				book, entries, dimensions, maxBookValues)
		}
		valuesLeft -= entries * dimensions
		if ok := skipCodeLengths(r, entries); !ok {
			return fmt.Errorf("codebook %d has impossible code lengths", book)
		}
		skipLookupTable(r, entries, dimensions)
	}
	return nil
}

// skipCodeLengths reads past the lengths of a codebook's codes. It reports whether there was exactly one for each entry.
func skipCodeLengths(r *bitReader, entries int) (ok bool) {
	const lengthBits, maxLength = 5, 32
	ordered := r.read(1) == 1
	if ordered { // the first length, and then how many entries have that length and each longer one
		for length := r.read(lengthBits) + 1; entries > 0 && length <= maxLength; length++ {
			entries -= r.read(bits.Len(uint(entries)))
		}
		return entries == 0
	}
	sparse := r.read(1) == 1 // each entry then has a bit that says whether it is used
	for range entries {
		used := true
		if sparse {
			used = r.read(1) == 1
		}
		if used {
			r.skip(lengthBits)
		}
	}
	return true
}

// skipLookupTable reads past the table of values that may end a codebook.
func skipLookupTable(r *bitReader, entries, dimensions int) {
	const noTable, sharedByDimensions = 0, 1
	kind := r.read(4)
	if kind == noTable {
		return
	}
	r.skip(32 + 32) // the least value, and the step between values
	valueBits := r.read(4) + 1
	r.skip(1) // the sequence flag
	values := entries * dimensions
	if kind == sharedByDimensions {
		// Rounded as the decoder rounds it, so that both go on from the same bit.
		values = int(math.Pow(float64(entries), 1/float64(dimensions)))
	}
	r.skip(valueBits * values)
}

// skipFloor reads past one floor, which is Vorbis's word for the outline of a spectrum.
func skipFloor(r *bitReader) {
	const bookBits = 8 // of a codebook's number
	floorType := r.read(16)
	if floorType == 0 {
		r.skip(8 + 16 + 16 + 6 + 8) // the order, the rate, the size of the bark map, and the amplitude's bits and offset
		books := r.read(4) + 1
		r.skip(bookBits * books)
		return
	}
	var partitionsByClass [16]int
	lastClass := 0
	partitions := r.read(5)
	for range partitions {
		class := r.read(4)
		partitionsByClass[class]++
		lastClass = max(lastClass, class)
	}
	points := 0
	for _, count := range partitionsByClass[:lastClass+1] {
		dimensions := r.read(3) + 1
		points += count * dimensions
		subclassBits := r.read(2)
		if subclassBits > 0 {
			r.skip(bookBits) // the master book
		}
		r.skip(bookBits << subclassBits) // a book for each subclass
	}
	r.skip(2) // the multiplier
	pointBits := r.read(4)
	r.skip(points * pointBits)
}

// skipResidueBooks reads past what follows a residue's begin and end.
func skipResidueBooks(r *bitReader) {
	r.skip(24) // the size of a partition
	classes := r.read(6) + 1
	r.skip(8) // the book of classes
	// Each class has a mask, in a low part and an optional high one. A codebook's number follows for each set bit.
	books := 0
	for range classes {
		lowBits := r.read(3)
		books += bits.OnesCount(uint(lowBits))
		hasHighBits := r.read(1) == 1
		if hasHighBits {
			highBits := r.read(5)
			books += bits.OnesCount(uint(highBits))
		}
	}
	r.skip(8 * books)
}
