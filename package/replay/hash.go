package replay

import "math"

// zeroRule says how false, 0 and "" are hashed.
type zeroRule bool

const (
	// keepZeros hashes them as any other value.
	keepZeros zeroRule = false
	// skipZeros hashes them to 0, and leaves out a map's entries that hash to 0. So a component that gains a field
	// keeps its hash for as long as the field is zero.
	skipZeros zeroRule = true
)

// Each kind of value starts from its own seed, so that values of two kinds with the same bits hash differently.
const (
	numberSeed = 1
	boolSeed   = 2
	nanSeed    = 3
)

// hashData hashes plain data, and counts its values. An empty list is the same as an empty map, as in Lua.
func (s *stateHasher) hashData(data any, zeros zeroRule) (hash uint64) {
	s.valueCount++
	switch data := data.(type) {
	case bool:
		return hashBool(data, zeros)
	case float64:
		return hashNumber(data, zeros)
	case string:
		if zeros == skipZeros {
			return hashTextUnlessEmpty(data)
		}
		return hashText(data)
	case []any:
		for _, item := range data {
			hash = mix(hash, s.hashData(item, zeros))
		}
	case map[string]any:
		for key, item := range data {
			itemHash := s.hashData(item, zeros)
			if itemHash != 0 || zeros == keepZeros {
				hash += mix(hashText(key), itemHash) // a sum, so that the map's order does not matter
			}
		}
	}
	return hash
}

func hashBool(value bool, zeros zeroRule) uint64 {
	switch {
	case value:
		return mix(boolSeed, 1)
	case zeros == skipZeros:
		return 0
	}
	return mix(boolSeed, 0)
}

// hashNumber gives every NaN one hash, and both signs of zero another.
func hashNumber(value float64, zeros zeroRule) uint64 {
	switch {
	case math.IsNaN(value):
		return mix(nanSeed, 0)
	case value != 0:
		return mix(numberSeed, math.Float64bits(value))
	case zeros == skipZeros:
		return 0
	}
	return mix(numberSeed, 0)
}

// hashText is the 64-bit FNV-1a hash.
func hashText(text string) uint64 {
	const offsetBasis, prime = 14695981039346656037, 1099511628211
	hash := uint64(offsetBasis)
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * prime
	}
	return hash
}

// mix folds a value into a hash. The constants and shifts are those of SplitMix64.
func mix(hash, value uint64) uint64 {
	x := (hash+1)*0x9e3779b97f4a7c15 + value
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
