package script_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
)

func commands(p *script.Group, names ...string) {
	for _, name := range names {
		script.Command0(p, name+"()", "", func() error { return nil })
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want an error with %q, got: %v", part, err)
		}
	}
}

func TestNamespaces(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		register func(*script.Registry)
		want     string
		refused  string
	}{
		"a shared prefix is dropped": {func(r *script.Registry) { commands(r.Package("jengine-realm"), "rpg_start", "rpg_give_gold") }, "Realm.start Realm.give_gold", ""},
		"mixed prefixes stay":        {func(r *script.Registry) { commands(r.Package("my-shop"), "shop_open", "till_open") }, "MyShop.shop_open MyShop.till_open", ""},
		"a keyword or a digit keeps the whole name": {func(r *script.Registry) { commands(r.Package("turn"), "turn_end", "turn_2d", "turn_go") },
			"Turn.turn_end Turn.turn_2d Turn.go", ""},
		"declared": {func(r *script.Registry) {
			commands(r.Package("x").Namespace("Scaler", "cd_"), "road_add", "road_clear")
		}, "Scaler.road_add Scaler.road_clear", ""},
		"one package's groups merge": {func(r *script.Registry) {
			commands(r.Package("x").Namespace("X", "a_"), "one")
			commands(r.Package("x").Namespace("X", "b_"), "two")
		}, "X.one X.two", ""},
		"taken": {func(r *script.Registry) {
			commands(r.Package("net"), "net_send")
			commands(r.Package("jengine-net"), "wire_send")
		}, "Net.send", "taken by package net"},
		"a language's":   {func(r *script.Registry) { commands(r.Package("math"), "math_lerp") }, "", "belongs to a script language"},
		"cannot be said": {func(r *script.Registry) { commands(r.Package("3d"), "spin") }, "", "not a name"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			reg := script.NewRegistry()
			c.register(reg)
			namespaces, refused := reg.Namespaces()
			var got []string
			for _, n := range namespaces {
				for _, m := range n.Members {
					got = append(got, n.Name+"."+m.Name)
				}
			}
			if !slices.Equal(got, strings.Fields(c.want)) || reg.Err() != nil {
				t.Errorf("got %v, %v; want %s", got, reg.Err(), c.want)
			}
			if (len(refused) > 0) != (c.refused != "") {
				t.Fatalf("refused %v, want %q", refused, c.refused)
			}
			for _, err := range refused {
				wantError(t, err, c.refused)
			}
			for _, f := range reg.GoFuncs() {
				if _, err := reg.Call(f.Name); err != nil {
					t.Errorf("the flat name does not work: %v", err)
				}
			}
		})
	}
}

func TestANilRegistryIsRefused(t *testing.T) {
	t.Parallel()
	_, err := lua.New().Open(nil)
	wantError(t, err, "the registry is nil")
}

func TestMistakesInRegistering(t *testing.T) {
	t.Parallel()
	for want, register := range map[string]func(*script.Group){
		"already registered by package first": func(p *script.Group) { commands(p, "taken") },
		"named like a getter":                 func(p *script.Group) { commands(p, "shop_get_price") },
		"register a query":                    func(p *script.Group) { commands(p.Namespace("Shop", "shop_"), "is_open") },
		"the name print belongs":              func(p *script.Group) { commands(p, "print") },
		"the name end belongs":                func(p *script.Group) { commands(p, "end") },
		"a signature looks like":              func(p *script.Group) { commands(p, "two words") },
		"names 2 arguments, and the Go function takes 1": func(p *script.Group) {
			script.Command1(p, "pay(who, sum)", "", func(int) error { return nil })
		},
	} {
		reg := script.NewRegistry()
		commands(reg.Package("first"), "taken")
		register(reg.Package("second"))
		wantError(t, reg.Err(), "package second", want)
	}
}
