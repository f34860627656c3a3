package debug

import (
	"encoding/json"
	"strconv"

	"github.com/jengine-go/jengine/script"
)

func (o *Overlay) registerCommands() {
	p := o.host.Commands().Namespace("Debug", "debug_")
	script.Command1(p, "set_shown(on)", "Turns the overlay on or off.", func(on bool) error {
		o.SetShown(on)
		return nil
	})
	script.Query0(p, "shown()", "Whether the overlay is on.", func() (bool, error) { return o.shown, nil })
	script.Command0(p, "step()", "Runs one frame of one fixed step, and then pauses.", func() error {
		o.Step()
		return nil
	})
	script.Command1(p, "log(value)", "Writes a line to the log, which the overlay shows.", func(value any) error {
		o.host.Logger().Info(formatValue(value))
		return nil
	})
	script.Command2(p, "watch(label, value?)", "Shows a value on the overlay until the scene ends. nil removes it.",
		func(label string, value any) error {
			o.Watch(label, formatValue(value))
			return nil
		})
}

// formatValue writes a script's value as text. nil is empty, and a table is JSON.
func formatValue(value any) string {
	const significantDigits = 8 // few enough to hide rounding, as in 0.1 + 0.2
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'g', significantDigits, 64)
	}
	text, err := json.Marshal(value)
	if err != nil {
		return err.Error()
	}
	return string(text)
}
