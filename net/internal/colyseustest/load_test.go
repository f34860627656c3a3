//go:build e2e && linux

package colyseustest

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

const (
	rooms         = 100
	seats         = 10
	clients       = rooms * seats
	patchRate     = 20
	leastPatching = 0.9 // the share of that rate that every client must get

	warmUp = 2 * time.Second // for Node to compile what is hot, and for both heaps to settle
	window = 4 * time.Second
	// timeLimit bounds each server's turn. It also keeps messages' numbers below 128.
	timeLimit = 14 * time.Second
)

var profiles = flag.String("profiles", "", "a folder for CPU profiles of our server, which are taken in the window and add to its cost")

// usage is what a process has used so far.
type usage struct {
	at            time.Time
	cpuSeconds    float64 // in the program and in the kernel
	kernelSeconds float64
	residentBytes float64
}

func (p process) usage(b *testing.B) usage {
	proc, err := procfs.NewProc(p.pid)
	must(b, err)
	stat, err := proc.Stat()
	must(b, err)
	kernel := procfs.ProcStat{STime: stat.STime}
	return usage{at: time.Now(), cpuSeconds: stat.CPUTime(), kernelSeconds: kernel.CPUTime(), residentBytes: float64(stat.ResidentMemory())}
}

// BenchmarkLoad gives a Colyseus server and then ours the same 1,000 clients in 100 rooms. Run it with -benchtime 1x.
func BenchmarkLoad(b *testing.B) {
	folder := installColyseus(b)
	ours := e2e.Build(b, "./testdata/ours")
	var baseline float64
	b.Run("colyseus", func(b *testing.B) {
		for b.Loop() {
			baseline = measure(b, startColyseus(b, folder), func() protocol { return colyseusProtocol{room: "field", options: "{}"} }, "")
		}
	})
	for _, variant := range []string{"go", "lean", "lua"} {
		b.Run(variant, func(b *testing.B) {
			profile := ""
			if *profiles != "" {
				profile = filepath.Join(*profiles, variant+".pprof")
			}
			for b.Loop() {
				server := start(b, "testdata/ours", ours, "-variant", variant)
				cpu := measure(b, server, func() protocol { return &ourProtocol{} }, profile)
				if baseline > 0 {
					b.ReportMetric(cpu/baseline, "cpu-ratio")
				}
			}
		})
	}
}

// measure loads a server, reports its figures, and returns the CPU seconds that it takes in a second.
func measure(b *testing.B, server process, newProtocol func() protocol, profile string) float64 {
	idle := server.usage(b)
	crowd := newCrowd(b)
	limit := time.AfterFunc(timeLimit, func() { crowd.fail(fmt.Errorf("the server's turn has taken over %v", timeLimit)) })
	defer limit.Stop()
	for range rooms {
		must(b, crowd.fillRoom(server.address, newProtocol))
	}
	if count := crowd.countRooms(); count != rooms {
		b.Fatalf("the clients are in %d rooms", count)
	}
	must(b, crowd.wait(warmUp))

	before, totalsBefore, patchesBefore := server.usage(b), crowd.totals(), crowd.patchCounts()
	if profile != "" {
		saveProfile(b, server, profile)
	} else {
		must(b, crowd.wait(window))
	}
	after, totalsAfter, patchesAfter := server.usage(b), crowd.totals(), crowd.patchCounts()
	seconds := after.at.Sub(before.at).Seconds()

	close(crowd.rest)
	must(b, crowd.wait(2*beatLength))
	for sum := crowd.totals(); sum.answered != sum.sent; sum = crowd.totals() {
		if err := crowd.wait(beatLength); err != nil {
			b.Fatalf("%d of %d messages have been answered: %v", sum.answered, sum.sent, err)
		}
	}
	for i := range patchesAfter {
		if rate := float64(patchesAfter[i]-patchesBefore[i]) / seconds; rate < leastPatching*patchRate {
			b.Fatalf("client %d had %.1f patches a second: the server or this machine is overloaded", i, rate)
		}
	}

	cpuSeconds := after.cpuSeconds - before.cpuSeconds
	patches := float64(totalsAfter.patches - totalsBefore.patches)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e6*cpuSeconds/seconds/clients, "cpu-µs/s/client")
	b.ReportMetric(100*(after.kernelSeconds-before.kernelSeconds)/cpuSeconds, "%kernel")
	b.ReportMetric(after.residentBytes/1e6, "MB")
	b.ReportMetric((after.residentBytes-idle.residentBytes)/1e3/clients, "kB/client")
	b.ReportMetric(patches/seconds/clients, "patches/s")
	b.ReportMetric(float64(totalsAfter.patchBytes-totalsBefore.patchBytes)/patches, "B/patch")
	b.ReportMetric(float64(crowd.totals().answered), "answers")
	return cpuSeconds / seconds
}

// saveProfile takes as long as the window.
func saveProfile(b *testing.B, server process, path string) {
	response, err := http.Get(fmt.Sprintf("http://%s/profile?seconds=%.0f", server.address, window.Seconds()))
	must(b, err)
	defer func() { _ = response.Body.Close() }()
	profile, err := io.ReadAll(response.Body)
	must(b, err)
	must(b, os.WriteFile(path, profile, 0o666))
}

// BenchmarkPatch reports the largest of 20 of Colyseus's patches. TestPatchesAreSmall in net/server gives ours.
func BenchmarkPatch(b *testing.B) {
	folder := installColyseus(b)
	for _, c := range []struct{ entities, moving int }{{100, 100}, {1000, 10}} {
		b.Run(fmt.Sprintf("%d_of_%d", c.moving, c.entities), func(b *testing.B) {
			ctx, cancel := context.WithTimeout(b.Context(), timeLimit)
			defer cancel()
			drift := colyseusProtocol{room: "drift", options: fmt.Sprintf(`{"entities": %d, "moving": %d}`, c.entities, c.moving)}
			conn, _, err := drift.join(ctx, startColyseus(b, folder).address)
			must(b, err)
			defer func() { _ = conn.CloseNow() }()
			_, err = expect(ctx, conn, colyseusPatch) // the first may add every entity again
			must(b, err)
			largest := 0
			for b.Loop() {
				for range patchRate {
					frame, err := expect(ctx, conn, colyseusPatch)
					must(b, err)
					largest = max(largest, len(frame))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(largest), "B/patch")
		})
	}
}
