package physics

import (
	"math/bits"
	"slices"
)

// contactIndex finds a contact in a list by its key. It is a hash table with linear probing, since a crowd has tens of
// thousands of contacts in each step, and a Go map took a sixth of the frame over them.
type contactIndex struct {
	places []int32 // a power of two of them: each is an index in the list, counted from 1, or 0 if it is free
}

// reset empties the index, and makes room for up to count contacts.
func (x *contactIndex) reset(count int) {
	size := 2 << bits.Len(uint(count)) // over half stay free, so that a search is short
	x.places = slices.Grow(x.places[:0], size)[:size]
	clear(x.places)
}

// find returns the place that has a key's contact, or the free one in which to put it.
func (x *contactIndex) find(list []trackedContact, key contactKey) *int32 {
	hash := (uint64(key.entity)*goldenRatio ^ uint64(key.other)) * goldenRatio
	for i := hash >> 32; ; i++ {
		place := &x.places[i&uint64(len(x.places)-1)]
		if *place == 0 || keyOf(list[*place-1].Contact) == key {
			return place
		}
	}
}
