package soundfile

import (
	"encoding/binary"
	"slices"
)

// A packet's data need not lie in the packet: it may begin in the room that earlier ones have left, the "bit reservoir".
// The library cannot be given a file as it is, for two reasons. It halves the padding byte of an MPEG-2 packet along with
// the rest of its size, so at 22.05 kHz it often reads a byte too few, and all that reaches back over that byte is garbled.
// And it decodes noise when the reservoir is not there, as after a seek. So each packet's data is gathered here, and is
// packed again, unchanged, into packets with no padding.

// maxReach is the most bytes before a packet at which its data can begin.
const maxReach = 511

// mp3Unit is a packet with all of its own data, and no other's.
type mp3Unit struct {
	header   mp3Header
	sideInfo []byte
	data     []byte
}

// silentUnit returns a unit that has no sound.
func silentUnit(header mp3Header) mp3Unit {
	return mp3Unit{header: header, sideInfo: make([]byte, header.sideInfoForm().bytes)}
}

// reservoir is the end of what the packets so far have held after their side information.
type reservoir []byte

// unpack takes in the next packet. One whose data is not all there is silent.
func (r *reservoir) unpack(packet []byte) mp3Unit {
	const lengthBits = 12 // each part starts with the number of bits in its data
	header := parseMP3Header(packet)
	form := header.sideInfoForm()
	unit := silentUnit(header)
	body := packet[header.sideInfoOffset():]
	copy(unit.sideInfo, body)

	*r = slices.Delete(*r, 0, max(len(*r)-maxReach, 0))
	begin := len(*r) - readBits(unit.sideInfo, 0, form.reachBits)
	*r = append(*r, body[form.bytes:]...)
	dataBits := 0
	for part := range header.granules() * header.channels() {
		dataBits += readBits(unit.sideInfo, unit.partOffset(part), lengthBits)
	}
	if begin < 0 {
		return silentUnit(header)
	}
	unit.data = slices.Clone((*r)[begin:min(begin+(dataBits+7)/8, len(*r))])
	return unit
}

// partOffset returns the bit at which a part of the side information starts.
func (u mp3Unit) partOffset(part int) int {
	form := u.header.sideInfoForm()
	parts := u.header.granules() * u.header.channels()
	return 8*form.bytes - (parts-part)*form.partBits
}

// readBits returns count bits from an offset, high bits first.
func readBits(data []byte, offset, count int) (value int) {
	for i := offset; i < offset+count; i++ {
		value = value<<1 | int(data[i/8]>>(7-i%8)&1)
	}
	return value
}

// hasShortBlocks reports whether any channel of an MPEG-2 unit is coded in short blocks, as a sudden sound is.
func (u mp3Unit) hasShortBlocks() bool {
	const (
		windowOffset = 38    // in a part: a bit that says whether a type of block follows, and two for that type
		shortBlocks  = 0b110 // what those three are then
	)
	for part := range u.header.channels() {
		if readBits(u.sideInfo, u.partOffset(part)+windowOffset, 3) == shortBlocks {
			return true
		}
	}
	return false
}

// roomiestHeader returns the header of the largest packet that decodes as the unit does, and that the library sizes rightly.
func (u mp3Unit) roomiestHeader() mp3Header {
	const (
		bitrateBits, rateBits, paddingBit, emphasisBits = 15 << 12, 3 << 10, 1 << 9, 3
		rate16kHz                                       = 2 << 10
	)
	header := u.header&^(bitrateBits|paddingBit|emphasisBits) | topBitrate<<12 | noChecksum
	if header.version() == mpeg1 {
		return header | paddingBit
	}
	// With no padding, even the top bitrate has too little room for a file of that bitrate. The sample rate decides only
	// the size and the bands, and long blocks have the same bands at 16 kHz, whose packets are larger.
	if header.rate() == 22050 && !u.hasShortBlocks() {
		return header&^rateBits | rate16kHz
	}
	return header
}

// pack returns the unit as a packet. The first bytes of its data, as many as given says, were in the packet before.
// It ends with as much of the next unit's data as fits, and nextGiven is how much that is.
func (u mp3Unit) pack(given int, next mp3Unit) (packet []byte, nextGiven int) {
	header := u.roomiestHeader()
	form := header.sideInfoForm()
	packet = make([]byte, header.size())
	binary.BigEndian.PutUint32(packet, uint32(header))
	sideInfo := packet[mp3HeaderBytes:]
	copy(sideInfo, u.sideInfo)
	otherBits := 16 - form.reachBits
	others := binary.BigEndian.Uint16(sideInfo) & (1<<otherBits - 1)
	binary.BigEndian.PutUint16(sideInfo, uint16(given)<<otherBits|others)

	room := sideInfo[form.bytes:]
	used := copy(room, u.data[given:])
	nextGiven = min(len(room)-used, len(next.data), 1<<form.reachBits-1)
	copy(room[len(room)-nextGiven:], next.data)
	return packet, nextGiven
}
