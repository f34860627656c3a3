package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/pool"
	"github.com/jengine-go/jengine/script/watch"
)

// tenant is a shop and the rules that price its orders.
type tenant struct {
	shop         *shop
	backend      script.Backend
	folder, file string // where its rules are

	rules   *pool.Pool
	watcher *watch.Watcher
}

// open loads the rules into a pool of VMs, and loads them again whenever a file in their folder is saved.
func (t *tenant) open(ctx context.Context, reg *script.Registry, deadline time.Duration) (err error) {
	config := pool.Config{
		Backend:  t.backend,
		Registry: reg,
		Size:     8,
		Warm:     t.wantCheckout,
		Options: []script.Option{
			script.WithTimeout(2 * deadline), // for loading, which has no request's deadline
			script.WithBudget(200_000),
			script.WithMaxMemory(8 << 20),
			script.WithFrozenLibraries(),
		},
	}
	t.rules, err = pool.New(ctx, config, os.DirFS(t.folder), t.file)
	if err != nil {
		return err
	}
	t.watcher, err = watch.Folder(t.folder, func(string, error) { t.reload(ctx) })
	if err != nil {
		t.rules.Close()
	}
	return err
}

// wantCheckout refuses rules that load but could price no order, such as an empty file.
func (t *tenant) wantCheckout(_ context.Context, vm script.VM) error {
	if vm.Global("checkout") == nil {
		return fmt.Errorf("%s has no function checkout", t.file)
	}
	return nil
}

func (t *tenant) reload(ctx context.Context) {
	if err := t.rules.Swap(ctx, os.DirFS(t.folder), t.file); err != nil {
		log.Printf("%s: the old rules stay: %v", t.folder, err)
		return
	}
	log.Printf("%s: reloaded", t.folder)
}

// checkout runs the rule in a transaction, and returns the order's total.
func (t *tenant) checkout(ctx context.Context, o order) (cents uint, err error) {
	ctx = context.WithValue(ctx, shopKey{}, t.shop)
	tx := t.shop.begin(o)
	defer tx.end()
	cents, err = pool.Call[uint](ctx, t.rules, "checkout", tx)
	if err != nil {
		return 0, err
	}
	return cents, tx.commit()
}

func (t *tenant) close() {
	if err := t.watcher.Close(); err != nil {
		log.Print(err)
	}
	t.rules.Close()
}
