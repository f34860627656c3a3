package route_test

import (
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/package/swarm/route"
)

func Example() {
	grid, err := route.NewGrid(7, 4, route.Squares(16, 16))
	if err != nil {
		log.Fatal(err)
	}
	for row := range 3 {
		if err := grid.SetCost(route.Cell{Column: 3, Row: row}, route.Wall); err != nil {
			log.Fatal(err)
		}
	}
	path, cost, _ := grid.AppendPath(nil, route.Cell{}, route.Cell{Column: 6}, route.PathOptions{Diagonal: true})
	fmt.Printf("%d cells cost %.2f, and turn at %v\n", len(path), cost, grid.Smooth(path, 4))

	field := route.NewFlowField(grid, true)
	if err := field.SetGoals([]route.Point{{X: 104, Y: 8}}); err != nil {
		log.Fatal(err)
	}
	direction, _, _ := field.Toward(route.Point{X: 40, Y: 8})
	fmt.Println("beside the wall, go", direction)
	// Output:
	// 9 cells cost 9.66, and turn at [{0 0} {2 3} {4 3} {6 0}]
	// beside the wall, go {0 1}
}

func TestTheManualShowsTheExample(t *testing.T) {
	example, err := os.ReadFile("example_test.go")
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("doc.go")
	if err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(string(example), "func Example() {")
	body, _, _ = strings.Cut(body, "\n}")
	if !strings.Contains(string(manual), strings.ReplaceAll(body, "\n", "\n//")) {
		t.Errorf("doc.go should show:%s", body)
	}
}

// A walker that is sent into a wall stops at it.
func ExampleGrid_Slide() {
	grid, err := route.NewGrid(4, 4, route.Squares(16, 16))
	if err != nil {
		log.Fatal(err)
	}
	if err := grid.SetCost(route.Cell{Column: 2}, route.Wall); err != nil {
		log.Fatal(err)
	}
	from := route.Point{X: 8, Y: 8}
	fmt.Println("sees past the wall:", grid.Sees(from, route.Point{X: 56, Y: 8}, 0))
	fmt.Printf("stops at %.0f\n", grid.Slide(from, route.Point{X: 48}, 4))
	// Output:
	// sees past the wall: false
	// stops at {28 8}
}
