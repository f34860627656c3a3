package server

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/server/internal/capture"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/script/plaindata"
)

// roomsSetting has a project's kinds of room, by name.
const roomsSetting = "rooms"

// game is what a server knows of its game before any room starts.
type game struct {
	factory       pack.Factory
	name, version string
	kinds         map[string]Kind // with their defaults
	logger        *slog.Logger
}

// inspectGame makes an engine that plays nothing, to read the project and check its kinds of room.
func inspectGame(factory pack.Factory, given map[string]Kind) (game, error) {
	g := game{factory: factory}
	inspector := pack.New(meta(), func(installing *pack.Host) (err error) {
		g.kinds, err = readKinds(installing, given)
		if err != nil {
			return err
		}
		return install(installing, nil)
	})
	h, err := factory(pack.Launch{Packages: []pack.Package{inspector}})
	if err != nil {
		return g, err
	}
	defer h.Close()
	g.name = h.GameName()
	g.version = h.GameVersion()
	g.logger = h.Logger()
	if len(g.kinds) == 0 {
		return g, errors.New(`the game has no rooms: add "rooms": {"duel": {"scene": "scenes/duel.scene"}} to its settings, or use WithRoom`)
	}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(g.kinds)) {
		kind := g.kinds[name].withDefaults(boundActions(h)) // again, now that every package has bound its own
		g.kinds[name] = kind
		if err := errors.Join(kind.check(), h.Go(kind.Scene), capture.NewReader(h, kind.fieldRules()).Check()); err != nil {
			errs = append(errs, fmt.Errorf("the room %q: %w", name, err))
		}
	}
	return g, errors.Join(errs...)
}

// readKinds returns the project's kinds and the given ones. It checks the project's, so that an error has its line.
func readKinds(h *pack.Host, given map[string]Kind) (map[string]Kind, error) {
	kinds := map[string]Kind{}
	if err := pack.Setting(h, roomsSetting, &kinds); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		if err := kinds[name].withDefaults(nil).check(); err != nil {
			return nil, plaindata.At("settings", plaindata.At(roomsSetting, plaindata.At(name, err)))
		}
	}
	maps.Copy(kinds, given)
	for name := range kinds {
		if !kindName.MatchString(name) {
			return nil, fmt.Errorf("%q cannot name a kind of room: use up to 64 letters, digits, - and _", name)
		}
	}
	return kinds, nil
}

func boundActions(h *pack.Host) []string {
	names := []string{}
	if keys := input.From(h); keys != nil {
		for _, action := range keys.Actions() {
			names = append(names, string(action))
		}
	}
	return names
}

// checkClient refuses a client of another game or version.
func (g *game) checkClient(hello wire.Hello) *wire.Bye {
	switch {
	case hello.Game != g.name:
		return wire.Byef(wire.OtherGame, "the server hosts the game %q, and the client is of %q", g.name, hello.Game)
	case hello.GameVersion != g.version:
		return wire.Byef(wire.OtherVersion, "the server has version %q of the game, and the client has %q", g.version, hello.GameVersion)
	}
	return nil
}

func (g *game) kind(name string) (Kind, *wire.Bye) {
	kind, exists := g.kinds[name]
	if !exists {
		const longest = 64 // finding the nearest name takes time
		hint := plaindata.Hint(name[:min(len(name), longest)], slices.Collect(maps.Keys(g.kinds)))
		return kind, wire.Byef(wire.NoRoom, "there is no kind of room %.64q%s", name, hint)
	}
	return kind, nil
}
