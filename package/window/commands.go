package window

import "github.com/jengine-go/jengine/script"

func (w *Window) registerCommands() {
	namespace := w.host.Commands().Namespace("Window", "window_")
	script.Command1(namespace, "set_title(title)", "Changes the window's title.", func(title string) error {
		w.SetTitle(title)
		return nil
	})
	script.Command1(namespace, "set_fullscreen(on)", "Switches fullscreen.", func(on bool) error {
		w.SetFullscreen(on)
		return nil
	})
	script.Query0(namespace, "fullscreen()", "Whether the game fills the monitor.", func() (bool, error) { return w.Fullscreen(), nil })

	added := namespace.GivingWay()
	script.Command1(added, "set_cursor(cursor)",
		"Changes the cursor: arrow, text, crosshair, hand, move, resize_x, resize_y, not_allowed, hidden or captured.", w.SetCursor)
	script.Query0(added, "cursor()", "The cursor that was last set.", func() (Cursor, error) { return w.Cursor(), nil })
	script.Command1(added, "set_icon(path)", "Makes an image the window's icon.", w.SetIcon)
	script.Command1(added, "set_vsync(on)", "Switches whether frames wait for the monitor.", func(on bool) error {
		w.SetVsync(on)
		return nil
	})
	script.Query0(added, "vsync()", "Whether frames wait for the monitor.", func() (bool, error) { return w.Vsync(), nil })
	script.Command1(added, "add_pad_mappings(lines)", "Gives gamepads the standard layout, from lines of SDL's gamecontrollerdb.txt.",
		w.AddPadMappings)
}
