package jengine

import (
	"cmp"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// Factory returns a function that makes engines from these options. A server makes its rooms with it: see net/server.
// Those engines run on goroutines of their own, so whatever the options share, such as a writer, must bear that.
// They reload no files, whatever [WithWatch] says.
func Factory(opts ...Option) pack.Factory {
	opts = slices.Clone(opts)
	return func(launch pack.Launch) (*pack.Host, error) {
		eng, err := newEngine(opts, withLaunch(launch))
		if err != nil {
			return nil, err
		}
		return eng.host, nil
	}
}

// Factory is [Factory] for a server's command line: its engines keep their saves where -saves says. It heeds no other flag.
func (f Flags) Factory(opts ...Option) pack.Factory { return Factory(f.withSaves(opts)...) }

func withLaunch(launch pack.Launch) Option {
	return func(o *options) {
		o.startScene = launch.Scene
		o.config.Seed = launch.Seed
		o.config.Logger = cmp.Or(launch.Logger, o.config.Logger)
		o.config.Output = cmp.Or(launch.Output, o.config.Output)
		o.isLaunched = true
		for _, p := range launch.Packages {
			o.putInPlace(p)
		}
	}
}

// putInPlace installs a package where one of the same name was, or else last.
func (o *options) putInPlace(p pack.Package) {
	for _, list := range []*[]pack.Package{&o.core, &o.packages} {
		if i := slices.IndexFunc(*list, isNamed(p.Meta().Name)); i >= 0 {
			*list = slices.Replace(slices.Clone(*list), i, i+1, p)
			return
		}
	}
	o.packages = append(o.packages, p)
}

func isNamed(name string) func(pack.Package) bool {
	return func(p pack.Package) bool { return p != nil && p.Meta().Name == name }
}
