package js

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
)

// maxGroupIndent is how many of the open groups indent a line, so that one which is never ended cannot make lines endless.
const maxGroupIndent = 40

// consoleState is what console remembers between calls.
type consoleState struct {
	groups int                  // how many are open
	counts map[string]int       // by label
	starts map[string]time.Time // of console.time, by label
}

func (s consoleState) clone() consoleState {
	return consoleState{groups: s.groups, counts: maps.Clone(s.counts), starts: maps.Clone(s.starts)}
}

// openConsole defines print and warn, which put tabs between their arguments as Lua's do, and console, which puts spaces.
func (v *vm) openConsole() error {
	v.console = consoleState{counts: map[string]int{}, starts: map[string]time.Time{}}
	global := v.runtime.GlobalObject()
	console := v.runtime.NewObject()
	errs := []error{
		v.defineFunc(global, "print", v.consoleFunc(func(args []goja.Value) { v.printLine(v.displayAll(args, "\t")) })),
		v.defineFunc(global, "warn", v.consoleFunc(func(args []goja.Value) { v.config.Logger.Warn(v.displayAll(args, "\t")) })),
		v.runtime.Set("console", console),
	}
	define := func(method func(args []goja.Value), names ...string) {
		for _, name := range names {
			errs = append(errs, v.defineFunc(console, name, v.consoleFunc(method)))
		}
	}
	define(func(args []goja.Value) { v.config.Logger.Warn(v.format(args)) }, "warn")
	define(func(args []goja.Value) { v.config.Logger.Error(v.format(args)) }, "error")
	define(v.consoleAssert, "assert")
	define(v.consoleLog, "log", "info", "debug", "dirxml")
	define(func(args []goja.Value) { v.consoleLog(args[:min(1, len(args))]) }, "dir")
	define(v.consoleTable, "table")
	define(v.consoleTrace, "trace")
	define(v.consoleGroup, "group", "groupCollapsed")
	define(func([]goja.Value) { v.console.groups = max(v.console.groups-1, 0) }, "groupEnd")
	define(func([]goja.Value) { v.console.groups = 0 }, "clear") // the output may be a file, so nothing is erased
	define(v.consoleCount, "count")
	define(func(args []goja.Value) { delete(v.console.counts, labelOf(args)) }, "countReset")
	define(v.consoleTime, "time")
	define(v.consoleTimeLog, "timeLog")
	define(v.consoleTimeEnd, "timeEnd")
	return errors.Join(errs...)
}

// consoleFunc makes a script's function of one that writes to the host's output or log.
func (v *vm) consoleFunc(method func(args []goja.Value)) nativeFunc {
	return func(call goja.FunctionCall) goja.Value {
		method(call.Arguments)
		v.afterGoCall()
		return goja.Undefined()
	}
}

func (v *vm) printLine(line string) { _, _ = fmt.Fprintln(v.config.Output, line) }

// printInGroup writes text with each of its lines indented by the open groups.
func (v *vm) printInGroup(text string) {
	indent := strings.Repeat("  ", min(v.console.groups, maxGroupIndent))
	v.printLine(indent + strings.ReplaceAll(text, "\n", "\n"+indent))
}

func (v *vm) consoleLog(args []goja.Value) { v.printInGroup(v.format(args)) }

// consoleAssert logs its other arguments if the first is false, and does not throw.
func (v *vm) consoleAssert(args []goja.Value) {
	if len(args) == 0 || !args[0].ToBoolean() {
		details := args[min(1, len(args)):]
		v.config.Logger.Error(strings.TrimSuffix("assertion failed: "+v.format(details), ": "))
	}
}

func (v *vm) consoleTrace(args []goja.Value) {
	var here script.Error
	setPlace(&here, scriptFrames(v.runtime.CaptureCallStack(0, nil)))
	heading := strings.TrimSuffix("Trace: "+v.format(args), ": ")
	v.printInGroup(heading + "\n" + strings.Trim(here.Stack, "\n"))
}

func (v *vm) consoleGroup(args []goja.Value) {
	if len(args) > 0 {
		v.consoleLog(args)
	}
	v.console.groups++
}

// labelOf returns the label of a counter or a stopwatch.
func labelOf(args []goja.Value) string {
	if len(args) == 0 || goja.IsUndefined(args[0]) {
		return "default"
	}
	return args[0].String()
}

func (v *vm) consoleCount(args []goja.Value) {
	label := labelOf(args)
	v.console.counts[label]++
	v.printInGroup(fmt.Sprintf("%s: %d", label, v.console.counts[label]))
}

func (v *vm) consoleTime(args []goja.Value) {
	label := labelOf(args)
	if _, isRunning := v.console.starts[label]; isRunning {
		v.config.Logger.Warn(fmt.Sprintf("console.time: %q has been started already", label))
		return
	}
	v.console.starts[label] = v.config.Clock()
}

func (v *vm) consoleTimeLog(args []goja.Value) {
	label := labelOf(args)
	start, isRunning := v.console.starts[label]
	if !isRunning {
		v.config.Logger.Warn(fmt.Sprintf("console.time has not started %q", label))
		return
	}
	line := fmt.Sprintf("%s: %.3fms", label, v.millisecondsSince(start))
	if len(args) > 1 {
		line += " " + v.displayAll(args[1:], " ")
	}
	v.printInGroup(line)
}

func (v *vm) consoleTimeEnd(args []goja.Value) {
	v.consoleTimeLog(args[:min(1, len(args))])
	delete(v.console.starts, labelOf(args))
}

// millisecondsSince reads the scripts' clock, which in an engine is game time.
func (v *vm) millisecondsSince(start time.Time) float64 {
	return float64(v.config.Clock().Sub(start)) / float64(time.Millisecond)
}

func (v *vm) displayAll(values []goja.Value, separator string) string {
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = v.display(value)
	}
	return strings.Join(parts, separator)
}
