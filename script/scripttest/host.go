package scripttest

import (
	"errors"

	"github.com/jengine-go/jengine/script"
)

// order is the struct that Host.order takes and returns.
type order struct {
	SKU   string `json:"sku"`
	Count int
	Tags  []string
	Note  *string
}

// errRefused is the error of Host.refuse. Its percent sign catches a backend that uses a message as a format.
var errRefused = errors.New("100% refused")

// registry returns the namespace Host, which the suite's scripts call.
func (f *fixture) registry() *script.Registry {
	reg := script.NewRegistry()
	p := reg.Package("host")
	script.Query1(p, "host_echo(value?)", "", func(value any) (any, error) { return value, nil })
	script.Query2(p, "host_add(a, b?)", "", func(a, b float64) (float64, error) { return a + b, nil })
	script.Query1(p, "host_whole(n)", "", func(n int64) (int64, error) { return n, nil })
	script.Query0(p, "host_huge()", "", func() (int64, error) { return 1<<53 + 1, nil })
	script.Query1(p, "host_order(order)", "", func(o order) (order, error) { return o, nil })
	script.Query2(p, "host_sizes(list, map)", "", func(l []int, m map[string]int) (int, error) { return len(l) + len(m), nil })
	script.Query2(p, "host_apply(fn, value?)", "", func(fn script.Func, value any) (any, error) { return script.Call[any](fn, value) })
	// Host.shield calls a function and swallows its error, as an engine does with a listener.
	script.Query1(p, "host_shield(fn)", "", func(fn script.Func) (bool, error) {
		_, err := script.Call[any](fn)
		return err == nil, nil
	})
	script.Command1(p, "host_keep(fn)", "", func(fn script.Func) error {
		f.kept = fn
		return nil
	})
	script.Command0(p, "host_refuse()", "", func() error { return errRefused })
	script.Command0(p, "host_panic()", "", func() error { panic("broken") })
	return reg
}
