//go:build e2e

package window_test

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

// soundServer starts a PulseAudio of the test's own, whose speakers are a sink named "speakers".
func soundServer(t *testing.T, socket string) {
	server := e2e.Command(t, "pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
		"-L", "module-null-sink sink_name=speakers rate=48000", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	server.Env = []string{"HOME=" + filepath.Dir(socket), "XDG_RUNTIME_DIR=" + filepath.Dir(socket), "DBUS_SESSION_BUS_ADDRESS=disabled:"}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	for range 600 {
		if _, err := os.Stat(socket); err == nil {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	t.Fatal("PulseAudio did not start")
}

func TestSound(t *testing.T) {
	socket := filepath.Join(t.TempDir(), "socket")
	t.Setenv("PULSE_SERVER", "unix:"+socket)
	// ALSA's only device is a JACK server that is not there. Both libraries have much to say about that.
	config := filepath.Join(t.TempDir(), "asound.conf")
	if err := os.WriteFile(config, []byte("pcm.default { type jack }"), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ALSA_CONFIG_PATH", config)
	t.Setenv("JACK_DEFAULT_SERVER", "jengine-test")
	program, display := e2e.Build(t, "./testdata/hum"), e2e.NewDisplay(t, 640, 360)

	out, err := display.Command(program, "-frames", "60").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "no sound device") || !strings.Contains(string(out), "playing") {
		t.Fatalf("with no device: %v\n%s", err, out)
	}
	if lines := strings.Count(string(out), "\n"); lines != 2 || strings.Contains(string(out), "plug:default") {
		t.Errorf("with no device it printed more than our line and its own:\n%s", out)
	}

	soundServer(t, socket)
	listener := display.Command("parec", "-d", "speakers.monitor", "--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=20")
	heard, err := listener.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	playing := display.Command(program)
	if err := listener.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Wait() })
	if err := playing.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = playing.Wait() })

	for tenth := make([][2]float32, 4800); ; { // until a whole tenth of a second is the tone, on the left only
		if err := binary.Read(heard, binary.LittleEndian, tenth); err != nil {
			t.Fatalf("the tone was never heard: %v", err)
		}
		rises, peak := 0, 0.0
		for i := 1; i < len(tenth); i++ {
			if peak = max(peak, float64(tenth[i][0])); tenth[i-1][0] < 0 && tenth[i][0] >= 0 {
				rises++
			}
		}
		if rises >= 99 && rises <= 101 && math.Abs(peak-0.25) < 0.01 && !slices.ContainsFunc(tenth, func(f [2]float32) bool { return f[1] != 0 }) {
			return
		}
	}
}

func TestSoundInABrowser(t *testing.T) {
	site := browsertest.Wasm(t, "./testdata/hum", "/listen.js")
	site.Handle("/listen.js", browsertest.File("testdata/hum/listen.js"))
	page := browsertest.Open(t, browsertest.Serve(t, site))
	page.WaitForConsole("playing") // the game does not wait for the click that allows sound
	browsertest.Run(page, chromedp.MouseClickXY(20, 20))
	page.Wait(`Math.abs(loudest() - 1000) < 40`)
}
