package lua_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

// Each traversal deletes at random as it goes, and must meet every key that is left, once and in order.
func TestTraversalsOutlastDeletions(t *testing.T) {
	t.Parallel()
	const src = `
		for seed = 1, 12 do
			math.randomseed(seed)
			local t, order, size = {}, {}, 3000
			for i = 1, size do order[i] = i <= 100 and i or i % 2 == 0 and "k" .. i or {} t[order[i]] = i end
			local last = 0
			for key, i in pairs(t) do
				assert(i > last, "met twice")
				for skipped = last + 1, i - 1 do assert(t[order[skipped]] == nil, "skipped") end
				last = i
				if math.random() < seed / 12 then t[key] = nil end
				for _ = 1, math.random() < 0.005 and 6000 or 0 do t[order[math.random(size)]] = nil end
				next(t)
			end
			for rest = last + 1, size do assert(t[order[rest]] == nil, "ended early") end
		end
		print("done")`
	if got := run(t, "t.lua", src); got != "done\n" {
		t.Error(got)
	}
}

func TestALoopMayClearItsKeyAndSetItAgain(t *testing.T) {
	t.Parallel()
	for _, deletion := range []string{`t[k] = nil`, `t[k], other = nil, 1`, `rawset(t, k, nil)`} {
		src := `for every = 2, 7 do
				local t, met = {}, 0
				for i = 1, 2000 do t["k" .. i] = i end
				for k, i in pairs(t) do
					met = met + 1
					` + deletion + `
					if i % every == 0 then t[k] = i end
				end
				io.write(met, " ")
			end`
		if got := run(t, "t.lua", src); got != strings.Repeat("2000 ", 6) {
			t.Errorf("with %s, the loops met %skeys of 2000", deletion, got)
		}
	}
}

func TestDeleting(t *testing.T) {
	t.Parallel()
	const churn = `local t = {a = 1, b = 2} t.a = nil for i = 1, 2000 do t["k" .. i] = 1 t["k" .. i] = nil end t.a = 1 print((next(t)))`
	for src, want := range map[string]string{
		churn: "b\n",
		`local t = {a = 1, b = 2} local k = "a" t[k] = nil t[k] = 1 print((next(t)))`:                         "a\n",
		`local t = {1, 2, x = 3} for k in pairs(t) do t[k] = nil io.write(k) end print(#t)`:                   "12x0\n",
		`local t = {1, 2, x = 3} for k in pairs(t) do if k == 2 then table.remove(t) end io.write(k) end`:     "12x",
		`local t = setmetatable({}, {__newindex = function(_, k, v) print(k, v) end}) local k = 1 t[k] = nil`: "1\tnil\n",
		`local n, t = 0, {1, 2} local function get() n = n + 1 return t end get()[#t] = nil print(n, #t)`:     "1\t1\n",
		`local t, k = {}, 1 t.items[k] = nil`:                                                                 "t.lua:1: attempt to index a non-table object(nil) with key '1' (field 'items')",
		`print(type("\0helper:free\0"), #"\0helper:zero\0")`:                                                  "string\t13\n",
	} {
		if got := run(t, "t.lua", src); got != want {
			t.Errorf("%s gave %q, want %q", src, got, want)
		}
	}
	if got := run(t, "t.lua", churn, script.WithKeepDeletedKeys()); got != "a\n" {
		t.Errorf("with deleted keys kept, the first is %q, want a", got)
	}
}

// A recording notes no stop by the budget, so a deletion must cost what any assignment does.
func TestTidyingCostsNoSteps(t *testing.T) {
	t.Parallel()
	rounds := func(value string) string {
		var out strings.Builder
		vm, err := lua.New().Open(script.NewRegistry(), script.WithBudget(1000), script.WithOutput(&out))
		must(t, err)
		defer vm.Close()
		_ = vm.Load("t.lua", fmt.Appendf(nil, `n = 0 local t = {u = {}} while true do n = n + 1 t[n] = %s t.u[n] = %[1]s end`, value))
		must(t, vm.Load("t.lua", []byte(`print(n)`)))
		return out.String()
	}
	if deleting, setting := rounds("nil"), rounds("false"); deleting != setting {
		t.Errorf("the budget allowed %q rounds of deleting, and %q of setting", deleting, setting)
	}
}

func TestDeletedKeysAreFreed(t *testing.T) {
	t.Parallel()
	type token struct{ _ [64]byte }
	var first weak.Pointer[token]
	reg := script.NewRegistry()
	script.Object[token](reg.Package("token"), "Token", "")
	script.Query0(reg.Package("token"), "token_first()", "", func() (*token, error) {
		made := new(token)
		first = weak.Make(made)
		return made, nil
	})
	vm, err := lua.New().Open(reg)
	must(t, err)
	defer vm.Close()
	must(t, vm.Load("t.lua", []byte(`set = {kept = true}
		for i = 1, 2000 do local key = i == 1 and Token.first() or {} set[key] = true set[key] = nil end`)))
	for range 3 {
		runtime.GC()
	}
	if first.Value() != nil {
		t.Error("the set still holds its first deleted key")
	}
}

func TestASnapshotHoldsTheOrderOfFreedKeys(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	must(t, g.Load("t.lua", []byte(`set, n = {}, 1
		function churn()
			for _ = 1, 1500 do
				n = (n * 75 + 74) % 65537
				local key = "k" .. n % 900
				set[key] = n % 7 == 0 or nil
				cursor = next(set, cursor)
			end
			for key in pairs(set) do io.write(key) end
			print(cursor)
		end`)))
	churn := func() string {
		g.out.Reset()
		must(t, g.Load("t.lua", []byte(`churn() churn()`)))
		return g.out.String()
	}
	for range 4 {
		restore := g.save()
		want := churn()
		restore()
		if got := churn(); got != want {
			t.Fatalf("after a restore, the keys are %s, want %s", got, want)
		}
	}
}

func BenchmarkScaleLuaDeleting(b *testing.B) {
	for _, c := range []struct{ name, src string }{
		{"pop", `local t = {} for i = 1, N do t[#t + 1] = i end while #t > 0 do t[#t] = nil end`},
		{"refill", `local t = {} for _ = 1, 2 do for i = 1, N do t[#t + 1] = i end for i = 1, N do t[i] = nil end end`},
		{"set", `local t = {kept = 1} for i = 1, N do local k = "k" .. i t[k] = 1 for _ in pairs(t) do end t[k] = nil end`},
		{"drain", `local t = {} for i = 1, N do t["k" .. i] = 1 end for _ = 1, N do t[next(t)] = nil end`},
	} {
		for _, n := range []int{4000, 40_000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) {
				for b.Loop() {
					if failure := run(b, "t.lua", fmt.Sprintf("local N = %d %s", n, c.src)); failure != "" {
						b.Fatal(failure)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
			})
		}
	}
}
