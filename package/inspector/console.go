package inspector

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// maxPrintedBytes is how much of what one line prints the console shows.
const maxPrintedBytes = 64 << 10

// evaluateRequest asks to run an entry of the console.
type evaluateRequest struct {
	Language string // one of stateView.Languages
	Source   string
}

// evaluationView is what has come of an entry.
type evaluationView struct {
	Incomplete bool     `json:"incomplete"` // it needs more lines, and has not run
	Printed    string   `json:"printed"`
	Logged     []string `json:"logged,omitempty"`
	Value      string   `json:"value"`
	Error      string   `json:"error"`
}

// consoleLanguages returns the extensions that the console offers. Those of ES modules name no language of their own.
func consoleLanguages(h *pack.Host) []string {
	return slices.DeleteFunc(h.ScriptExtensions(), func(extension string) bool { return extension == ".mjs" || extension == ".mts" })
}

// serveEvaluate runs an entry under its request's context, so that the page can stop it by giving the request up.
func (in *Inspector) serveEvaluate(w http.ResponseWriter, r *http.Request) {
	evaluate := func(request evaluateRequest) (evaluationView, error) { return in.evaluate(r.Context(), request) }
	endpoint(in, evaluate).ServeHTTP(w, r)
}

// evaluate gives a script's error as a part of its result, since the entry may have printed something first.
func (in *Inspector) evaluate(ctx context.Context, request evaluateRequest) (evaluationView, error) {
	if languages := consoleLanguages(in.host); !slices.Contains(languages, request.Language) {
		return evaluationView{}, fmt.Errorf("the language %.20q is not one of %q", request.Language, languages)
	}
	start := time.Now()
	var printed boundedText
	shown, err := in.host.Evaluate(ctx, "console"+request.Language, request.Source, &printed)
	view := evaluationView{Incomplete: errors.Is(err, script.ErrIncomplete), Printed: printed.String(), Value: shown}
	if err != nil {
		view.Error = err.Error()
	}
	for _, record := range in.host.RecentLog() {
		if !record.Time.Before(start) {
			var message boundedText
			_, _ = message.Write([]byte(record.Message))
			view.Logged = append(view.Logged, message.String())
		}
	}
	return view, nil
}

// boundedText keeps the first maxPrintedBytes that are written to it, and counts the rest.
type boundedText struct {
	kept    bytes.Buffer
	dropped int
}

func (b *boundedText) Write(text []byte) (int, error) {
	room := min(len(text), maxPrintedBytes-b.kept.Len())
	b.kept.Write(text[:room])
	b.dropped += len(text) - room
	return len(text), nil
}

func (b *boundedText) String() string {
	if b.dropped == 0 {
		return b.kept.String()
	}
	return fmt.Sprintf("%s... %d more bytes", &b.kept, b.dropped)
}
