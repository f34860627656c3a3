package portable

import (
	"math"
	"math/big"
	"sync"
)

// An eighth of a turn, π/4, as a sum of three parts. The first two are short, so that their multiples are exact.
const (
	eighthHigh   = 7.85398125648498535156e-1
	eighthMiddle = 3.77489470793079817668e-8
	eighthLow    = 2.69515142907905952645e-15
)

// hugeAngle is where the three parts stop being precise enough.
const hugeAngle = 1 << 29

// quarterTurns splits a finite angle that is not negative into the nearest count of quarter turns, from 0 to 3, and the
// rest, which is within π/4 of zero. The method is Cody and Waite's.
func quarterTurns(angle float64) (quarters int, rest float64) {
	if angle >= hugeAngle {
		return hugeQuarterTurns(angle)
	}
	eighths := int(angle * (4 / math.Pi))
	eighths += eighths & 1
	count := float64(eighths)
	rest = angle - float64(count*eighthHigh)
	rest -= float64(count * eighthMiddle)
	rest -= float64(count * eighthLow)
	return eighths / 2 & 3, rest
}

// widePrecision holds the product of a float64 and eighthsPerRadian exactly.
const widePrecision = 1280

// eighthsPerRadian returns 4/π to 1216 binary places: enough to leave a full fraction in the largest float64's multiple.
var eighthsPerRadian = sync.OnceValue(func() *big.Float {
	const digits = "0x1." +
		"45f306dc9c882a53f84eafa3ea69bb81b6c52b3278872083fca2c757bd778ac36e48dc74849ba5c00c925dd413a32439fc3bd63962534e7d" +
		"d1046bea5d768909d338e04d68befc827323ac7306a673e93908bf177bf250763ff12fffbc0b301fde5e2316b414da3eda6cfd9e4f96136e" +
		"9e8c7ecd3cbfd45aea4f758fd7cbe2f67a0e73ef14a525d4d7f6bf623f1aba10ac06608df8f6d757"
	value, _ := new(big.Float).SetPrec(widePrecision).SetString(digits)
	return value
})

// hugeQuarterTurns is quarterTurns in wide arithmetic, after Payne and Hanek. It is slow, and games have no such angles.
func hugeQuarterTurns(angle float64) (quarters int, rest float64) {
	wide := new(big.Float).SetPrec(widePrecision)
	wide.Mul(big.NewFloat(angle), eighthsPerRadian())
	whole, _ := wide.Int(nil)
	wide.Sub(wide, new(big.Float).SetInt(whole))
	fraction, _ := wide.SetMode(big.ToZero).SetPrec(53).Float64()
	eighths := int(whole.Mod(whole, big.NewInt(8)).Int64())
	if eighths&1 == 1 {
		eighths++
		fraction--
	}
	return eighths / 2 & 3, float64(fraction * (math.Pi / 4))
}
