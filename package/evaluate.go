package pack

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/jengine-go/jengine/script"
)

// Evaluate runs a line that a person has typed, as [script.Evaluate] does, in the VM that runs the game's scripts. It is for
// consoles. Call it between frames. name is for errors, and its extension picks the language, as in "console.lua".
// printed, unless it is nil, gets a copy of what the line prints.
//
// The line is under the limits of any script, and belongs to no entity: the listeners that it adds end with the scene.
// No recording holds it, so a run that it changes will not replay: the first line in a run that is being recorded logs a
// warning. During a replay it is refused.
func (h *Host) Evaluate(ctx context.Context, name, src string, printed io.Writer) (shown string, err error) {
	vm := h.programs.vmFor(name)
	switch {
	case vm == nil:
		return "", fmt.Errorf("%s: the game has no backend for %q files", name, extensionOf(name))
	case h.Replaying():
		return "", errors.New("a replay cannot be changed, so no line can run during one")
	case Get[Tape](h) != nil && !h.warnedOfConsole:
		h.warnedOfConsole = true
		h.Logger().Warn("the recording holds no line of a console: if one changes the game, this run will not replay")
	}
	outer := h.output.copyTo(printed)
	defer h.output.copyTo(outer)
	err = h.reporter.catch(func() (err error) {
		shown, err = script.Evaluate(ctx, vm, name, src)
		return err
	})
	return shown, err
}

// ScriptExtensions returns the file extensions that the game's script backends run, such as ".lua", in the backends' order.
func (h *Host) ScriptExtensions() []string {
	var extensions []string
	for _, backend := range h.config.Scripts {
		extensions = append(extensions, backend.Extensions()...)
	}
	return extensions
}

// scriptOutput is where scripts print.
type scriptOutput struct {
	to     io.Writer
	alsoTo io.Writer // nil unless a line is being evaluated
}

func (o *scriptOutput) Write(text []byte) (int, error) {
	if o.alsoTo != nil {
		_, _ = o.alsoTo.Write(text) // a console that is full must not cost the game its output
	}
	return o.to.Write(text)
}

// copyTo sets who else gets what is printed, which may be nobody, and returns who did.
func (o *scriptOutput) copyTo(w io.Writer) (before io.Writer) {
	before, o.alsoTo = o.alsoTo, w
	return before
}
