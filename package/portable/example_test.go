package portable_test

import (
	"fmt"
	"math"

	"github.com/jengine-go/jengine/package/portable"
)

// A moon's place on its orbit has these very digits on every machine.
func Example() {
	const centerX, centerY, radius = 320, 180, 75
	sin, cos := portable.Sincos(2.5)
	x := centerX + float64(radius*cos) // the conversion keeps the product from being fused with the sum
	y := centerY + float64(radius*sin)
	fmt.Println(x, y)
	// Output: 259.91422883397996 224.88541080779675
}

func ExampleInt64() {
	fmt.Println(portable.Int64(-2.9), portable.Int64(math.NaN()) == math.MinInt64)
	// Output: -2 true
}
