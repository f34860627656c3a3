package js

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"
)

// openConsole defines print and warn, which put tabs between their arguments as Lua's do, and console, which puts spaces.
func (v *vm) openConsole() error {
	printLine := func(line string) { _, _ = fmt.Fprintln(v.config.Output, line) }
	logWarning := func(line string) { v.config.Logger.Warn(line) }
	logError := func(line string) { v.config.Logger.Error(line) }
	global := v.runtime.GlobalObject()
	console := v.runtime.NewObject()
	return errors.Join(
		v.defineFunc(global, "print", v.printFunc(printLine, "\t")),
		v.defineFunc(global, "warn", v.printFunc(logWarning, "\t")),
		v.runtime.Set("console", console),
		v.defineFunc(console, "warn", v.printFunc(logWarning, " ")),
		v.defineFunc(console, "error", v.printFunc(logError, " ")),
		v.defineFunc(console, "assert", v.assertFunc(logError)),
		v.defineFunc(console, "log", v.printFunc(printLine, " ")),
		v.defineFunc(console, "info", v.printFunc(printLine, " ")),
		v.defineFunc(console, "debug", v.printFunc(printLine, " ")),
	)
}

// printFunc returns a function that writes its arguments as one line.
func (v *vm) printFunc(write func(line string), separator string) nativeFunc {
	return func(call goja.FunctionCall) goja.Value {
		write(v.displayAll(call.Arguments, separator))
		return goja.Undefined()
	}
}

// assertFunc returns console.assert, which writes its other arguments if the first is false, and does not throw.
func (v *vm) assertFunc(write func(line string)) nativeFunc {
	return func(call goja.FunctionCall) goja.Value {
		if !call.Argument(0).ToBoolean() {
			details := call.Arguments[min(1, len(call.Arguments)):]
			write(strings.TrimSuffix("assertion failed: "+v.displayAll(details, " "), ": "))
		}
		return goja.Undefined()
	}
}

func (v *vm) displayAll(values []goja.Value, separator string) string {
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = v.display(value)
	}
	return strings.Join(parts, separator)
}
