package typings_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/typings"
)

type (
	tx     struct{ label string }
	cursor struct{ _ string }
	status string
	level  int
	paging struct {
		Limit int `mapstructure:"max"`
	}
	query struct {
		Table  string            `json:"name" mapstructure:"from"`
		Paging paging            `mapstructure:",squash"`
		Secret string            `mapstructure:"-"`
		Others map[string]string `mapstructure:",remain"`
	}
	row struct {
		ID      int64
		Count   int
		Blob    []byte
		Made    time.Time
		Timeout time.Duration
		Raw     json.RawMessage
		Status  status
		In      *tx
	}
)

// parseHook reads an address or a pattern from a string.
func parseHook(_, to reflect.Type, data any) (any, error) {
	text, isText := data.(string)
	switch {
	case isText && to == reflect.TypeFor[url.Userinfo]():
		return url.User(text), nil
	case isText && to == reflect.TypeFor[paging]():
		return nil, fmt.Errorf("%q is no page size", text)
	}
	return data, nil
}

// database has one of everything that a service registers.
func database(opts ...script.RegistryOption) *script.Registry {
	reg := script.NewRegistryWith(opts...)
	db := reg.Package("db").Namespace("Db", "db_")
	script.Query1(db, "begin()", "", func(context.Context) (*tx, error) { return &tx{}, nil })
	script.Command1(db, "commit(tx)", "", func(*tx) error { return nil })
	script.Query2(db, "async lookup(id)", "Finds a row.", func(context.Context, int64) (row, error) { return row{}, nil })
	script.Command1(db, "async put(row)", "", func(row) error { return nil })
	script.Command3(db, "log(format, level?, ...values)", "", func(string, level, []float64) error { return nil })
	script.Query1(db, "explain(query)", "", func(q query) (query, error) { return q, nil })
	script.Query0(db, "names()", "", func() (script.ReadOnlySlice[string], error) { return nil, nil })
	script.Query0(db, "counts()", "", func() (script.ReadOnlyMap[int, int], error) { return nil, nil })
	script.Command1(db, "drop(names)", "", func([]string) error { return nil })
	script.Query1(db, "echo(value)", "", func(v script.Value) (script.Value, error) { return v, nil })
	script.Command3(db, "login(user, paging, pattern)", "", func(url.Userinfo, paging, *regexp.Regexp) error { return nil })
	script.Constant(db, "MAX_ROWS", "The most rows.", int64(100))
	script.Constant(db, "TABLES", "", map[string][]string{"shop": {"orders"}})
	script.Enum(db, "Status", "Where a row stands.", map[string]status{"OPEN": "open", "PAID": "paid"})
	script.Enum(db, "Level", "", map[string]level{"LOW": -1, "HIGH": 2})

	object := script.Object[tx](db, "Tx", "A transaction.")
	script.Query3(object, "get(key)", "Reads a row.", func(*tx, context.Context, string) (string, error) { return "", nil })
	script.Command1(object, "async flush()", "", func(*tx) error { return nil })
	script.Property(object, "id", "Its number.", func(*tx) int { return 1 }, nil)
	script.Property(object, "label", "", func(t *tx) string { return t.label }, func(*tx, string) error { return nil })
	script.Property(object, "paging", "", func(*tx) paging { return paging{} }, func(*tx, paging) error { return nil })
	script.Object[cursor](db, "Cursor", "")
	script.Query0(db, "cursor()", "", func() (*cursor, error) { return &cursor{}, nil })
	script.Command1(db, "close(cursor)", "", func(*cursor) error { return nil })
	return reg
}

func richDatabase() *script.Registry {
	return database(script.WithRichValues(), script.WithDecodeHooks(parseHook))
}

var tenant = typings.Global[string]("tenant", "Whose rules these are.")

func TestTypeScriptOfAService(t *testing.T) {
	t.Parallel()
	if err := richDatabase().Err(); err != nil {
		t.Fatal(err)
	}
	wantLines(t, typings.TypeScriptWith(richDatabase(), tenant, typings.Global[*tx]("current", "")),
		"begin(): jengine.Tx | null;", "commit(tx: jengine.Tx): void;",
		"lookup(id: number | bigint | string): globalThis.Promise<jengine.Row>;",
		"log(format: string, level?: jengine.Level | null, ...values: number[]): void;",
		"names(): readonly string[];", "counts(): { readonly [key: number]: number };", "drop(names: readonly string[]): void;",
		"echo(value: any): any;", "login(user: string, paging: jengine.PagingInput | string, pattern: string | null): void;",
		"/** The most rows. */\n  readonly MAX_ROWS: number;", `readonly Status: { readonly OPEN: "open"; readonly PAID: "paid" };`,
		`type Status = "open" | "paid";`, "type Level = 2 | -1;",
		"/** Reads a row. */\n    get(key: string): string;", "readonly id: number;", "    label: string;",
		"id: number | bigint;\n    count: number;\n    blob: globalThis.Uint8Array;\n    made: globalThis.Date;\n    timeout: number;\n"+
			"    raw: any;\n    status: jengine.Status;\n    in?: jengine.Tx;",
		"interface Query {\n    from: string;\n    max: number;\n    [key: string]: any;\n  }",
		"/** Whose rules these are. */\ndeclare const tenant: string;", "declare const current: jengine.Tx;",
	)
}

func TestWithoutRichValuesAnInputHasBothKeys(t *testing.T) {
	t.Parallel()
	wantLines(t, typings.TypeScript(database()),
		"interface QueryInput {\n    name?: string;\n    paging?: jengine.PagingInput;\n    secret?: string;\n"+
			"    others?: { [key: string]: string };\n    from?: string;\n    max?: number;\n    [key: string]: any;\n  }",
		"interface Query {\n    name: string;\n    paging: jengine.Paging;",
		"id: number;\n    count: number;\n    blob: number[];\n    made: string;",
	)
}

func TestLuaOfAService(t *testing.T) {
	t.Parallel()
	text := typings.LuaWith(richDatabase(), tenant, typings.Global[int]("not a name", ""), typings.Global[int]("end", ""))
	wantLines(t, text,
		"--- A transaction.\n---@class jengine.Tx: userdata\n---@field id number # Its number. Read-only.\n---@field label string\n",
		"--- Reads a row.\n---@param key string\n---@return string\nfunction object:get(key) end",
		"---@async\n---@param id number|jengine.bigint|string\n---@return jengine.Row\nfunction Db.lookup(id) end",
		"---@param ... number\nfunction Db.log(format, level, ...) end",
		`---@alias jengine.Status "open"|"paid"`, "---@type { OPEN: jengine.Status, PAID: jengine.Status }\nDb.Status = nil",
		"---@field blob string\n---@field made number\n", "---@field made? number|string\n", "---@field [string] string",
		"---@return table<integer, number>", "---@type string\ntenant = nil", "function coroutine.all(f, ...) end", "json.null = nil",
	)
	vm, err := lua.New().Open(script.NewRegistry())
	if err == nil {
		err = vm.Load("typings.lua", text)
	}
	if err != nil {
		t.Errorf("the file is not Lua: %v", err)
	}
}

func TestTheTypesOfAScriptsOwnFunctions(t *testing.T) {
	t.Parallel()
	type event struct{ Amount json.Number }
	type route struct{ Target string }
	reg := script.NewRegistryWith(script.WithRichValues())
	own := []typings.Declaration{typings.Argument[*event](), typings.Result[[]route]()}
	wantLines(t, typings.TypeScriptWith(reg, own...),
		"interface Event {\n    amount: number | bigint;\n  }", "interface RouteInput {\n    target?: string;\n  }")
	wantLines(t, typings.LuaWith(reg, own...),
		"---@class jengine.Event\n---@field amount number|jengine.bigint", "---@class jengine.RouteInput\n---@field target? string")
}

func ExampleGlobal() {
	text := typings.TypeScriptWith(script.NewRegistry(), typings.Global[[]string]("regions", "Where the tenant sells."))
	fmt.Print(string(text[strings.Index(string(text), "/** Where"):]))
	// Output:
	// /** Where the tenant sells. */
	// declare const regions: string[];
}

func TestAProgramWithNoEngineReadsOfNoGame(t *testing.T) {
	t.Parallel()
	reg := script.NewRegistry()
	text := string(typings.TypeScript(reg)) + string(typings.Lua(reg))
	for _, word := range []string{"game", "frame", "entity"} {
		if strings.Contains(strings.ToLower(text), word) {
			t.Errorf("the typings say %q", word)
		}
	}
}
