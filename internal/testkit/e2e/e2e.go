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

// commandTimeout is how long a program may run before the test fails. Tests wait on state, never on time.
const commandTimeout = 3 * time.Minute

// bytesPerPixel is that of an [image.RGBA], and of Xvfb's screen.
const bytesPerPixel = 4

// Command returns a command that is killed when the test ends, or after three minutes.
func Command(t testing.TB, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), commandTimeout)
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
	for i := 0; i < len(a.Pix); i += bytesPerPixel {
		if colorsDiffer(a.Pix[i:], b.Pix[i:], tolerance) {
			count++
		}
	}
	return float64(count) / float64(len(a.Pix)/bytesPerPixel)
}

// colorsDiffer compares the red, green and blue of the pixels at the start of a and b. It ignores alpha.
func colorsDiffer(a, b []byte, tolerance int) bool {
	for channel := range 3 {
		if gap := int(a[channel]) - int(b[channel]); max(gap, -gap) > tolerance {
			return true
		}
	}
	return false
}
