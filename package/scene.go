package pack

import (
	"fmt"
	"reflect"

	"github.com/jengine-go/jengine/internal/codec"
)

// AddScene names a scene that is written in Go. enter gets a handle that belongs to the scene.
func (h *Host) AddScene(name string, enter func(h *Host) error) {
	if err := h.scenes.add(name, enter); err != nil {
		h.failRegistration("%w", err)
	}
}

// Scene returns the name that the current scene was entered by, or "" before the first.
func (h *Host) Scene() string { return h.scenes.currentName() }

// NextScene returns the name of the scene that has been asked for and not yet entered, or "".
func (h *Host) NextScene() string {
	if names := h.scenes.names(); len(names) > 1 {
		return names[1]
	}
	return ""
}

// Go switches scene at the start of the next frame. name is a Go scene's, or a file: "scenes/main.scene",
// or just "main". A file is read and checked now, so on an error the current scene goes on.
func (h *Host) Go(name string) error { return h.scenes.askFor(name, sceneArgs{}, GoOptions{}) }

// GoWith is [Host.Go] with a value that the new scene can read through [SceneArgs], or Scene.args in a script.
func GoWith[A any](h *Host, name string, args A) error {
	return h.GoWithOptions(name, args, GoOptions{})
}

// GoOptions say how a scene is entered. With the zero value, a pause and the time scale last into the new scene.
type GoOptions struct {
	ResetTime bool `doc:"Ends a pause and sets the time scale to 1, as the scene is entered."`
	Transition
}

// GoWithOptions is [GoWith] with options, and args may be nil.
// With a [Transition], the switch waits until the screen is covered. Asking again meanwhile does not start it afresh.
func (h *Host) GoWithOptions(name string, args any, options GoOptions) error {
	return h.scenes.askFor(name, sceneArgs{value: args}, options)
}

// SceneArgs returns the value that the current scene was entered with, or the zero A if there was none.
// A script's value, or one of another Go type, is decoded strictly.
func SceneArgs[A any](h *Host) (args A, err error) {
	given := h.scenes.currentArgs().value
	if same, ok := given.(A); ok || given == nil {
		return same, nil
	}
	data, err := codec.EncodeExact(reflect.ValueOf(given))
	if err == nil {
		err = codec.Decode(data, &args)
	}
	if err != nil {
		return args, fmt.Errorf("the scene's arguments: %w", err)
	}
	return args, nil
}

// sceneHandle returns the handle that a scene's function is given.
func (h *Host) sceneHandle(scene owner) *Host {
	return &Host{engine: h.engine, owner: scene, pkg: corePackage}
}
