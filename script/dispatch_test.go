package script_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/jengine-go/jengine/script"
)

type line struct {
	SKU   string `json:"sku"`
	Count uint8
}

var errSoldOut = errors.New("sold out")

func till() *script.Registry {
	reg := script.NewRegistry()
	p := reg.Package("till")
	script.Query2(p, "till_add(line, extra?)", "", func(l line, extra *uint8) (line, error) {
		if extra != nil {
			l.Count += *extra
		}
		return l, nil
	})
	script.Command0(p, "till_fail()", "", func() error { return errSoldOut })
	script.Command0(p, "till_panic()", "", func() error { panic(errSoldOut) })
	return reg
}

func TestCallFromGo(t *testing.T) {
	t.Parallel()
	reg := till()
	for _, name := range []string{"till_add", "Till.add"} {
		var got line
		result, err := reg.Call(name, line{"A1", 2}, 3)
		if err = errors.Join(err, script.Decode(result, &got)); err != nil || got != (line{"A1", 5}) {
			t.Errorf("%s gave %v, %v", name, got, err)
		}
	}
	for _, name := range []string{"Till.fail", "Till.panic"} {
		if _, err := reg.Call(name); !errors.Is(err, errSoldOut) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	_, err := reg.Call("Till.ad")
	wantError(t, err, `unknown command "Till.ad"`, "Till.add")
	_, err = reg.Call("Till.add", make(chan int))
	wantError(t, err, `argument "line"`, "chan int")
	if _, err := script.Call[int](nil); !errors.Is(err, script.ErrUndefined) {
		t.Errorf("calling no function gave %v", err)
	}
}

func TestCallJSON(t *testing.T) {
	t.Parallel()
	for _, args := range []string{`[{"sku": "A1", "count": 3}]`, `{"extra": 3, "line": {"sku": "A1"}}`} {
		if got, err := till().CallJSON("Till.add", []byte(args)); err != nil || string(got) != `{"count":3,"sku":"A1"}` {
			t.Errorf("%s gave %s, %v", args, got, err)
		}
	}
	for args, want := range map[string]string{
		``:                          `argument "line": want a map, got nothing`,
		`[{}, 1, 2]`:                "too many arguments",
		`{"lin": {}}`:               `unknown argument "lin"`,
		`[{"count": 300}]`:          "count: 300 is out of range",
		`[{"count": 1.5}]`:          "want a whole number",
		`[{"SKU": "A1"}]`:           `unknown field "SKU"`,
		`[{}, 9007199254740993]`:    "9007199254740993 is past 2^53",
		`[{}, [-9007199254740993]]`: "past 2^53",
		`7`:                         "want a list",
		`[{`:                        "unexpected",
		`[{}] []`:                   "after top-level value",
	} {
		_, err := till().CallJSON("Till.add", []byte(args))
		wantError(t, err, "Till.add: ", want)
	}
}

func FuzzCallJSON(f *testing.F) {
	f.Add(`[{"sku": "A1", "count": 3}, 1]`)
	f.Add(`{"line": null}`)
	reg := till()
	f.Fuzz(func(t *testing.T, args string) {
		if out, err := reg.CallJSON("Till.add", []byte(args)); err == nil && !json.Valid(out) {
			t.Errorf("the result is not JSON: %s", out)
		}
	})
}
