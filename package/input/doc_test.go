package input_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/package/input"
)

// The package's page is made from its comment.
func TestThePackagesCommentListsEveryButton(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("doc.go")
	if err != nil {
		t.Fatal(err)
	}
	_, list, _ := strings.Cut(string(source), "//   - Keys")
	list, _, _ = strings.Cut(list, "//\n")
	const ranges = "a to z, 0 to 9, f1 to f12, numpad_0 to numpad_9"
	if !strings.Contains(list, ranges) {
		t.Errorf("the list lacks %q", ranges)
	}
	inRanges := regexp.MustCompile(`^([a-z0-9]|f[1-9]|f1[0-2]|numpad_[0-9])$`)
	words := regexp.MustCompile(`\w+`).FindAllString(list, -1)
	for _, b := range input.Buttons() {
		if !inRanges.MatchString(string(b)) && !slices.Contains(words, string(b)) {
			t.Errorf("the list lacks %q", b)
		}
	}
}
