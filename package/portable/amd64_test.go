//go:build amd64 && !amd64.v3

package portable_test

import (
	"strings"
	"testing"
)

// Plain amd64 fuses nothing, and games recorded there must keep their results.
func TestResultsAreThoseOfPlainAMD64(t *testing.T) {
	pairs := arguments()
	for _, f := range functions {
		for _, pair := range pairs {
			x, y := pair[0], pair[1]
			if f.usesExp || strings.HasPrefix(f.name, "Log") && subnormal(x) { // amd64's Log misreads a subnormal number
				continue
			}
			got, want := f.ours(x, y), f.theirs(x, y)
			if bitsOf(got) != bitsOf(want) {
				t.Errorf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
				break
			}
		}
	}
}
