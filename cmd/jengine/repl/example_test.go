package repl_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/jengine-go/jengine/cmd/jengine/repl"
	"github.com/jengine-go/jengine/examples/orrery/orbit"
	pack "github.com/jengine-go/jengine/package"
)

// Variables last from line to line. With os.Stdin in place of the lines, a person can type them.
func ExampleRun() {
	lines := strings.NewReader("local n = 6\nn * 7\n:js\n[1, 2, 3].map(n => n * n)")
	if err := repl.Run(context.Background(), repl.Options{Bare: true}, lines, os.Stdout, os.Stderr); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 42
	// [1, 4, 9]
}

// In a project the lines run in its game, which is given the Go packages that the project lists.
func ExampleRun_game() {
	options := repl.Options{Dir: "../../../examples/orrery", Packages: []pack.Package{orbit.New()}}
	lines := strings.NewReader(`
		local planet = Entity.find_by_name("Marina")
		Orbit.reverse(planet)
		:step 60
		Entity.get(planet, "orbit", "speed")`)
	if err := repl.Run(context.Background(), options, lines, os.Stdout, os.Stderr); err != nil {
		log.Fatal(err)
	}
	// Output: -36
}
