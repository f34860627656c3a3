package pool

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/jengine-go/jengine/script"
)

// worker is a warm VM, with what the pool keeps for it.
type worker struct {
	vm          script.VM
	expressions map[expressionKey]any // each is a *script.Expression of the key's type
}

// opener makes workers. It is safe for concurrent use.
type opener struct {
	config Config
	logger *slog.Logger

	mu    sync.Mutex // guards seeds
	seeds *rand.Rand
}

func newOpener(config Config) *opener {
	options := script.NewConfig(config.Options...)
	return &opener{config: config, logger: options.Logger, seeds: options.Rand}
}

// open returns a VM that has loaded the sources and been through the Warm hook.
func (o *opener) open(ctx context.Context, s sources) (*worker, error) {
	own := []script.Option{script.WithFiles(s.files), script.WithRand(o.newRand()), script.WithoutTimers()}
	vm, err := o.config.Backend.Open(o.config.Registry, slices.Concat(o.config.Options, own)...)
	if err != nil {
		return nil, err
	}
	if err := o.warm(ctx, vm, s); err != nil {
		vm.Close()
		return nil, err
	}
	return &worker{vm: vm, expressions: map[expressionKey]any{}}, nil
}

// warm turns a panic into an error, since it may run on a goroutine of the pool's, where nobody else could recover.
func (o *opener) warm(ctx context.Context, vm script.VM, s sources) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic in warming a VM: %v", value)
		}
	}()
	for _, name := range s.names {
		if err := script.LoadContext(ctx, vm, name, s.files[name].Data); err != nil {
			return o.explainLanguage(name, err)
		}
	}
	if o.config.Warm == nil {
		return nil
	}
	return o.config.Warm(ctx, vm)
}

// explainLanguage adds to a source's error that its name is not of the backend's language, which a syntax error does not show.
func (o *opener) explainLanguage(name string, err error) error {
	extension, known := strings.ToLower(path.Ext(name)), o.config.Backend.Extensions()
	if extension == "" || slices.Contains(known, extension) {
		return err
	}
	return fmt.Errorf("%w (the pool's Backend is for %s files, not %s)", err, strings.Join(known, ", "), extension)
}

// newRand returns a source for one VM. They cannot share one, which is not safe for concurrent use.
func (o *opener) newRand() *rand.Rand {
	o.mu.Lock()
	defer o.mu.Unlock()
	return rand.New(rand.NewPCG(o.seeds.Uint64(), o.seeds.Uint64()))
}
