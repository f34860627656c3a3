package inspector

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

type motor struct {
	Speed float64
	Worn  float64
	Log   []int
	Mount pack.Vec
}

type gauge struct {
	Fuel  int `script:"write"`
	Trips int
}

func motors(h *pack.Host) error {
	store := pack.Register(h, pack.Component[motor]{Key: "motor", Default: motor{Speed: 10}})
	pack.RegisterBag(h, pack.Bag[gauge]{Name: "Gauge"})
	h.System("turn", pack.PhasePreUpdate, 0, func(float64) {})
	h.Editor().AmendForm(pack.Form{Key: "motor", Fields: []pack.FormField{
		{Key: "speed", Max: 100}, {Key: "worn", ReadOnly: true, Max: math.Inf(1)}, {Key: "mount", ReadOnly: true},
	}})
	h.Editor().AddAction(pack.Action{Menu: "Motor", Label: "Stop", Run: func(e ecs.Entity) error {
		if store.Get(e) == nil {
			return errors.New("select a motor")
		}
		store.Get(e).Speed = 0
		return nil
	}})
	h.Editor().AddPanel(pack.Panel{Title: "Dial & more", HTML: "<b>dial</b>"})
	return nil
}

type bench struct {
	*enginetest.Game
	t   testing.TB
	car ecs.Entity
	dt  float64
}

func start(t testing.TB) *bench {
	g := enginetest.Start(t, enginetest.Assets(map[string]string{"art/car.png": "", ".git/HEAD": "", "node_modules/a.png": ""}), jengine.WithPackages(pack.Func(motors), New(WithAddress(""))))
	car := g.Spawn(pack.Name("Car"), pack.Tags("red"), transform.At(100, 50), render.Rect{Size: pack.V(20, 10), Color: pack.RGB(0xff0000)},
		pack.With(motor{Speed: 10}), pack.With(gauge{Trips: 3}), pack.Child(pack.Name("Wheel")))
	g.Frames(1)
	return &bench{g, t, car, pack.FixedStep}
}

func request(method, path, body string) *http.Request {
	r := httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(body))
	r.RemoteAddr = "127.0.0.1:1"
	return r
}

// serve runs frames until the request is answered. CAR in a body is the car's number.
func (b *bench) serve(method, path, body string) *httptest.ResponseRecorder {
	w, done, in := httptest.NewRecorder(), make(chan struct{}), From(b.Host)
	go func() {
		defer close(done)
		in.ServeHTTP(w, request(method, path, strings.ReplaceAll(body, "CAR", strconv.FormatUint(uint64(b.car), 10))))
	}()
	for {
		select {
		case <-done:
			return w
		default:
			b.Step(b.dt)
			runtime.Gosched()
		}
	}
}

func (b *bench) want(name, body string, status int, text string) {
	b.t.Helper()
	if w := b.serve(http.MethodPost, "/api/"+name, body); w.Code != status || !strings.Contains(w.Body.String(), text) {
		b.t.Errorf("%s %.80s: got %d %s, want %d with %q", name, body, w.Code, w.Body, status, text)
	}
}

func (b *bench) state(body string) (view stateView) {
	b.t.Helper()
	w := b.serve(http.MethodPost, "/api/state", body)
	if err := json.Unmarshal(w.Body.Bytes(), &view); err != nil {
		b.t.Fatalf("%v: %s", err, w.Body)
	}
	return view
}

func TestStateShowsTheGame(t *testing.T) {
	t.Parallel()
	b := start(t)
	b.Report(errors.New("flat tyre"))
	b.WantError("flat tyre")
	view := b.state(`{"selected": CAR}`)
	if len(view.Rows) != 2 || view.Rows[0].Name != "Car" || view.Rows[1].Name != "Wheel" || view.Rows[1].Depth != 1 {
		t.Errorf("rows: %+v", view.Rows)
	}
	if speed := view.Entity.Components[2].Fields[0]; speed.Value != 10.0 || *speed.Max != 100 {
		t.Errorf("speed: %+v", speed)
	}
	if fields := view.Entity.Bags[0].Fields; fields[0].ReadOnly || !fields[1].ReadOnly || fields[1].Value != 3.0 {
		t.Errorf("bag: %+v", fields)
	}
	if len(view.Errors) != 1 || view.Errors[0].Text != "flat tyre" || len(view.Frames) == 0 {
		t.Errorf("history: %+v, %+v", view.Errors, view.Frames)
	}
	b.want("state", `{}`, 200, `"name":"turn"`)
	b.want("catalog", `{}`, 200, `"label":"Motor"`)
	b.want("assets", `{}`, 200, `["art/car.png"]`)
	b.want("pick", `{"x": 105, "y": 50}`, 200, strconv.FormatUint(uint64(b.car), 10))
	screen := b.serve(http.MethodGet, "/screen.png?selected="+strconv.FormatUint(uint64(b.car), 10), "")
	if got := strings.Join(screen.Header().Values("Outline"), ", "); got != "90 45, 110 45, 110 55, 90 55" {
		t.Errorf("outline: %s", got)
	}
	picture, err := png.Decode(screen.Body)
	if err != nil {
		t.Fatal(err)
	}
	if r, g, _, _ := picture.At(100, 50).RGBA(); r != 0xffff || g != 0 {
		t.Errorf("the car is %v", picture.At(100, 50))
	}
}

func TestLongListsAreCutAndStillSearched(t *testing.T) {
	t.Parallel()
	b := start(t)
	for range maxRows {
		b.Spawn()
	}
	b.Spawn(pack.Name("Needle"))
	if view := b.state(`{}`); len(view.Rows) != maxRows || !view.Cut || view.Total != maxRows+3 {
		t.Errorf("%d rows of %d, cut %v", len(view.Rows), view.Total, view.Cut)
	}
	needle := b.Find("Needle")
	if rows := b.state(fmt.Sprintf(`{"selected": %d}`, needle)).Rows; len(rows) != maxRows+1 || rows[maxRows].ID != needle {
		t.Errorf("%d rows, which do not end with the selected entity", len(rows))
	}
	for filter, want := range map[string]string{"NEED": "Needle", "red": "Car", "moto": "Car", "whe": "Wheel"} {
		if rows := b.state(`{"filter": "` + filter + `"}`).Rows; len(rows) != 1 || rows[0].Name != want {
			t.Errorf("%s: %+v", filter, rows)
		}
	}
}

func TestOddValuesDoNotBreakThePage(t *testing.T) {
	t.Parallel()
	b := start(t)
	*ecs.Get[motor](b.World(), b.car) = motor{Speed: math.NaN(), Log: make([]int, maxParts)}
	transform.From(b.Host).Of(b.car).Position.X = math.Inf(1)
	entity := b.state(`{"selected": CAR}`).Entity
	if fields := entity.Components[2].Fields; fields[0].Value != "NaN" || !strings.Contains(fields[2].Problem, "too large") || From(b.Host).outline(b.car) != nil {
		t.Errorf("%+v", entity)
	}
}

func TestEdits(t *testing.T) {
	t.Parallel()
	b := start(t)
	b.want("set", `{"entity": CAR, "component": "motor", "field": "speed", "value": 60}`, 200, "")
	b.want("set", `{"entity": CAR, "component": "motor", "field": "speed", "value": 101}`, 400, "outside the range 0 to 100")
	b.want("set", `{"entity": CAR, "component": "motor", "field": "speed", "value": "fast"}`, 400, "a number")
	b.want("set", `{"entity": CAR, "component": "motor", "field": "worn", "value": 1}`, 400, "read-only")
	b.want("set", `{"entity": CAR, "component": "motor", "field": "", "value": {"worn": 1}}`, 400, "one by one")
	b.want("set", `{"entity": CAR, "component": "motor", "field": "speed.", "value": 101}`, 400, "outside the range")
	b.want("set", `{"entity": CAR, "component": "motor", "field": "mount.x", "value": 1}`, 400, "read-only")
	b.want("set", `{"entity": CAR, "component": "transform", "field": "position.x", "value": 1}`, 200, "")
	b.want("set", `{"entity": 999, "component": "motor", "field": "speed", "value": 1}`, 400, "does not exist")
	b.want("set", `{"entity": CAR, "bag": "Gauge", "field": "fuel", "value": 7}`, 200, "")
	b.want("set", `{"entity": CAR, "bag": "Gauge", "field": "trips", "value": 7}`, 400, "only package")
	b.want("set", `{"entity": `, 400, "cannot be read")
	b.want("call", `{"name": "`+strings.Repeat("a", maxRequestBytes)+`"}`, 400, "too large")
	b.want("call", `{"name": "entity_name", "args": [CAR]}`, 200, `"Car"`)
	if m, g := ecs.Get[motor](b.World(), b.car), ecs.Get[gauge](b.World(), b.car); m.Speed != 60 || *g != (gauge{7, 3}) {
		t.Errorf("%+v, %+v", m, g)
	}
	b.want("action", `{"menu": "Motor", "label": "Stop"}`, 400, "select a motor")
	b.want("action", `{"menu": "Motor", "label": "Stop", "selected": CAR}`, 200, "")
	if m := ecs.Get[motor](b.World(), b.car); m.Speed != 0 {
		t.Errorf("after the action: %+v", m)
	}
}

func TestStepIsOneFixedStepOnAnyDisplay(t *testing.T) {
	t.Parallel()
	for _, dt := range []float64{1.0 / 240, 1.0 / 60, 1.0 / 17} {
		b, steps := start(t), 0
		b.dt = dt
		b.SetTimeScale(3)
		b.SetPaused(true)
		pack.FixedUpdate.On(b.Host, func(float64) { steps++ })
		for range 5 {
			b.want("step", `{}`, 200, "")
		}
		b.Step(dt)
		if steps != 5 || !b.Paused() || b.TimeScale() != 3 {
			t.Errorf("dt %v: %d steps, paused %v, scale %v", dt, steps, b.Paused(), b.TimeScale())
		}
	}
}

func TestPanelIsSandboxed(t *testing.T) {
	t.Parallel()
	w := start(t).serve(http.MethodGet, "/panel?title=Dial+%26+more", "")
	if !strings.HasSuffix(w.Body.String(), "<b>dial</b>") || !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "sandbox") {
		t.Errorf("%v: %s", w.Header(), w.Body)
	}
}

func TestAbandonedEditNeverRuns(t *testing.T) {
	t.Parallel()
	b, w := start(t), httptest.NewRecorder()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	From(b.Host).ServeHTTP(w, request(http.MethodPost, "/api/step", "{}").WithContext(ctx))
	if b.Frames(2); w.Code != http.StatusServiceUnavailable || b.Paused() {
		t.Errorf("status %d, paused %v", w.Code, b.Paused())
	}
}

func TestListensOnLoopbackForItsOwnPages(t *testing.T) {
	t.Parallel()
	_, err := jengine.New(jengine.WithPackages(New(WithAddress("0.0.0.0:0"))))
	enginetest.Contains(t, err, Name, "not a loopback address")

	g := enginetest.Start(t, jengine.WithCore(), jengine.WithPackages(New()))
	url := From(g.Host).URL()
	if !strings.HasPrefix(url, "http://127.0.0.1:") || !strings.Contains(g.Logged.String(), url) {
		t.Fatalf("at %s, logged %s", url, &g.Logged)
	}
	for want, change := range map[string]func(*http.Request){
		"<!doctype html>":    func(*http.Request) {},
		"only its own pages": func(r *http.Request) { r.Header.Set("Origin", "http://game.example") },
		"only to localhost":  func(r *http.Request) { r.Host = "game.example" },
	} {
		r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		change(r)
		response, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if !strings.Contains(string(body), want) {
			t.Errorf("want %q, got %s", want, body)
		}
	}
}

// FuzzEdit calls what the endpoints call, in a small engine: waiting for frames would leave no time to search.
func FuzzEdit(f *testing.F) {
	f.Add("transform", "", "position.x", `1e308`)
	f.Add("transform", "", "scale", `{"x": -1e308, "y": 0}`)
	f.Add("rect", "", "color", `"#ff00ff80"`)
	f.Add("rect", "", "size", `[1e300, 3]`)
	f.Add("motor", "", "speed", `100`)
	f.Add("motor", "", "log", `[1, 2]`)
	f.Add("", "Gauge", "fuel", `7`)
	f.Add("", "Free", "", `{"a": [null]}`)
	f.Add("", "Free", "a", `[[[`)
	f.Fuzz(func(t *testing.T, component, bag, field, value string) {
		q := setRequest{Component: component, Bag: bag, Field: field}
		if json.Unmarshal([]byte(value), &q.Value) != nil {
			q.Value = value
		}
		g := enginetest.Start(t, jengine.WithCore(transform.New(), assets.New(), render.New()), jengine.WithPackages(pack.Func(motors), New(WithAddress(""))))
		q.Entity = g.Spawn(transform.At(100, 50), render.Rect{Size: pack.V(20, 10)}, pack.With(motor{}), pack.With(gauge{}))
		in := From(g.Host)
		_, _ = in.setField(q) // it may be refused
		g.Frames(1)
		in.outline(q.Entity)
		view, err := in.state(stateRequest{Selected: q.Entity})
		if _, unsendable := json.Marshal(view); err != nil || unsendable != nil || view.Entity == nil {
			t.Errorf("the page cannot be shown: %v, %v", err, unsendable)
		}
		if m := ecs.Get[motor](g.World(), q.Entity); m.Speed < 0 || m.Speed > 100 || m.Worn != 0 || m.Mount != (pack.Vec{}) {
			t.Errorf("an edit got past the form: %+v", m)
		}
	})
}
