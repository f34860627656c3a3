// Package e2e builds programs and runs them in a real window, for this module's end-to-end tests.
// It needs Xvfb and xdotool.
package e2e

import (
	"context"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// patience is how long anything may take before the test fails. Tests wait on state, never on time.
const patience = 3 * time.Minute

// Command returns a command that is killed when the test ends or patience runs out.
func Command(t testing.TB, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, name, args...)
}

// Build compiles a main package and returns the program's path.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, pkg).CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", pkg, err, out)
	}
	return program
}

// ReadPNG reads a picture.
func ReadPNG(t testing.TB, path string) *image.RGBA {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	decoded, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

// Differing returns the share of pixels in which any channel of two pictures differs by more than tolerance.
func Differing(a, b *image.RGBA, tolerance int) float64 {
	if a.Rect != b.Rect {
		return 1
	}
	count := 0
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+3; c++ {
			if gap := int(a.Pix[c]) - int(b.Pix[c]); max(gap, -gap) > tolerance {
				count++
				break
			}
		}
	}
	return float64(count) / float64(len(a.Pix)/4)
}
