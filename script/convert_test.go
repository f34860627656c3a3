package script_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/mitchellh/mapstructure"

	"github.com/jengine-go/jengine/script"
)

type object = map[string]any

// echo passes data to a query that takes and returns a T. It returns what Go got, and what a script would get back.
func echo[T any](reg *script.Registry, data any) (got T, back any, err error) {
	script.Query1(reg.Package("test"), "echo(value)", "", func(value T) (T, error) {
		got = value
		return value, nil
	})
	back, err = reg.Call("echo", script.Value{Kind: script.KindData, Data: data})
	return got, back, err
}

func rich() *script.Registry { return script.NewRegistryWith(script.WithRichValues()) }

func wantEcho[T any](t *testing.T, reg *script.Registry, data any, wantGo T, wantBack any) {
	t.Helper()
	got, back, err := echo[T](reg, data)
	if err != nil || !reflect.DeepEqual(got, wantGo) || !reflect.DeepEqual(back, wantBack) {
		t.Errorf("%v gave Go %#v and came back as %#v, with %v; want %#v and %#v", data, got, back, err, wantGo, wantBack)
	}
}

func wantRefusal[T any](t *testing.T, reg *script.Registry, data any, want string) {
	t.Helper()
	_, _, err := echo[T](reg, data)
	wantError(t, err, want)
}

// cents writes itself as JSON, and has nothing else that a script could see.
type cents struct{ n int }

func (c cents) MarshalJSON() ([]byte, error)     { return json.Marshal([]int{c.n}) }
func (c *cents) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &[]*int{&c.n}) }

func TestRichValues(t *testing.T) {
	t.Parallel()
	noon := time.Date(2026, 1, 2, 12, 0, 0, 250e6, time.UTC)
	wantEcho(t, rich(), "\xff\x00", []byte{255, 0}, []byte{255, 0})
	wantEcho(t, rich(), []any{1.0}, []byte{1}, []byte{1})
	wantEcho(t, rich(), int64(math.MinInt64), int64(math.MinInt64), int64(math.MinInt64))
	wantEcho(t, rich(), "18446744073709551615", uint64(math.MaxUint64), uint64(math.MaxUint64))
	wantEcho(t, rich(), 1767355200.25, noon, noon)
	wantEcho(t, rich(), "2026-01-02T12:00:00.25Z", &noon, noon)
	wantEcho(t, rich(), "1m30s", 90*time.Second, 90.0)
	wantEcho(t, rich(), 0.001, time.Millisecond, 0.001)
	wantEcho(t, rich(), []any{5.0}, cents{5}, []any{5.0})
	document := object{"a": object{}, "b": nil, "c": "<", "d": int64(1<<53 + 1)}
	wantEcho(t, rich(), document, json.RawMessage(`{"a":{},"b":null,"c":"<","d":9007199254740993}`), document)
	wantEcho(t, rich(), 1.5, json.Number("1.5"), 1.5)
	wantEcho(t, rich(), "12", json.Number("12"), 12.0)
	wantEcho(t, rich(), []any{int64(1<<53 + 1)}, []json.Number{"9007199254740993"}, []any{int64(1<<53 + 1)})

	wantRefusal[json.Number](t, rich(), "twelve", `want a number, got "twelve"`)
	wantRefusal[json.Number](t, rich(), math.NaN(), "want a number")
	wantRefusal[json.Number](t, rich(), true, "want a number, got true")
	wantRefusal[time.Time](t, rich(), 1767355200250.0, "seconds from 1970, not milliseconds")
	wantRefusal[time.Duration](t, rich(), 1e10, "out of range for a duration")
	wantRefusal[int32](t, rich(), int64(1<<60), "out of range for int32")
	wantRefusal[string](t, rich(), []byte("a"), "want a string, got bytes")
}

func TestWithoutTheOptionValuesCrossAsReleased(t *testing.T) {
	t.Parallel()
	wantEcho(t, script.NewRegistry(), "12", json.Number("12"), "12")
	wantEcho(t, script.NewRegistry(), []any{1.0}, []byte{1}, []any{1.0})
	wantEcho(t, script.NewRegistry(), 5.0, time.Duration(5), 5.0)
	wantEcho(t, script.NewRegistry(), "1970-01-01T00:00:00Z", time.Unix(0, 0).UTC(), "1970-01-01T00:00:00Z")
}

func TestARichMapKeepsItsIntegerKeys(t *testing.T) {
	t.Parallel()
	value, err := rich().ValueOf([]map[int64]object{{7: {"8": 1}, 1 << 60: {}}})
	want := []any{object{"7": object{"8": 1.0}, "1152921504606846976": object{}}}
	if err != nil || !reflect.DeepEqual(value.Data, want) || !reflect.DeepEqual(value.Keys.At("0").Own, []string{"7"}) {
		t.Errorf("got %#v with %+v, %v", value.Data, value.Keys.At("0"), err)
	}
}

func TestWhatWouldCrossAsNothingIsRefused(t *testing.T) {
	t.Parallel()
	_, err := script.ValueOf(object{"cause": errors.New("lost")})
	wantError(t, err, "cause: a Go error", "return it as the error")
	_, err = script.ValueOf(&strings.Builder{})
	wantError(t, err, "strings.Builder has no exported field", "script.Object")
	wantRefusal[*strings.Builder](t, script.NewRegistry(), object{}, "has no exported field")
	wantEcho(t, script.NewRegistry(), object{"a": object{}}, map[string]struct{}{"a": {}}, object{"a": object{}})
}

func TestAContextIsNoValue(t *testing.T) {
	t.Parallel()
	type key struct{}
	type request struct{ context.Context } //nolint:containedctx // as some programs have
	timed, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for _, reg := range []*script.Registry{script.NewRegistry(), rich()} {
		for _, value := range []any{
			context.Background(), context.TODO(), t.Context(), timed, context.WithValue(timed, key{}, 1), context.WithoutCancel(timed),
			object{"ctx": timed}, request{timed},
		} {
			_, err := reg.ValueOf(value)
			wantError(t, err, "a context.Context cannot be given to a script")
		}
	}
}

func TestAParameterThatNoScriptCanGiveSaysWhatToUse(t *testing.T) {
	t.Parallel()
	wantRefusal[func(int)](t, script.NewRegistry(), 1.0, "a script.Func takes a script's function")
	wantRefusal[context.Context](t, script.NewRegistry(), 1.0, "leave it out of the signature")
}

type limits struct {
	MaxRows int `mapstructure:"rows"`
}

type config struct {
	Limits limits         `mapstructure:",squash"`
	Name   string         `json:"title" mapstructure:"label"`
	Secret string         `json:"-" mapstructure:"secret"`
	Local  bool           `mapstructure:"-"`
	Extra  map[string]any `mapstructure:",remain"`
}

func TestMapstructureTags(t *testing.T) {
	t.Parallel()
	tagged := object{"rows": 3.0, "label": "a", "secret": "b"}
	want := config{Limits: limits{3}, Name: "a", Extra: object{"secret": "b"}}
	released := object{"limits": object{"max_rows": 3.0}, "title": "a", "local": false, "extra": object{"secret": "b"}}
	wantEcho(t, script.NewRegistry(), tagged, want, released)
	wantEcho(t, script.NewRegistry(), released, want, released)
	wantEcho(t, rich(), tagged, want, tagged)
	wantEcho(t, rich(), object{"local": true}, config{Extra: object{"local": true}}, object{"rows": 0.0, "label": "", "local": true})
	wantRefusal[limits](t, script.NewRegistry(), object{"row": 1.0}, `unknown field "row"; did you mean "rows"?`)
}

func TestDecodeHooks(t *testing.T) {
	t.Parallel()
	hooked := func(hooks ...mapstructure.DecodeHookFunc) *script.Registry {
		return script.NewRegistryWith(script.WithDecodeHooks(hooks...))
	}
	type server struct {
		Wait  time.Duration
		Net   net.IPNet
		Hosts []string
	}
	got, _, err := echo[server](hooked(
		mapstructure.StringToTimeDurationHookFunc(), mapstructure.StringToIPNetHookFunc(), mapstructure.StringToSliceHookFunc(","),
	), object{"wait": "2s", "net": "10.0.0.0/8", "hosts": "a,b"})
	if err != nil || got.Wait != 2*time.Second || got.Net.String() != "10.0.0.0/8" || len(got.Hosts) != 2 {
		t.Errorf("got %+v, %v", got, err)
	}

	doubling := func(_, _ reflect.Kind, data any) (any, error) { return data.(float64) * 2, nil }
	reg := hooked(doubling, doubling)
	script.Query1(reg.Package("test"), "same(n)", "", func(n float64) (float64, error) { return n, nil })
	if got, err := reg.Call("same", 1); got != 4.0 {
		t.Errorf("got %v, %v", got, err)
	}
	wantRefusal[uint8](t, hooked(doubling), 200.0, "400 is out of range")
	wantRefusal[uint8](t, hooked(doubling), "x", "panic in a decode hook")
	wantRefusal[[]int](t, hooked(mapstructure.StringToSliceHookFunc(",")), "1,2", `0: want a whole number, got "1"`)
}

func TestNullsAtTheEndOfAListCountAsAbsent(t *testing.T) {
	t.Parallel()
	wantEcho(t, script.NewRegistry(), []any{1.0, nil}, []int{1}, []any{1.0})
	wantEcho(t, script.NewRegistry(), []any{1.0, nil}, []any{1.0, nil}, []any{1.0, nil})
	wantRefusal[[]int](t, script.NewRegistry(), []any{nil, 1.0}, "0: want a whole number, got nothing")
}
