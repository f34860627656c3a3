package script_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/jengine-go/jengine/script"
)

type account struct{ balance int }

type status int

func TestAContextAndVariadicArguments(t *testing.T) {
	t.Parallel()
	type userKey struct{}
	reg := script.NewRegistry()
	script.Query3(reg.Package("log"), "line(label, ...numbers)", "", func(ctx context.Context, label string, numbers []int) (string, error) {
		return fmt.Sprintf("%v %s %v", ctx.Value(userKey{}), label, numbers), nil
	})
	got, err := reg.CallContext(context.WithValue(t.Context(), userKey{}, "ada"), "line", "n", 1, 2, 3)
	if got != "ada n [1 2 3]" {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := reg.Call("line", "n"); got != "<nil> n []" {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := reg.CallJSON("line", []byte(`{"label": "n", "numbers": [4, 5]}`)); string(got) != `"\u003cnil\u003e n [4 5]"` {
		t.Errorf("got %s, %v", got, err)
	}
	_, err = reg.Call("line", 1)
	wantError(t, err, `argument "label": want a string`)
	_, err = reg.Call("line", "n", 1, "x")
	wantError(t, err, `argument "numbers": 1: want a whole number`)
}

func TestAnObjectComesBackAsTheSamePointer(t *testing.T) {
	t.Parallel()
	reg := script.NewRegistry()
	bank := reg.Package("bank")
	mine := &account{}
	script.Query0(bank, "open()", "", func() (*account, error) { return mine, nil })
	script.Query0(bank, "none()", "", func() (*account, error) { return nil, nil })
	script.Query0(bank, "copy()", "", func() (account, error) { return *mine, nil })
	script.Query2(bank, "same(one, many)", "", func(one *account, many []*account) (bool, error) {
		return one == mine && many[0] == mine, nil
	})
	script.Object[account](bank, "Account", "")

	handle, _ := reg.Call("open")
	if same, err := reg.Call("same", handle, []any{handle}); same != true {
		t.Errorf("got %v, %v", same, err)
	}
	if none, err := reg.Call("none"); none != nil || err != nil {
		t.Errorf("got %v, %v", none, err)
	}
	_, err := reg.Call("copy")
	wantError(t, err, "only by its pointer")
	_, err = reg.Call("same", object{}, nil)
	wantError(t, err, `argument "one": want an Account object, got an empty collection`)
	_, err = reg.Call("same")
	wantError(t, err, "want an Account object, got nothing")
	_, err = reg.CallJSON("open", nil)
	wantError(t, err, "an Account object cannot be written as JSON")
}

func TestAnEnumTakesOnlyItsMembers(t *testing.T) {
	t.Parallel()
	withEnum := func() *script.Registry {
		reg := script.NewRegistry()
		script.Enum(reg.Package("shop"), "Status", "", map[string]status{"OPEN": 1, "PAID": 2})
		return reg
	}
	wantEcho(t, withEnum(), []any{2.0}, []status{2}, []any{2.0})
	wantRefusal[status](t, withEnum(), 3.0, "3 is not a member of Shop.Status, which has OPEN = 1, PAID = 2")

	type priority string
	type level uint8
	reg := script.NewRegistry()
	script.Enum(reg.Package("hook"), "Priority", "", map[string]priority{"HIGH": "high"})
	wantRefusal[priority](t, reg, "HIGH", `"HIGH" is not a member of Hook.Priority, which has HIGH = "high"`)
	reg = script.NewRegistry()
	script.Enum(reg.Package("log"), "Level", "", map[string]level{"WARN": 10})
	wantRefusal[level](t, reg, 11.0, "11 is not a member of Log.Level, which has WARN = 10")
}

func TestMistakesInRegisteringObjectsAndConstants(t *testing.T) {
	t.Parallel()
	balance := func(a *account) int { return a.balance }
	for want, register := range map[string]func(p *script.Group){
		"must be the last argument, and a slice": func(p *script.Group) {
			script.Command1(p, "f(...n)", "", func(int) error { return nil })
		},
		"cannot take a script's function": func(p *script.Group) {
			script.Command1(p, "async f(fn)", "", func(script.Func) error { return nil })
		},
		"a method of Account takes a *script_test.account first": func(p *script.Group) {
			script.Command1(script.Object[account](p, "Account", ""), "f()", "", func(int) error { return nil })
		},
		"it names 1 arguments, and the Go function takes 0": func(p *script.Group) {
			script.Command1(script.Object[account](p, "Account", ""), "f(a)", "", func(*account) error { return nil })
		},
		"a context.Context must be the Go function's first parameter": func(p *script.Group) {
			script.Command2(p, "f(id)", "", func(int, context.Context) error { return nil })
		},
		"Account already has a member balance": func(p *script.Group) {
			class := script.Object[account](p, "Account", "")
			script.Property(class, "balance", "", balance, nil)
			script.Command1(class, "balance()", "", func(*account) error { return nil })
		},
		"only a group that Object returned": func(p *script.Group) { script.Property(p, "balance", "", balance, nil) },
		"is a pointer or an interface":      func(p *script.Group) { script.Object[*account](p, "Account", "") },
		"Shop already has that name": func(p *script.Group) {
			script.Constant(p, "open", "", 1)
			commands(p, "shop_open")
		},
		"not a named string or number type": func(p *script.Group) { script.Enum(p, "Size", "", map[string]int{"ONE": 1}) },
	} {
		reg := script.NewRegistry()
		register(reg.Package("shop"))
		wantError(t, reg.Err(), want)
	}
}

func TestCodeOf(t *testing.T) {
	t.Parallel()
	cause := errors.New("no such row")
	coded := fmt.Errorf("get: %w", script.Coded("not_found", cause))
	for err, want := range map[error]string{
		cause: "", coded: "not_found", &script.Error{Err: coded}: "not_found", &script.Error{Code: "own", Err: coded}: "own",
	} {
		if got := script.CodeOf(err); got != want {
			t.Errorf("%v has the code %q, want %q", err, got, want)
		}
	}
	if !errors.Is(coded, cause) || script.Coded("x", nil) != nil {
		t.Error("Coded must wrap an error, and leave nil alone")
	}
}
