package check_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/jengine-go/jengine/cmd/jengine/internal/check"
)

func TestAFaultIsReportedOnceHoweverItIsReached(t *testing.T) {
	t.Parallel()
	usesIt := sceneWith(`"script": {"path": "m.lua"}`)
	for _, scene := range []string{"assets/a.scene", "assets/z.scene"} { // checked before the script, and after it
		wantFindings(t, folder{scene: usesIt, "assets/m.lua": "x += 1"}.write(t), "fault: …m.lua:1")
	}
}

// BenchmarkScaleFindings checks a project of many broken files. Work that is linear costs each finding the same.
func BenchmarkScaleFindings(b *testing.B) {
	for _, n := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			files := folder{}
			for i := range n {
				files[fmt.Sprintf("assets/data/%05d.json", i)] = "["
			}
			disk := os.DirFS(files.write(b))
			for b.Loop() {
				if found := len(check.Project(disk, check.Options{})); found != n {
					b.Fatalf("%d findings", found)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/finding")
		})
	}
}
