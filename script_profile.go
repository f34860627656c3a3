package jengine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/profile"
)

// scriptProfile is a profile of the scripts that has been started. Stop writes it.
type scriptProfile interface {
	script.Profiler
	Stop() error
}

func startScriptProfile(w io.Writer) (scriptProfile, error) {
	profiler := &profile.Profiler{}
	return profiler, profiler.Start(w)
}

// runProfiled is Run, with a profile of the scripts. That is written even if the game fails.
func (f Flags) runProfiled(ctx context.Context, opts []Option) error {
	var game options
	for _, opt := range opts {
		opt(&game)
	}
	if game.startProfile == nil {
		return errors.New("-scriptprofile: the game has no script language")
	}
	file, err := os.Create(f.ScriptProfile)
	if err != nil {
		return fmt.Errorf("-scriptprofile: %w", err)
	}
	profiler, err := game.startProfile(file)
	if err != nil {
		return errors.Join(err, file.Close())
	}
	f.ScriptProfile = ""
	err = f.Run(ctx, append(slices.Clip(opts), WithScriptOptions(script.WithProfiler(profiler)))...)
	return errors.Join(err, profiler.Stop(), file.Close())
}
