package script_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/jengine-go/jengine/script"
)

func TestAFieldGivenUnderTwoKeysIsRefused(t *testing.T) {
	t.Parallel()
	type squad struct{ TargetIDs []int }
	wantRefusal[squad](t, script.NewRegistry(), object{"target_i_ds": []any{1.0}, "target_ids": []any{2.0}},
		`"target_i_ds" and "target_ids" are the same field`)
	wantRefusal[limits](t, script.NewRegistry(), object{"max_rows": 1.0, "rows": 2.0}, `"max_rows" and "rows" are the same field`)
}

func TestAFieldKeepsItsFirstKeyIfTheNewOneIsTaken(t *testing.T) {
	t.Parallel()
	type squad struct {
		TargetIDs int
		Other     int `json:"target_ids"`
	}
	data := object{"target_i_ds": 1.0, "target_ids": 2.0}
	wantEcho(t, script.NewRegistry(), data, squad{1, 2}, data)
}

func TestAnEmbeddedStructGoesByTheNameInItsMapstructureTag(t *testing.T) {
	t.Parallel()
	type Pool struct{ Size int }
	type database struct {
		Pool `mapstructure:"pool"`
	}
	nested, inline := object{"pool": object{"size": 4.0}}, object{"size": 4.0}
	wantEcho(t, rich(), nested, database{Pool{4}}, nested)
	wantEcho(t, script.NewRegistry(), nested, database{Pool{4}}, inline)
	wantEcho(t, script.NewRegistry(), inline, database{Pool{4}}, inline)
}

func TestARemainingKeyIsReplacedWhole(t *testing.T) {
	t.Parallel()
	before := object{"kept": 1.0, "given": object{"old": 1.0}}
	got := config{Extra: before}
	err := script.Decode(object{"given": object{"new": 2.0}}, &got)
	if want := (object{"kept": 1.0, "given": object{"new": 2.0}}); err != nil || !reflect.DeepEqual(got.Extra, want) {
		t.Errorf("got %v, %v; want %v", got.Extra, err, want)
	}
	if !reflect.DeepEqual(before["given"], object{"old": 1.0}) {
		t.Errorf("the default became %v", before)
	}
}

func TestAHookMayPutGoValuesInAMap(t *testing.T) {
	t.Parallel()
	type retry struct {
		Times int
		Wait  time.Duration
		Waits []time.Duration
	}
	shorthand := func(from, to reflect.Type, data any) (any, error) {
		if from.Kind() == reflect.String && to == reflect.TypeFor[retry]() {
			return object{"times": int8(3), "wait": time.Second, "waits": []time.Duration{time.Minute}}, nil
		}
		return data, nil
	}
	want := retry{3, time.Second, []time.Duration{time.Minute}}
	for _, opts := range [][]script.RegistryOption{nil, {script.WithRichValues()}} {
		got, _, err := echo[retry](script.NewRegistryWith(append(opts, script.WithDecodeHooks(shorthand))...), "often")
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestAnEnumIsCheckedAsAKey(t *testing.T) {
	t.Parallel()
	withEnum := func() *script.Registry {
		reg := script.NewRegistry()
		script.Enum(reg.Package("shop"), "Status", "", map[string]status{"OPEN": 1})
		return reg
	}
	wantEcho(t, withEnum(), object{"1": true}, map[status]bool{1: true}, object{"1": true})
	wantRefusal[map[status]bool](t, withEnum(), object{"3": true}, "3 is not a member of Shop.Status")
}

func TestAnInterfaceTakesTheObjectAndNotItsHandle(t *testing.T) {
	t.Parallel()
	reg := script.NewRegistry()
	script.Object[time.Location](reg.Package("zones"), "Zone", "")
	handle, err := reg.ValueOf(time.UTC)
	if err != nil {
		t.Fatal(err)
	}
	wantEcho[fmt.Stringer](t, reg, handle.Data, time.UTC, handle.Data)
}
