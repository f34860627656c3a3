package vmkit

import (
	"encoding/binary"
	"hash"
	"hash/fnv"
	"iter"
	"math"
)

// Digest computes the Hash of a [script.Variable]. T identifies a collection, as in a [Walk].
//
// Write the variable's value, with Ref if it is a collection. Then write the contents of each collection that Pending
// yields, in the same way. No address is hashed and nothing recurses, so cycles and any depth are safe.
type Digest[T comparable] struct {
	hash    hash.Hash64
	numbers map[T]int // each collection's index in met
	met     []T
	buffer  []byte
}

// The byte that starts each kind of item, so that no two sequences of items give the same bytes.
const (
	digestTag byte = iota
	digestNumber
	digestText
	digestRef
)

// NewDigest returns an empty digest.
func NewDigest[T comparable]() *Digest[T] {
	return &Digest[T]{hash: fnv.New64a(), numbers: map[T]int{}}
}

// Tag writes a number of the backend's own choosing: the kind of a value such as nil or true, or a length.
func (d *Digest[T]) Tag(tag int) { d.write(digestTag, uint64(tag), "") }

// Number writes a script's number. Every NaN is the same, since processors make different ones. 0 and -0 differ.
func (d *Digest[T]) Number(n float64) {
	if math.IsNaN(n) {
		n = math.NaN()
	}
	d.write(digestNumber, math.Float64bits(n), "")
}

// Text writes a string.
func (d *Digest[T]) Text(text string) { d.write(digestText, uint64(len(text)), text) }

// Ref writes a collection as its rank among those met. One that is new joins Pending.
func (d *Digest[T]) Ref(collection T) {
	number, ok := d.numbers[collection]
	if !ok {
		number = len(d.met)
		d.numbers[collection] = number
		d.met = append(d.met, collection)
	}
	d.write(digestRef, uint64(number), "")
}

// Pending yields once each collection given to Ref, those given during the loop too. Range over it once.
func (d *Digest[T]) Pending() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < len(d.met); i++ { //nolint:intrange // the list grows as collections are met
			d.Ref(d.met[i]) // marks where its contents start
			if !yield(d.met[i]) {
				return
			}
		}
	}
}

// Sum returns the hash of all that has been written.
func (d *Digest[T]) Sum() uint64 { return d.hash.Sum64() }

func (d *Digest[T]) write(kind byte, bits uint64, text string) {
	d.buffer = append(d.buffer[:0], kind)
	d.buffer = binary.LittleEndian.AppendUint64(d.buffer, bits)
	d.buffer = append(d.buffer, text...)
	_, _ = d.hash.Write(d.buffer) // a hash cannot fail
}
