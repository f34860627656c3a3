package soundfile

import (
	"bytes"
	"encoding/binary"
)

// skipTags moves past any run of tags and zero bytes, and reports whether there was a tag in it. Tag editors put these
// before and after the sound, whatever its format. A tag that is cut off leaves the cursor past the end.
func skipTags(in *cursor) (tagged bool) {
	const longestHeader = 32 // bytes
	for {
		head := in.peek(longestHeader)
		if zeros := len(head) - len(bytes.TrimLeft(head, "\x00")); zeros > 0 {
			in.skip(zeros)
			continue
		}
		size := tagSize(head)
		if size == 0 {
			return tagged
		}
		tagged = true
		in.moveTo(in.offset + size)
	}
}

// tagSize returns the bytes in the ID3 or APE tag that starts with head, or 0 if none does.
func tagSize(head []byte) int64 {
	const (
		id3v1Bytes       = 128
		id3v2HeaderBytes = 10 // and as many in a footer
		id3v2HasFooter   = 0x10
		apeHeaderBytes   = 32 // and as many in the footer, which starts alike
		apeIsHeader      = 1 << 29
	)
	switch {
	case bytes.HasPrefix(head, []byte("TAG")):
		return id3v1Bytes
	case bytes.HasPrefix(head, []byte("ID3")) && len(head) >= id3v2HeaderBytes:
		// The header ends with the size of the body, in four bytes of seven bits each.
		size := id3v2HeaderBytes + (int64(head[6])<<21 | int64(head[7])<<14 | int64(head[8])<<7 | int64(head[9]))
		if version, flags := head[3], head[5]; version >= 4 && flags&id3v2HasFooter != 0 {
			size += id3v2HeaderBytes
		}
		return size
	case bytes.HasPrefix(head, []byte("APETAGEX")) && len(head) >= apeHeaderBytes:
		if binary.LittleEndian.Uint32(head[20:])&apeIsHeader == 0 {
			return apeHeaderBytes
		}
		return apeHeaderBytes + int64(binary.LittleEndian.Uint32(head[12:]))
	}
	return 0
}
