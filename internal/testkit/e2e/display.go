package e2e

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Display is an X server of the test's own, with no network socket.
type Display struct {
	t            testing.TB
	name, folder string
}

// NewDisplay starts a server with a screen of the given size, and stops it when the test ends.
func NewDisplay(t testing.TB, width, height int) *Display {
	t.Helper()
	d := &Display{t: t, folder: t.TempDir()}
	server := Command(t, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", d.folder,
		"-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) } // so that it removes its socket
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
		if _ = cmd.Wait(); d.t.Failed() {
			d.t.Logf("the program printed:\n%s", &output)
		}
	})
	id, _, _ := strings.Cut(d.Do("search", "--sync", "--onlyvisible", "--name", title), "\n")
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
	field := func(i int) int { return int(binary.BigEndian.Uint32(data[4*i:])) }
	headerSize, width, height, stride, colors := field(0), field(4), field(5), field(12), field(19)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row := data[headerSize+12*colors+y*stride:]
		for x := range width {
			copy(picture.Pix[picture.PixOffset(x, y):], []byte{row[4*x+2], row[4*x+1], row[4*x], 255})
		}
	}
	return picture
}

// Await returns the first picture that satisfies seen. what names it, should none come.
func (d *Display) Await(what string, seen func(*image.RGBA) bool) *image.RGBA {
	d.t.Helper()
	for start := time.Now(); time.Since(start) < patience/3; time.Sleep(50 * time.Millisecond) {
		if picture := d.Picture(); seen(picture) {
			return picture
		}
	}
	d.t.Fatalf("gave up waiting for %s", what)
	return nil
}
