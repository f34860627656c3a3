package vmkit_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// toyVM runs a language with one statement to a line: "require NAME", "wait SECONDS", or a command and its word.
type toyVM struct {
	registry *script.Registry
	config   script.Config
	modules  *vmkit.Modules[bool] // a toy module has no value, so this only says that it has run
	waits    vmkit.Waits
}

// run runs a file's lines from the one at index first, until the end or a wait.
func (vm *toyVM) run(file string, lines []string, first int) error {
	for i := first; i < len(lines); i++ {
		verb, word, _ := strings.Cut(lines[i], " ")
		var err error
		switch verb {
		case "require":
			err = vm.require(file, word)
		case "wait":
			err = vm.wait(word, func() error { return vm.run(file, lines, i+1) })
		default:
			_, err = vm.registry.Call(verb, word)
		}
		if err != nil {
			return &script.Error{File: file, Line: i + 1, Message: err.Error(), Stack: vmkit.StackLine(file, i+1), Err: err}
		}
		if verb == "wait" {
			break
		}
	}
	return nil
}

func (vm *toyVM) require(from, name string) error {
	file, err := vm.modules.Resolve(from, name)
	if err != nil || vm.modules.Loaded[file] {
		return err
	}
	src, err := vm.modules.Read(file)
	if err != nil {
		return err
	}
	vm.modules.Loaded[file] = true // before it runs, so that a cycle ends
	if err := vm.run(file, strings.Split(string(src), "\n"), 0); err != nil {
		delete(vm.modules.Loaded, file)
		return err
	}
	return nil
}

func (vm *toyVM) wait(word string, resume func() error) error {
	seconds, err := strconv.ParseUint(word, 10, 32)
	if err != nil {
		return vmkit.ErrBadWait
	}
	vm.waits.Add(vmkit.Place{}, float64(seconds), nil, func(float64) {
		if err := resume(); err != nil {
			vm.config.ErrorHandler(nil, err)
		}
	})
	return nil
}

// The heart of a backend for a toy language: commands, modules, waiting, and errors with their place.
func Example() {
	registry := script.NewRegistry()
	script.Command1(registry.Package("town"), "say(word)", "Prints a word.", func(word string) error {
		fmt.Println(word)
		return nil
	})
	config := script.NewConfig(
		script.WithFiles(fstest.MapFS{"lib/greet.toy": {Data: []byte("say hello")}}),
		script.WithErrorHandler(func(_ script.Instance, err error) { fmt.Println(err) }),
	)
	withExtension := func(name string) []string { return []string{name + ".toy"} }
	vm := &toyVM{registry: registry, config: config, modules: vmkit.NewModules[bool](config.Files, withExtension)}

	lines := []string{"require lib/greet", "require ./lib/greet", "wait 2", "say goodbye", "require lib/gone"}
	if err := vm.run("main.toy", lines, 0); err != nil {
		fmt.Println(err)
	}
	for second := 1; second <= 2; second++ {
		fmt.Println("second", second)
		vm.waits.Advance(1)
	}
	// Output:
	// hello
	// second 1
	// second 2
	// goodbye
	// main.toy:5: require "lib/gone": file does not exist: tried lib/gone.toy
}

// A backend copies a script's list into plain data, and refuses one that holds itself.
func ExampleWalk() {
	type list struct{ items []*list } // as a VM might hold it

	var toPlain func(l *list, walk *vmkit.Walk[*list]) ([]any, error)
	toPlain = func(l *list, walk *vmkit.Walk[*list]) ([]any, error) {
		if err := walk.Enter(l); err != nil {
			return nil, err
		}
		defer walk.Leave()
		if err := walk.Count(int64(len(l.items))); err != nil {
			return nil, err
		}
		var plain []any
		for _, item := range l.items {
			copied, err := toPlain(item, walk)
			if err != nil {
				return nil, err
			}
			plain = append(plain, copied)
		}
		return plain, nil
	}

	inner := &list{}
	outer := &list{items: []*list{inner, inner}}
	fmt.Println(toPlain(outer, &vmkit.Walk[*list]{}))
	inner.items = []*list{outer}
	fmt.Println(toPlain(outer, &vmkit.Walk[*list]{}))
	// Output:
	// [[] []] <nil>
	// [] the value contains itself, or nests more than 200 deep
}
