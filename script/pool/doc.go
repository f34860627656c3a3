// Package pool lets many goroutines call the functions of a script. A VM runs one call at a time, so a [Pool] keeps several,
// each with the same sources loaded. It links no VM: [Config] names the backend.
//
//   - Open the VMs, and close them: [New], [Pool.Close].
//   - Call a script's function by its name: [Call], [Do]. Evaluate an expression: [Eval].
//   - Make several calls on one VM: [Pool.Use].
//   - Change the sources while calls go on: [Pool.Swap].
//   - Watch the load: [Pool.Stats].
//
// # What a call leaves behind
//
// A call has its VM to itself until it returns, also while it waits for an async function. Each VM has its own variables, which
// last from call to call, so they suit a cache. Keep in Go what all calls must agree on.
//
// A script that is stopped runs none of its clean-up, and may leave its variables half changed. So a VM serves no more once a
// call on it has outlived its context, passed its timeout, budget or memory limit, or got stuck. A new one is warmed in the
// background, from the same sources. If that fails, the VM's logger is told and the pool tries again, while the other VMs serve.
// After any other error the VM goes on.
//
// A script's function must not outlive the call, since by then another goroutine may have its VM. A result that holds one is an
// error, and a Go function that is given a callback must not keep it. Nothing advances the VMs' time, so wait and
// setTimeout are errors.
package pool
