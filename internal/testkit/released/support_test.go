package released_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// source returns the folder of one of a set's projects.
func source(set, name string) string { return filepath.Join(set, "sources", name) }

// project returns the options that run a project folder.
func project(folder string, network ...net.Option) []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(os.DirFS(folder)),
		jengine.WithScripts(lua.New(), js.New()),
		jengine.WithPackages(net.New(network...), scaler.New(), realm.New()),
	}
}

// fullProject is project with every package of ours that needs no window, as the player has them.
func fullProject(folder string, network ...net.Option) []jengine.Option {
	return append(project(folder, network...), jengine.WithPackages(
		snapshot.New(), light.New(), text.New(), ui.New(), rigid.New(), swarm.New(), online.New(), server.New(), rollback.New()))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T, h *pack.Host, name string) ecs.Entity {
	t.Helper()
	e := h.Find(name)
	if e == 0 {
		t.Fatalf("no entity is named %q", name)
	}
	return e
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

func wantBetween(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	if inside := got >= low && got <= high; !inside {
		t.Errorf("%s is %v, want from %v to %v", what, got, low, high)
	}
}

// wantData compares plain data, as a script sees it, with JSON.
func wantData(t *testing.T, what string, got any, wantJSON string) {
	t.Helper()
	var want any
	must(t, json.Unmarshal([]byte(wantJSON), &want))
	wantEqual(t, what, got, want)
}

// wantBag compares a field of a bag, or the whole bag if field is empty, with JSON.
func wantBag(t *testing.T, h *pack.Host, e ecs.Entity, bag, field, wantJSON string) {
	t.Helper()
	got, err := h.Custom(e, bag, field)
	must(t, err)
	wantData(t, h.Name(e)+"'s "+bag+" "+field, got, wantJSON)
}

// wantComponent compares the fields that the JSON object names. A component is free to gain others.
func wantComponent(t *testing.T, h *pack.Host, e ecs.Entity, key, wantJSON string) {
	t.Helper()
	var fields map[string]any
	must(t, json.Unmarshal([]byte(wantJSON), &fields))
	for field, want := range fields {
		got, err := h.Field(e, key, field)
		must(t, err)
		wantEqual(t, h.Name(e)+"'s "+key+" "+field, got, want)
	}
}

// bagNumber returns a number from a bag.
func bagNumber(t *testing.T, h *pack.Host, e ecs.Entity, bag, field string) float64 {
	t.Helper()
	data, err := h.Custom(e, bag, field)
	must(t, err)
	number, ok := data.(float64)
	if !ok {
		t.Fatalf("%s's %s %s is %v, want a number", h.Name(e), bag, field, data)
	}
	return number
}
