// Package portable is maths that gives the same bits on every machine, for Go code that simulates.
//
// The engine's own simulation, and the maths of Lua and JavaScript, already repeat exactly on amd64, arm64 and
// WebAssembly. A game's Go repeats too, if it keeps to the rules below. Code that only draws or sounds need not.
//
// # Take these functions from here
//
// Package math's Sin, Exp, Pow and their like differ in the last bits from one processor to the next. Call the function
// of the same name here; its special cases are package math's. These are exact, so take them from package math as usual:
// Abs, Ceil, Copysign, Floor, FMA, Frexp, Ldexp, Max, Min, Mod, Modf, Remainder, Round, RoundToEven, Sqrt and Trunc.
// Of the random numbers, NormFloat64 and ExpFloat64 call package math, so they do not repeat.
//
// # Round a product before adding it
//
// On arm64, and with GOAMD64=v3, the compiler may fuse a multiplication and an addition into one instruction, which
// rounds once instead of twice. It does so across statements and inlined calls. A conversion forbids it:
//
//	position += speed * dt          // differs between machines
//	position += float64(speed * dt) // the same everywhere
//
// The methods of pack.Vec do this for you. To list every place where your game is fused:
//
//	GOARCH=arm64 go build -gcflags=-d=fmahash=vy ./...
//
// # Convert with Int
//
// Go leaves int(x) to the processor when x is NaN or too large. Where that can happen, call [Int] or [Int64].
// The sign and payload of a NaN are the processor's too, so do not read its bits.
//
// # Keep an order
//
// Do not let a result depend on the order of a map, on goroutines or on the time of day. Take random numbers and the
// time from the engine.
package portable
