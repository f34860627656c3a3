package released_test

import (
	"errors"
	"math"
	"net/http"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/package/replay"
)

func TestRecordings(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set string) {
		for name, g := range games {
			if !isSince(set, g.since) {
				continue
			}
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				replayGame(t, set, name, g)
			})
		}
	})
}

func replayGame(t *testing.T, set, name string, g game) {
	file := filepath.Join(set, "recordings", name+".replay")
	recording, err := replay.Open(file)
	must(t, err)
	wantEqual(t, "the recording's game", recording.Game, name)
	wantEqual(t, "the recording's seed", recording.Seed, seed)
	wantEqual(t, "whether the recording is cut off", recording.CutOff, false)

	hashesHold := isSince(set, "v0.2.0") || likeTheRecorder()
	play := jengine.Replay
	if !hashesHold {
		play = jengine.ReplayInput
	}
	offline := noNetwork{t}
	h := play(t, file, g.options(source(set, name), net.WithDialer(offline.dial), net.WithRoundTripper(offline))...).Host()
	wantEqual(t, "the count of frames played", h.Frame(), g.frames)
	g.check(t, h)
	if !hashesHold {
		t.Skip("the input was played and checked, but not the hashes: they hold only on amd64 with FMA and GOAMD64=v1")
	}
}

// likeTheRecorder reports whether this build and processor round as those that made the recordings of v0.1.0 did.
func likeTheRecorder() bool {
	// On amd64, math.Exp uses FMA if the processor has it. Only the answer that it gives without FMA rules the
	// hashes out, so a new Go with yet another answer fails the replays instead of skipping them.
	const probe, withoutFMA = 0.375, 1.4549914146182013
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "GOAMD64", Value: "v1"}) && math.Exp(probe) != withoutFMA
}

// noNetwork fails the test if a replay reaches for the network: all that arrives must come from the recording.
type noNetwork struct{ t *testing.T }

func (n noNetwork) dial(url string) net.Transport {
	n.t.Errorf("the replay connected to %s", url)
	return &net.MockTransport{}
}

func (n noNetwork) RoundTrip(request *http.Request) (*http.Response, error) {
	n.t.Errorf("the replay requested %s", request.URL)
	return nil, errors.New("a replay has no network")
}
