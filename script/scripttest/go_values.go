package scripttest

import (
	"encoding/json"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"
	"weak"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

// goValueTests check the values that are more than plain data. They are skipped as needGoValues says.
func goValueTests() []testCase {
	tests := slices.Concat(objectTests(), richTests(), readOnlyTests(), codeTests())
	for i, test := range tests {
		tests[i].run = func(f *fixture) {
			f.needGoValues()
			test.run(f)
		}
	}
	return tests
}

func newTransaction() *transaction {
	return &transaction{ID: 7, Secret: "hidden", rows: map[string]string{"a": "apple"}}
}

// wantBack checks that a script gives a value back as it was given.
func wantBack[T any](f *fixture, value T) {
	f.Helper()
	got, err := script.Call[T](f.vm.Global("pass"), value)
	f.must(err)
	f.wantEqual(got, value)
}

func objectTests() []testCase {
	return []testCase{
		{name: "objects", run: func(f *fixture) {
			tx := newTransaction()
			f.wantResult("apple", "read_row", tx, "a")
			f.wantResult(7.0, "read_member", tx, "id")
			f.wantResult(nil, "write_member", tx, "note", "urgent")
			f.wantEqual(tx.Note, "urgent")
			back, err := script.Call[[]*transaction](f.vm.Global("pass"), list{tx})
			f.must(err)
			f.wantEqual(back[0] == tx, true)
			f.wantResult(nil, "show", tx)
			f.wantEqual(f.output.String(), "Tx\n")
			f.wantError("a Tx object cannot be written as JSON", "to_json", list{tx})
		}},
		{name: "objects keep their identity", run: func(f *fixture) {
			tx := newTransaction()
			f.wantResult(true, "is_same", tx, tx)
			f.wantResult(false, "is_same", tx, newTransaction())
			f.wantResult(true, "survives_go", tx)
			f.wantResult(1.0, "count_key", tx)
			runtime.GC()
			f.wantResult(2.0, "count_key", tx)
			f.wantResult(1.0, "count_key", newTransaction())
		}},
		{name: "objects that scripts drop are freed", run: func(f *fixture) {
			const count = 100
			var given []weak.Pointer[transaction]
			for range count {
				tx := newTransaction()
				given = append(given, weak.Make(tx))
				f.wantResult("apple", "read_row", tx, "a")
			}
			runtime.GC()
			alive := slices.DeleteFunc(given, func(tx weak.Pointer[transaction]) bool { return tx.Value() == nil })
			if len(alive) > count/10 { // a VM's stack may still have the last few
				f.Errorf("%d of %d objects are still alive", len(alive), count)
			}
		}},
		{name: "mistakes with objects", run: func(f *fixture) {
			tx := newTransaction()
			for _, name := range []string{"Secret", "secret", "rows", "ID"} {
				got, _ := f.call("read_member", tx, name) // a language may give nil, or an error
				f.wantEqual(got, nil)
			}
			f.wantError(`Tx has no "gte"; did you mean "get"?`, "call_misspelt", tx)
			f.wantError(`Tx has no "nose"; did you mean "note"?`, "write_member", tx, "nose", "x")
			f.wantError(vmkit.ReadOnly("Tx", "id").Error(), "write_member", tx, "id", 8)
			f.wantError(vmkit.ReadOnly("Tx", "get").Error(), "write_member", tx, "get", 8)
			f.wantError("want a string, got true", "write_member", tx, "note", true)
			f.wantError("Tx.get: call it", "call_without_object", tx)
			f.wantError("got a Cursor object", "call_on_other", tx, &cursor{})
			f.wantError("want a Tx object, got a Cursor object", "survives_go", &cursor{})
		}},
		{name: "snapshots hold Go's values", run: func(f *fixture) {
			snapshotter := f.needSnapshots()
			tx := newTransaction()
			f.wantResult(nil, "keep", list{tx, script.ReadOnlySlice[int]{1}, int64(math.MaxInt64), []byte{1}})
			f.wantResult(nil, "keep_constant")
			variables := snapshotter.Variables()
			snapshot, err := snapshotter.Snapshot()
			f.must(err)
			f.wantResult(nil, "keep", list{tx, script.ReadOnlySlice[int]{1}, int64(math.MaxInt64 - 1), []byte{1}})
			f.wantEqual(slices.Equal(snapshotter.Variables(), variables), false)
			tx.Note = "later"
			snapshot.Restore()
			f.wantEqual(snapshotter.Variables(), variables)
			f.wantResult(true, "is_kept", tx)
			f.wantEqual(tx.Note, "later") // the Go object is not rewound
		}},
		{name: "saves refuse Go's values", run: func(f *fixture) {
			program, err := f.vm.Compile("holder"+f.ext, f.source("go_values_holder"), []string{"hold", "held"})
			f.must(err)
			in := f.start(program.NewInstance())
			saver, ok := in.(script.StateSaver)
			if !ok {
				f.Skip("the backend saves no state")
			}
			for what, value := range map[string]any{"a Tx object": newTransaction(), "a read-only list": script.ReadOnlySlice[int]{1}} {
				f.must(script.Do(in.Func("hold"), value))
				_, err := saver.SaveState()
				if err == nil || !strings.Contains(err.Error(), "value: "+what+" cannot be saved") {
					f.Errorf("saving %s: %v", what, err)
				}
			}
			const text = `{"a":{},"b":[1,null,null],"c":null,"d":[null,2],"e":[],"id":9007199254740993}`
			f.must(script.Do(in.Func("hold"), json.RawMessage(text)))
			saved, err := saver.SaveState()
			f.must(err)
			loaded := program.NewInstance()
			loader, _ := loaded.(script.StateSaver)
			f.must(loader.LoadState(saved))
			back, err := script.Call[json.RawMessage](f.start(loaded).Func("held"))
			f.must(err)
			f.wantEqual(string(back), text)
		}},
	}
}

func richTests() []testCase {
	return []testCase{
		{name: "bytes", run: func(f *fixture) {
			given := []byte{0, 255, 128}
			wantBack(f, given)
			wantBack(f, map[string][]byte{"empty": {}})
			f.wantResult(383.0, "sum_bytes", given)
			tail, err := script.Call[[]byte](f.vm.Global("drop_first_byte"), given)
			f.must(err)
			f.wantEqual(tail, given[1:])
		}},
		{name: "large integers", run: func(f *fixture) {
			const id = int64(1<<53 + 1)
			wantBack(f, []int64{id, -id, math.MinInt64, math.MaxInt64, 5})
			wantBack(f, uint64(math.MaxUint64))
			f.wantResult("id 9007199254740993", "label", id)
			f.wantResult(true, "is_same", id, id)
			f.wantResult(false, "is_same", id, id+1)
			f.wantResult(true, "is_less", id, id+1)
			f.wantResult(true, "is_less", -id-1, -id)
			f.wantResult(false, "is_less", uint64(math.MaxUint64), -id)
			f.wantResult(1.0, "count_key", id)
			f.wantResult(2.0, "count_key", id)
			f.wantError("", "add_one", id)
		}},
		{name: "times", run: func(f *fixture) {
			moment := time.Date(2024, 2, 29, 12, 30, 15, 250e6, time.UTC)
			wantBack(f, moment)
			wantBack(f, time.Date(1960, 1, 1, 0, 0, 0, 500e6, time.UTC))
			later, err := script.Call[time.Time](f.vm.Global("minute_later"), moment)
			f.must(err)
			f.wantEqual(later, moment.Add(time.Minute))
		}},
		{name: "JSON passes through", run: func(f *fixture) {
			for _, text := range []string{
				`{}`, `[]`, `null`, `[null]`, `[1,null,3,null]`, `{"a":null}`, `{"a":{},"b":[],"c":[{},[],{"d":null,"e":1}]}`,
			} {
				wantBack(f, json.RawMessage(text))
				f.wantResult(text, "reencode", text)
				f.wantResult(text, "to_json", json.RawMessage(text))
			}
		}},
		{name: "globals", run: func(f *fixture) {
			if _, ok := f.vm.(script.GlobalSetter); !ok {
				f.Skip("the backend sets no globals")
			}
			for _, region := range []string{"north", "south"} {
				f.must(script.SetGlobal(f.vm, "config", map[string]string{"region": region}))
				f.wantResult(region, "read_region")
			}
			f.vm.Close()
			f.wantEqual(errors.Is(script.SetGlobal(f.vm, "config", 1), script.ErrClosed), true)
		}},
	}
}

func readOnlyTests() []testCase {
	return []testCase{
		{name: "list views", run: func(f *fixture) {
			rows := script.ReadOnlySlice[row]{{Price: 3, Tags: []string{"new"}}, {Price: 4}}
			f.wantResult(2.0, "length_of", rows)
			f.wantResult(7.0, "sum_prices", rows)
			f.wantResult(`[{"price":3,"tags":["new"]},{"price":4,"tags":[]}]`, "to_json", rows)
			f.wantResult("a,b", "join", script.ReadOnlySlice[string]{"a", "b"})
			f.wantResult(nil, "read_member", rows, 5)
			f.wantError(vmkit.CannotChange("a read-only list").Error(), "write_member", rows, 1, 0)
			f.wantError(vmkit.CannotChange("a read-only list").Error(), "append", rows)
			f.wantError(vmkit.CannotChange(vmkit.ItemOf(rows)).Error(), "write_inside", rows, 1, "price")
			f.wantError("of a read-only list: ", "read_member", script.ReadOnlySlice[chan int]{nil, nil}, 1)

			f.wantResult(nil, "keep", rows)
			rows[1].Price = 40
			f.wantResult(43.0, "sum_kept_prices") // it is no copy
			back, err := script.Call[script.ReadOnlySlice[row]](f.vm.Global("pass"), rows)
			f.must(err)
			f.wantEqual(&back[0] == &rows[0], true)
		}},
		{name: "map views", run: func(f *fixture) {
			stock := script.ReadOnlyMap[string, int]{"pear": 2, "apple": 1}
			f.wantResult(2.0, "read_member", stock, "pear")
			f.wantResult(nil, "read_member", stock, "plum")
			f.wantResult("apple=1 pear=2 ", "entries", stock)
			f.wantResult(`{"apple":1,"pear":2}`, "to_json", stock)
			f.wantError(vmkit.CannotChange("a read-only map").Error(), "write_member", stock, "plum", 3)
			wantBack(f, stock)

			byID := script.ReadOnlyMap[int64, string]{10: "ten", 9: "nine", math.MaxInt64: "most"}
			f.wantResult("ten", "read_member", byID, 10)
			f.wantResult("most", "read_member", byID, int64(math.MaxInt64))
			f.wantResult("9=nine 10=ten 9223372036854775807=most ", "entries", byID)

			ring := script.ReadOnlySlice[any]{nil}
			ring[0] = ring
			f.wantError(plaindata.ErrTooDeep.Error(), "to_json", ring)
		}},
		{name: "constants", run: func(f *fixture) {
			f.wantResult(list{10.0, "paid", 3.0, "DUE=due PAID=paid "}, "read_constants")
			f.wantError(vmkit.ReadOnly("Db", "MAX").Error(), "replace_constant")
			f.wantError(vmkit.CannotChange("the constant Db.Status").Error(), "add_to_enum")
			f.wantError(vmkit.CannotChange("the constant Db.LIMITS").Error(), "append_to_constant")
			opened, err := script.Call[time.Time](f.vm.Global("change_constant_time"))
			f.must(err)
			f.wantEqual(opened.Unix(), int64(86400))
			f.wantResult(list{10.0, "paid", 3.0, "DUE=due PAID=paid "}, "read_constants")
		}},
	}
}

func codeTests() []testCase {
	return []testCase{
		{name: "error codes", run: func(f *fixture) {
			tx := newTransaction()
			f.wantResult(list{"not_found", "Tx.get: no such row"}, "catch_code", tx)
			for _, failure := range []*script.Error{f.errorOf("no such row", "read_row", tx, "b"), f.errorOf("no such row", "rethrow_code", tx)} {
				f.wantEqual(failure.Code, "not_found")
				f.wantEqual(errors.Is(failure, errNoRow), true)
				f.wantEqual(failure.Error(), f.markedLine(goValuesScript, "get")+": Tx.get: no such row")
			}
			own := f.errorOf("too dear", "throw_code")
			f.wantEqual(script.CodeOf(own), "over_limit")
			f.wantEqual(f.errorOf("too dear", "throw_constant").Code, "over_limit")
			f.wantEqual(f.errorOf("Tx.id", "write_member", tx, "id", 1).Code, "")
		}},
	}
}
