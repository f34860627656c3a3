// Package vmkit is the kit for writing a [script.Backend], which adds a script language. It holds the parts that are
// the same in every language: the limits, the error texts, the search for modules and the queue of waiting scripts.
// script/lua and script/js are built with it, and script/scripttest checks the result.
//
//   - Stop runaway scripts and data: [MaxNesting], [MaxValues], [Walk].
//   - Word an error as the suite expects: [StackOverflowMessage], [NoTextMessage], [ErrBadWait], [ErrTooLarge],
//     [StringTooLong].
//   - Help the script's author: [StackLine], [MaxStackLines], [UnknownInNamespace], [BadResult].
//   - Bind Go objects, views and constants: [Interner], [KeyOf], [UnknownInClass], [ReadOnly], [CannotChange], [ItemOf],
//     [ConstantName].
//   - Host tenants: [Frozen], [Memory], [Heap], [IsSmallPiece].
//   - Report to a profiler: [Sampler].
//   - Implement [script.LateBinder]: [GlobalNames].
//   - Implement require and reloading: [Modules].
//   - Implement wait: [Waits].
//   - Implement contexts and async functions: [Calls].
//   - Implement expressions and a REPL: [UnknownName], [NotOneExpressionMessage], [AssignmentMessage], [Shower].
//   - Give the same numbers as the other languages: [PortableLog10], [Log10].
//   - Implement [script.Snapshotter]: [Waits.Snapshot], [Modules.Snapshot], [CannotSnapshot], [Digest].
//   - Implement [script.StateSaver]: [StateWriter], [StateReader].
//
// Like the VM that holds it, a Walk, a Digest, a Modules, a Waits or a Calls belongs to one goroutine at a time.
//
// # What a backend must do
//
// script/js is a whole backend to read beside these steps. It imports only public packages, as yours must.
//
// 1. Open. Return the error of [script.Registry.Err], if there is one. Read the options with [script.NewConfig].
// Scripts get their output, log, files, random numbers and time from that, and must reach nothing else of the machine.
// print writes its arguments to Output with a tab between them, and warn writes to Logger.
//
// 2. Bind the registry. Make a global of each of [script.Registry.GoFuncs], and an object of each of
// [script.Registry.Namespaces]. Call [script.GoFunc.Invoke] with one value for each parameter, and any number more
// if it is variadic, and throw its error in the script. [script.GoFunc.TooManyArguments], [script.GoFunc.BadArgument]
// and [UnknownInNamespace] word the other mistakes.
//
// 3. Convert values. They cross as copies, in a [script.Value]. Guard each conversion of a collection with a [Walk]. A
// script's function crosses as a [script.Func], whose owner is the instance that was running. A Func of another VM must
// be callable too.
//
// Optionally, be a [script.RegistryUser] and take all that [script.Value.Plain] lists. A [script.Handle] is one script
// value for as long as a script holds it, with only its class's members. A view is read item by item, and neither it, its
// items nor a namespace's constants can be changed. Each goes back to Go as what it was. A snapshot holds an object or a view
// without looking inside, and a saved state refuses it. A [script.GlobalSetter] lets Go set globals.
//
// 4. Report errors. Each is a [*script.Error] with a file and a line, and the VM goes on working after it. Its Stack
// has a [StackLine] for each call, up to [MaxStackLines]. Its Err is the Go error that was thrown, if one was. Its
// Message is the thrown value's text, else its field "message", else its JSON, else [NoTextMessage]. [plaindata.Text]
// takes the byte order mark off a source. Optionally, a Go error that has a [script.CodeOf] is caught with the fields code
// and message, and the field code of a thrown value is the Error's Code.
//
// 5. Guard the host. Stop a call that outlasts the Config's Timeout with [script.ErrTimeout], which a script cannot
// catch. If you can count work, stop one that passes its Budget likewise, with [script.ErrBudget], and make the Backend a
// [script.StepCounter]. If a callback from Go runs away, stop only the callback; a second in the same outer call stops that too.
// Fail with [StackOverflowMessage] when a script's calls nest past MaxDepth, or calls from Go past [MaxNesting].
// Fail with [StringTooLong] before repeating, padding or joining builds a string past MaxString.
//
// Optionally, host tenants. Under FrozenLibraries, fail with [Frozen] at any change to what the VM started with, and let no global
// give way. Under MaxMemory, poll a [Memory] as scripts run, reserve each large allocation, and stop every call in progress with
// [script.ErrMemory], which a script cannot catch. With a Profiler, give a [Sampler] the stack that follows each tick.
//
// 6. Run instances. Each [script.Instance] has top-level variables of its own, and a variable named state, whose value
// its successor inherits. Once an instance or the VM is closed, its functions return [script.ErrClosed]. A Program that
// implements [script.UnusedFinder] lets the engine warn of misspelt entries.
//
// 7. Load modules. require calls [Modules.Resolve], and runs the file if it is not yet in Loaded. The VM's Reload calls
// [Modules.Reload].
//
// 8. Wait. wait(seconds) suspends the script and calls [Waits.Add], or throws [ErrBadWait]. The VM's Advance calls
// [Waits.Advance]. An error after a wait has no caller, so it goes to the Config's ErrorHandler. Optionally, throw
// [NoTimers] if the Config asks for none.
//
// 9. Optionally, rewind. A [script.Snapshotter] captures its Waits and its Modules with its own values, and restores them
// together. It gives each wait its place, so that a refusal names the line. [Digest] hashes its variables.
//
// 10. Optionally, take contexts. [script.ContextVM] and [script.ContextFunc] do their work in [Calls.Run]. Give Go functions
// [Calls.Context], and call another VM's through [Calls.InvokeForeign]. Once [Calls.Err] is not nil, stop the script with it, as
// for a timeout. Look at that and at the time limit after every call of a Go function, before its error can be caught.
//
// 11. With contexts, run async functions. Call one that [script.GoFunc.IsAsync] through [Calls.Start]. If [Calls.CanAwait],
// the call from Go waits in [Calls.Await], under one budget and one time limit. Otherwise the script is suspended as by wait.
// The VM's Advance calls [Calls.Advance], its Close and a Restore [Calls.Cancel], an instance's Close [Calls.CancelDropped],
// and Snapshot [Calls.CheckSnapshot]. Nothing of a call that [Calls.IsStop] may run later.
//
// 12. Optionally, compile expressions. A [script.ExpressionCompiler] must let no text close the code that it puts around the
// source. It refuses an assignment and an unknown name, with their lines, before anything runs.
//
// 13. Optionally, evaluate lines. A [script.Evaluator] keeps their top-level variables, and lays values out with a [Shower],
// under the call's limits. A syntax error at the end of the source has [script.ErrIncomplete] for its Err.
//
// 14. Test it. Translate the scripts of script/scripttest into the language, and run that suite.
package vmkit
