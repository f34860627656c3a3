package polygon_test

import (
	"fmt"
	"log"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
)

// An L has a dent, so physics takes it as two parts.
func ExampleConvexParts() {
	corners := []pack.Vec{pack.V(0, 0), pack.V(10, 0), pack.V(10, 20), pack.V(30, 20), pack.V(30, 30), pack.V(0, 30)}
	parts, err := polygon.ConvexParts(corners, 8)
	if err != nil {
		log.Fatal(err)
	}
	for _, part := range parts {
		fmt.Println(part)
	}
	// Output:
	// [(10, 0) (10, 20) (0, 30) (0, 0)]
	// [(30, 30) (0, 30) (10, 20) (30, 20)]
}

// An arrowhead is cut at its notch, which is point 3.
func ExampleTriangulator() {
	arrowhead := []pack.Vec{pack.V(0, 0), pack.V(20, 10), pack.V(0, 20), pack.V(6, 10)}
	var triangulator polygon.Triangulator
	for triangle := range slices.Chunk(triangulator.Triangles(arrowhead), 3) {
		fmt.Println(triangle)
	}
	// Output:
	// [3 0 1]
	// [1 2 3]
}

func ExampleBounds() {
	fmt.Printf("%+v\n", polygon.Bounds(pack.V(5, 0), pack.V(20, 10), pack.V(-5, 30)))
	// Output: {X:-5 Y:0 W:25 H:30}
}
