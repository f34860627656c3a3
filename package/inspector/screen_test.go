package inspector

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/render"
)

func TestTheOutlineIsInACameraThatShowsTheEntity(t *testing.T) {
	t.Parallel()
	b := start(t)
	b.Spawn(camera.Viewport{Rect: pack.Rect{X: 200, W: 100, H: 100}, Center: pack.V(100, 50), Settings: camera.Settings{Layers: "default"}})
	b.Spawn(camera.Viewport{Rect: pack.Rect{X: 300, W: 100, H: 100}, Center: pack.V(900, 50)})
	want := func(corners string) {
		t.Helper()
		b.Frames(1)
		if got := fmt.Sprint(From(b.Host).outline(b.car)); got != corners {
			t.Errorf("the outline is %s, want %s", got, corners)
		}
	}
	box := func(x float64) string {
		return fmt.Sprint([]pack.Vec{{X: x, Y: 45}, {X: x + 20, Y: 45}, {X: x + 20, Y: 55}, {X: x, Y: 55}})
	}
	want(box(90))
	camera.From(b.Host).Hidden = true
	want(box(240))
	b.Add(b.car, render.Style{Layer: "map"})
	want("[]")
}

func TestEachDrawingComponentCanBeAdded(t *testing.T) {
	t.Parallel()
	b := start(t)
	b.want("add", `{"entity": CAR, "component": "paintable"}`, http.StatusOK, "")
	b.want("add", `{"entity": CAR, "component": "sprite", "fields": {"image": "paint"}}`, http.StatusOK, "")
	for key := range strings.FieldsSeq("style outline palette nine_slice tiled gradient shader clip mask arc polygon viewport") {
		b.want("add", fmt.Sprintf(`{"entity": CAR, "component": %q}`, key), http.StatusOK, "")
	}
	b.want("set", `{"entity": CAR, "component": "shader", "field": "uniforms", "value": {"Amount": 0.5}}`, http.StatusOK, "")
	b.want("set", `{"entity": CAR, "component": "palette", "field": "from", "value": ["#f00"]}`, http.StatusOK, "")
	b.want("set", `{"entity": CAR, "component": "palette", "field": "to", "value": ["#00f"]}`, http.StatusOK, "")
	b.want("set", `{"entity": CAR, "component": "viewport", "field": "follow", "value": "Car"}`, http.StatusOK, "")
	if screen := b.serve(http.MethodGet, "/screen.png", ""); screen.Code != http.StatusOK {
		t.Error(screen.Body)
	}
}
