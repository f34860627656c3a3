package e2e

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	// awaitTimeout is how long Await waits. It is well within commandTimeout, so the program is still there to be seen.
	awaitTimeout = commandTimeout / 3
	// pollInterval is how long Await sleeps between two pictures.
	pollInterval = 50 * time.Millisecond
)

// Display is an X server of the test's own, with no network socket.
type Display struct {
	t      testing.TB
	name   string // as DISPLAY takes it, such as ":1"
	folder string // holds the screen's file, and the programs' settings
}

// NewDisplay starts a server with a screen of the given size, and stops it when the test ends.
func NewDisplay(t testing.TB, width, height int) *Display {
	t.Helper()
	d := &Display{t: t, folder: t.TempDir()}
	server := Command(t, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", d.folder,
		"-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) } // so that it removes its socket
	// With -displayfd 1, the server prints its display's number when it is ready.
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("starting Xvfb: %v", err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb gave no display: %v", err)
	}
	d.name = ":" + strings.TrimSpace(number)
	return d
}

// Command returns a command that runs on the display, with a config folder of its own.
func (d *Display) Command(name string, args ...string) *exec.Cmd {
	cmd := Command(d.t, name, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.name, "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+d.folder)
	return cmd
}

// Do runs xdotool, as in Do("keydown", "Left"), and returns what it prints.
func (d *Display) Do(args ...string) string {
	d.t.Helper()
	out, err := d.Command("xdotool", args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("xdotool %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Open starts a program, waits for its window, and gives that the keyboard and the top left of the screen.
// The program is killed when the test ends, unless the caller has waited for it.
func (d *Display) Open(title, program string, args ...string) *exec.Cmd {
	d.t.Helper()
	cmd := d.Command(program, args...)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = cmd.Wait()
		if d.t.Failed() {
			d.t.Logf("the program printed:\n%s", &output)
		}
	})
	windowIDs := d.Do("search", "--sync", "--onlyvisible", "--name", title)
	id, _, _ := strings.Cut(windowIDs, "\n")
	d.Do("windowmove", id, "0", "0", "windowfocus", "--sync", id)
	return cmd
}

// Picture returns what is on the screen, from the XWD file that Xvfb draws into.
func (d *Display) Picture() *image.RGBA {
	d.t.Helper()
	data, err := os.ReadFile(filepath.Join(d.folder, "Xvfb_screen0"))
	if err != nil {
		d.t.Fatal(err)
	}
	return decodeXWD(data)
}

// decodeXWD reads an X window dump as Xvfb writes it: a header of 32-bit fields, a table of colours, and then rows of
// pixels that are each blue, green, red and an unused byte.
func decodeXWD(data []byte) *image.RGBA {
	const ( // the positions of fields in the header
		headerSizeField  = 0
		widthField       = 4
		heightField      = 5
		bytesPerRowField = 12
		colorCountField  = 19
	)
	const bytesPerField, bytesPerColor = 4, 12
	field := func(position int) int { return int(binary.BigEndian.Uint32(data[bytesPerField*position:])) }
	width, height := field(widthField), field(heightField)
	pixels := data[field(headerSizeField)+bytesPerColor*field(colorCountField):]
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row := pixels[y*field(bytesPerRowField):]
		for x := range width {
			pixel := row[bytesPerPixel*x:]
			picture.SetRGBA(x, y, color.RGBA{R: pixel[2], G: pixel[1], B: pixel[0], A: 255})
		}
	}
	return picture
}

// Await returns the first picture that satisfies seen. what names it, should none come.
func (d *Display) Await(what string, seen func(*image.RGBA) bool) *image.RGBA {
	d.t.Helper()
	start := time.Now()
	for time.Since(start) < awaitTimeout {
		if picture := d.Picture(); seen(picture) {
			return picture
		}
		time.Sleep(pollInterval)
	}
	d.t.Fatalf("gave up waiting for %s", what)
	return nil
}
