package lua_test

import (
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/plaindata"
)

// keysVM has Host.pass, which gives back a value with its keys, and show, which writes a value in the order of pairs.
func keysVM(t *testing.T, src string) script.VM {
	reg := script.NewRegistry()
	script.Query1(reg.Package("host"), "host_pass(value?)", "", func(v script.Value) (script.Value, error) { return v, nil })
	vm, err := lua.New().Open(reg)
	must(t, err)
	t.Cleanup(vm.Close)
	must(t, vm.Load("keys.lua", []byte(src+`
		function show(value)
			if type(value) == "string" then return "'" .. value .. "'" end
			if type(value) ~= "table" then return tostring(value) end
			local parts = {}
			for key, item in pairs(value) do parts[#parts + 1] = show(key) .. "=" .. show(item) end
			return "{" .. table.concat(parts, " ") .. "}"
		end`)))
	return vm
}

func TestNumberKeysComeBackAsNumbers(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		`show(Host.pass({[101] = true, [7] = 1, ["8"] = 2}))`:      `{7=1 101=true '8'=2}`,
		`show(Host.pass({1, nil, 3}))`:                             `{1=1 3=3}`,
		`show(Host.pass({1, 2, x = 3}))`:                           `{1=1 2=2 'x'=3}`,
		`show(Host.pass({5, {a = {[0] = 1, [-2.5] = 2}}}))`:        `{1=5 2={'a'={-2.5=2 0=1}}}`,
		`show(Host.pass({[2^53] = 1, [1/0] = 2, [1e300] = 3}))`:    `{1e+300=3 9007199254740992=1 inf=2}`,
		`show(Host.pass({[0.1 + 0.2] = 1, [0.3] = 2})[0.1 + 0.2])`: `1`,
		`show(Host.pass({[5] = 1}) and Host.pass({["5"] = 1}))`:    `{'5'=1}`,
	} {
		got, err := script.Call[string](keysVM(t, "function run() return "+src+" end").Global("run"))
		if got != want || err != nil {
			t.Errorf("%s = %s, %v; want %s", src, got, err, want)
		}
	}
}

func TestGoSeesNumberKeysAsText(t *testing.T) {
	t.Parallel()
	got, err := script.Call[script.Value](keysVM(t, `function run() return {{[10] = 1, [9] = 2}} end`).Global("run"))
	must(t, err)
	want := script.Value{
		Kind: script.KindData,
		Data: []any{map[string]any{"10": 1.0, "9": 2.0}},
		Keys: &plaindata.NumberKeys{Inside: map[string]*plaindata.NumberKeys{"0": {Own: []string{"10", "9"}}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v", got)
	}
}

func TestBadNumberKeysStayText(t *testing.T) {
	t.Parallel()
	show := keysVM(t, "").Global("show")
	for want, names := range map[string][]string{
		`{1=true '1.0'=true 'NaN'=true 'x'=true}`: {"1", "1.0", "NaN", "x"},
		`{'60000000'=true}`:                       {"60000000"},
	} {
		data := map[string]any{}
		for _, name := range names {
			data[name] = true
		}
		got, err := script.Call[string](show, script.Value{Kind: script.KindData, Data: data, Keys: &plaindata.NumberKeys{Own: names}})
		if got != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}
