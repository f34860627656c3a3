package lua

import (
	"testing"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// Every # walks the empty slots at the end of a list, so any that were left would make filling it again quadratic.
func TestAnEmptiedListKeepsNoSlots(t *testing.T) {
	t.Parallel()
	for _, emptying := range []string{
		`while #t > 0 do t[#t] = nil end`,
		`for i = 1, #t do t[i] = nil end`,
		`for i = 1, #t do t[i], other = nil, i end`,
		`for i in pairs(t) do rawset(t, i, nil) end`,
	} {
		opened, err := New().Open(script.NewRegistry())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(opened.Close)
		if err := opened.Load("t.lua", []byte(`t = {} for i = 1, 1000 do t[i] = i end `+emptying)); err != nil {
			t.Fatal(err)
		}
		v, _ := opened.(*vm)
		list, _ := v.root.G.Global.RawGetString("t").(*glua.LTable)
		if slots := len(fieldsOf(list).array); slots > 0 {
			t.Errorf("%s left %d slots", emptying, slots)
		}
	}
}
