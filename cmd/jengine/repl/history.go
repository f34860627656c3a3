package repl

import (
	"os"
	"path/filepath"
	"strings"
)

const keptLines = 1000

// history is the lines typed, in this session and in earlier ones. It is a term.History. If its file cannot be read or written,
// it lasts only for the session.
type history struct {
	file  string      // "" if the user has no cache folder
	lines []string    // oldest first
	skip  func() bool // reports whether the line that has just ended was discarded
}

func loadHistory() *history {
	cache, err := os.UserCacheDir()
	if err != nil {
		return &history{}
	}
	h := &history{file: filepath.Join(cache, "jengine", "repl_history")}
	text, _ := os.ReadFile(h.file)
	h.lines = strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	return h
}

// Add keeps a line, unless it is blank or repeats the last.
func (h *history) Add(line string) {
	if h.skip() || strings.TrimSpace(line) == "" || h.Len() > 0 && h.At(0) == line {
		return
	}
	h.lines = append(h.lines[max(len(h.lines)+1-keptLines, 0):], line)
	if h.file != "" && os.MkdirAll(filepath.Dir(h.file), 0o700) == nil {
		_ = os.WriteFile(h.file, []byte(strings.Join(h.lines, "\n")+"\n"), 0o600)
	}
}

func (h *history) Len() int { return len(h.lines) }

// At returns a line, counting back from the latest.
func (h *history) At(i int) string { return h.lines[len(h.lines)-1-i] }
