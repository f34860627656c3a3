package plaindata_test

import (
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

func TestSnakeCase(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"MaxSpeed": "max_speed", "HTTPPort": "http_port", "ID": "id", "TargetIDs": "target_ids", "IDsByName": "ids_by_name", "URLs": "urls",
		"UseIPv6": "use_ipv6", "SKUs": "skus", "HPIsLow": "hp_is_low", "RTTMs": "rtt_ms", "UIAsset": "ui_asset", "XPos": "x_pos",
	} {
		if got := plaindata.SnakeCase(name); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestAKeyOfTheFirstReleaseStillReads(t *testing.T) {
	t.Parallel()
	var squad struct{ TargetIDs []int }
	if err := script.Decode(map[string]any{"target_i_ds": []any{4.0}}, &squad); err != nil {
		t.Fatal(err)
	}
	if data, _ := script.Encode(squad); !reflect.DeepEqual(data, map[string]any{"target_ids": []any{4.0}}) {
		t.Errorf("got %v", data)
	}
}

func TestTheOuterFieldShadowsAnEmbeddedOne(t *testing.T) {
	t.Parallel()
	type base struct{ Speed, Mass float64 }
	type before struct {
		base
		Speed float64
	}
	type after struct {
		Speed float64
		base
	}
	data := map[string]any{"speed": 3.0, "mass": 2.0}
	var b before
	var a after
	if script.Decode(data, &b) != nil || script.Decode(data, &a) != nil || b != (before{base{0, 2}, 3}) || a != (after{3, base{0, 2}}) {
		t.Fatalf("got %+v and %+v", b, a)
	}
	for _, value := range []any{b, a} {
		if got, _ := script.Encode(value); !reflect.DeepEqual(got, data) {
			t.Errorf("%T gave %v", value, got)
		}
	}
}
