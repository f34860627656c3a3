package render

import "slices"

// sortEntry stands for an item in a sort, and is much cheaper to move.
type sortEntry struct {
	key  uint64
	item uint32 // its index in the frame
}

// itemSorter puts a frame's items in drawing order. It keeps its slices from frame to frame.
type itemSorter struct{ sorted, scratch []sortEntry }

func isSorted(frame *drawnFrame) bool {
	if len(frame.yTies) > 0 {
		return false
	}
	items := frame.items
	for i := 1; i < len(items); i++ {
		if items[i-1].key > items[i].key {
			return false
		}
	}
	return true
}

// sort fills s.sorted.
func (s *itemSorter) sort(frame *drawnFrame) {
	items := frame.items
	s.sorted = slices.Grow(s.sorted[:0], len(items))[:len(items)]
	for i := range items {
		s.sorted[i] = sortEntry{item: uint32(i)}
	}
	if len(frame.yTies) > 0 { // sorting is stable, so this first sort settles the ties of the second
		for _, tie := range frame.yTies {
			s.sorted[tie.item].key = uint64(tie.order)
		}
		s.sortByKey()
	}
	for i := range s.sorted {
		entry := &s.sorted[i]
		entry.key = items[entry.item].key
	}
	s.sortByKey()
}

// sortByKey is a stable radix sort, a byte at a time, that skips the bytes in which no keys differ.
func (s *itemSorter) sortByKey() {
	var differingBits uint64
	for _, entry := range s.sorted {
		differingBits |= entry.key ^ s.sorted[0].key
	}
	for shift := 0; shift < 64; shift += 8 {
		if byte(differingBits>>shift) != 0 {
			s.sortByByte(shift)
		}
	}
}

// sortByByte is a counting sort by the byte of the key that is shift bits up.
func (s *itemSorter) sortByByte(shift int) {
	const byteValues = 256
	var starts [byteValues + 1]int // for each value of the byte, where its next entry goes
	for _, entry := range s.sorted {
		starts[int(byte(entry.key>>shift))+1]++
	}
	for i := range byteValues {
		starts[i+1] += starts[i]
	}
	s.scratch = slices.Grow(s.scratch[:0], len(s.sorted))[:len(s.sorted)]
	for _, entry := range s.sorted {
		value := byte(entry.key >> shift)
		s.scratch[starts[value]] = entry
		starts[value]++
	}
	s.sorted, s.scratch = s.scratch, s.sorted
}
