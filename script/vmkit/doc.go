// Package vmkit is the kit for writing a [script.Backend], which adds a script language. It holds the parts that are
// the same in every language: the limits, the error texts, the search for modules and the queue of waiting scripts.
// script/lua and script/js are built with it, and script/scripttest checks the result.
//
//   - Stop runaway scripts and data: [MaxNesting], [MaxValues], [Walk].
//   - Word an error as the suite expects: [StackOverflowMessage], [NoTextMessage], [ErrBadWait], [ErrTooLarge],
//     [StringTooLong].
//   - Help the script's author: [StackLine], [MaxStackLines], [MissingMember], [BadResult].
//   - Implement require and reloading: [Modules].
//   - Implement wait: [Waits].
//   - Give the same numbers as the other languages: [PortableLog10], [Log10].
//   - Implement [script.Snapshotter]: [Waits.Snapshot], [Modules.Snapshot], [CannotSnapshot], [Digest].
//   - Implement [script.StateSaver]: [StateWriter], [StateReader].
//
// Like the VM that holds it, a Walk, a Digest, a Modules or a Waits belongs to one goroutine at a time.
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
// [script.Registry.Namespaces]. Call [script.GoFunc.Invoke] with one value for each parameter, and throw its error in
// the script. [script.GoFunc.TooManyArguments], [script.GoFunc.BadArgument] and [MissingMember] word the other
// mistakes.
//
// 3. Convert values. They cross as copies, in a [script.Value]. Guard each conversion of a collection with a [Walk]. A
// script's function crosses as a [script.Func], whose owner is the instance that was running. A Func of another VM must
// be callable too.
//
// 4. Report errors. Each is a [*script.Error] with a file and a line, and the VM goes on working after it. Its Stack
// has a [StackLine] for each call, up to [MaxStackLines]. Its Err is the Go error that was thrown, if one was. Its
// Message is the thrown value's text, else its field "message", else its JSON, else [NoTextMessage]. [plaindata.Text]
// takes the byte order mark off a source.
//
// 5. Guard the host. Stop a call that outlasts the Config's Timeout with [script.ErrTimeout], which a script cannot
// catch. If you can count work, stop one that passes its Budget likewise, with [script.ErrBudget], and make the Backend a
// [script.StepCounter]. If a callback from Go runs away, stop only the callback; a second in the same outer call stops that too.
// Fail with [StackOverflowMessage] when a script's calls nest past MaxDepth, or calls from Go past [MaxNesting].
// Fail with [StringTooLong] before repeating, padding or joining builds a string past MaxString.
//
// 6. Run instances. Each [script.Instance] has top-level variables of its own, and a variable named state, whose value
// its successor inherits. Once an instance or the VM is closed, its functions return [script.ErrClosed]. A Program that
// implements [script.Outline] lets the engine warn of misspelt entries.
//
// 7. Load modules. require calls [Modules.Resolve], and runs the file if it is not yet in Loaded. The VM's Reload calls
// [Modules.Reload].
//
// 8. Wait. wait(seconds) suspends the script and calls [Waits.Add], or throws [ErrBadWait]. The VM's Advance calls
// [Waits.Advance]. An error after a wait has no caller, so it goes to the Config's ErrorHandler.
//
// 9. Optionally, rewind. A [script.Snapshotter] captures its Waits and its Modules with its own values, and restores them
// together. It starts waits with [Waits.AddAt], so that a refusal names the line. [Digest] hashes its variables.
//
// 10. Test it. Translate the scripts of script/scripttest into the language, and run that suite.
package vmkit
