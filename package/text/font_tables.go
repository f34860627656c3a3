package text

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// maxFontBytes bounds the tables of one font, once they are unpacked.
const maxFontBytes = 64 << 20

var errCutShort = errors.New("the file is cut short")

// directory describes the list of tables that a font starts with. Its numbers are byte offsets.
type directory struct {
	count, first, entrySize  int // of the number of tables, and of their entries
	offset, length, unpacked int // within an entry
}

// checkTables names the cause if a file is no font that can be read, or its tables are not all there.
// The parser makes room for a table before it reads it, so one wrong byte would otherwise cost it gigabytes.
func checkTables(file []byte) error {
	plain := directory{count: 4, first: 12, entrySize: 16, offset: 8, length: 12, unpacked: 12}
	woff := directory{count: 12, first: 44, entrySize: 20, offset: 4, length: 8, unpacked: 12}
	if len(file) == 0 {
		return errors.New("the file is empty")
	}
	switch start := string(file[:min(len(file), 4)]); {
	case start == "\x00\x01\x00\x00" || start == "OTTO" || start == "true":
		return plain.check(file, 0)
	case start == "wOFF":
		return woff.check(file, 0)
	case start == "ttcf":
		return checkCollection(file, plain)
	case start == "wOF2":
		return errors.New("WOFF 2 cannot be read: use the font's TTF, OTF or WOFF file")
	case start == "BMF\x03":
		return errors.New("a binary BMFont cannot be read: export it as text or XML")
	case strings.HasPrefix(string(file[:min(len(file), 32)]), "version https://git-lfs"):
		return errors.New("the file is a Git LFS pointer: run git lfs pull")
	default:
		return fmt.Errorf("the file is not TTF, OTF, WOFF, a collection or BMFont: it starts with %q", file[:min(len(file), 16)])
	}
}

func checkCollection(file []byte, plain directory) error {
	const countAt, firstAt, mostFonts = 8, 12, 2048
	if len(file) < firstAt {
		return errCutShort
	}
	count := binary.BigEndian.Uint32(file[countAt:])
	if count > mostFonts || firstAt+4*int(count) > len(file) {
		return errCutShort
	}
	for i := range int(count) {
		start := binary.BigEndian.Uint32(file[firstAt+4*i:])
		if int64(start)+4 > int64(len(file)) {
			return errCutShort
		}
		if string(file[start:start+4]) == "wOFF" {
			return errors.New("the file is damaged: a collection cannot hold WOFF")
		}
		if err := plain.check(file, int(start)); err != nil {
			return err
		}
	}
	return nil
}

func (d directory) check(file []byte, start int) error {
	const mostTables = 256
	header := file[start:]
	if len(header) < d.first {
		return errCutShort
	}
	count := int(binary.BigEndian.Uint16(header[d.count:]))
	if count > mostTables {
		return fmt.Errorf("the file is damaged: it claims %d tables", count)
	}
	if len(header) < d.first+count*d.entrySize {
		return errCutShort
	}
	var total int64
	for i := range count {
		entry := header[d.first+i*d.entrySize:]
		number := func(at int) int64 { return int64(binary.BigEndian.Uint32(entry[at:])) }
		if number(d.offset)+number(d.length) > int64(len(file)) {
			return fmt.Errorf("%w, or damaged: its table %q ends past its %d bytes", errCutShort, entry[:4], len(file))
		}
		total += number(d.unpacked)
	}
	if total > maxFontBytes {
		return fmt.Errorf("its tables come to %d MiB, and the limit is %d", total>>20, maxFontBytes>>20)
	}
	return nil
}
