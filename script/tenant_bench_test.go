package script_test

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/profile"
)

// tenantWork has a function that does next to nothing, and one that does what a rule might.
var tenantWork = map[string]string{
	"t.lua": `function call() return Db.get() end
		function work()
			local total = 0
			for i = 1, 1000 do local row = { price = i }; row.tax = math.floor(row.price / 5); total = total + row.tax + Db.get() end
			return total
		end`,
	"t.js": `"use strict"; function call() { return Db.get() }
		function work() {
			let total = 0
			for (let i = 1; i <= 1000; i++) { const row = { price: i }; row.tax = Math.floor(row.price / 5); total += row.tax + Db.get() }
			return total
		}`,
}

// BenchmarkTenantOptions shows what each option costs, against a VM with none.
func BenchmarkTenantOptions(b *testing.B) {
	var stopped, started profile.Profiler
	options := []struct {
		name string
		opt  script.Option
	}{
		{"none", script.WithTimeout(0)},
		{"frozen", script.WithFrozenLibraries()},
		{"memory", script.WithMaxMemory(64 << 20)},
		{"profiler_stopped", script.WithProfiler(&stopped)},
		{"profiler_started", script.WithProfiler(&started)},
	}
	for _, l := range tenantLanguages {
		for _, option := range options {
			b.Run(l.file[2:]+"/open/"+option.name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					openTenantVM(b, l.backend, option.opt).Close()
				}
			})
			for _, name := range []string{"call", "work"} {
				b.Run(l.file[2:]+"/"+name+"/"+option.name, func(b *testing.B) {
					vm := openTenantVM(b, l.backend, option.opt)
					if err := vm.Load(l.file, []byte(tenantWork[l.file])); err != nil {
						b.Fatal(err)
					}
					if err := started.Start(io.Discard); err != nil {
						b.Fatal(err)
					}
					fn := vm.Global(name)
					for b.Loop() {
						if err := script.Do(fn); err != nil {
							b.Fatal(err)
						}
					}
					if err := started.Stop(); err != nil {
						b.Fatal(err)
					}
				})
			}
		}
	}
}

// BenchmarkMemoryLimitInABusyProcess has so many VMs work at once, each holding some thousands of records. Every VM measures
// when the process has allocated enough, so the others' work, and their measuring, makes it measure more often.
func BenchmarkMemoryLimitInABusyProcess(b *testing.B) {
	sources := map[string]string{
		"t.lua": `kept = {}; for i = 1, 4000 do kept[i] = { id = i } end; function work() for i = 1, 2000 do local row = { i } end end`,
		"t.js":  `kept = []; for (let i = 0; i < 4000; i++) kept.push({ id: i }); function work() { for (let i = 0; i < 2000; i++) [i].at(0) }`,
	}
	for _, l := range tenantLanguages {
		for _, count := range []int{1, 32} {
			b.Run(fmt.Sprintf("%s/%d", l.file[2:], count), func(b *testing.B) {
				var works []script.Func
				for range count {
					vm := openTenantVM(b, l.backend, script.WithMaxMemory(8<<20))
					if err := vm.Load(l.file, []byte(sources[l.file])); err != nil {
						b.Fatal(err)
					}
					works = append(works, vm.Global("work"))
				}
				b.ReportAllocs()
				b.ResetTimer()
				var left atomic.Int64
				left.Store(int64(b.N))
				var callers sync.WaitGroup
				for _, work := range works {
					callers.Go(func() {
						for left.Add(-1) >= 0 {
							if err := script.Do(work); err != nil {
								b.Error(err)
							}
						}
					})
				}
				callers.Wait()
			})
		}
	}
}
