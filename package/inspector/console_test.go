package inspector

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/lua"
)

func startWithLua(t *testing.T) *bench {
	g := enginetest.Start(t, jengine.WithScripts(lua.New()), jengine.WithPackages(New(WithAddress(""))))
	return &bench{Game: g, t: t, dt: pack.FixedStep}
}

func (b *bench) evaluate(source string) (view evaluationView) {
	b.t.Helper()
	body, _ := json.Marshal(evaluateRequest{Language: ".lua", Source: source})
	w := b.serve(http.MethodPost, "/api/evaluate", string(body))
	if err := json.Unmarshal(w.Body.Bytes(), &view); err != nil {
		b.t.Fatalf("%v: %s", err, w.Body)
	}
	return view
}

func TestTheConsoleGivesAllThatCameOfALine(t *testing.T) {
	t.Parallel()
	b := startWithLua(t)
	view := b.evaluate(`print("before") warn("careful") error("bad")`)
	if view.Printed != "before\n" || strings.Join(view.Logged, "|") != "careful" || view.Error != "console.lua:1: bad" {
		t.Errorf("got %+v", view)
	}
	if view := b.evaluate("if true then"); !view.Incomplete {
		t.Errorf("got %+v", view)
	}
	view = b.evaluate(`for i = 1, 100 do print(string.rep("a", 1023)) end return 1`)
	if !strings.HasSuffix(view.Printed, "\n... 36864 more bytes") || view.Value != "1" {
		t.Errorf("got %d bytes, and the value %q", len(view.Printed), view.Value)
	}
	b.want("evaluate", `{"language": ".js", "source": "1"}`, http.StatusBadRequest, `is not one of [".lua"]`)
}

func TestOnlyTheInspectorsOwnPageCanRunALine(t *testing.T) {
	t.Parallel()
	b := startWithLua(t)
	for who, disguise := range map[string]func(*http.Request){
		"another site":                func(r *http.Request) { r.Header.Set("Origin", "http://game.example") },
		"another port":                func(r *http.Request) { r.Header.Set("Origin", "http://localhost:8080") },
		"a panel":                     func(r *http.Request) { r.Header.Set("Origin", "null") },
		"a page that sends no origin": func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "same-site") },
		"a name that leads here":      func(r *http.Request) { r.Host = "game.example" },
		"another machine":             func(r *http.Request) { r.RemoteAddr = "192.0.2.1:1" },
	} {
		r := request(http.MethodPost, "/api/evaluate", `{"language": ".lua", "source": "print(1)"}`)
		disguise(r)
		w := httptest.NewRecorder()
		From(b.Host).ServeHTTP(w, r)
		b.Frames(1)
		if w.Code != http.StatusForbidden || b.Output.Len() > 0 {
			t.Errorf("%s got %d %s, and printed %q", who, w.Code, w.Body, &b.Output)
		}
	}
}
