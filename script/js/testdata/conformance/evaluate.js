// This file is never run whole. Each snippet goes from its mark to the next blank line, and most are transcripts of a REPL.

// @values
1 + 2
// @shows 3
-1
// @shows -1
!true;
// @shows false
"a" + "b" === "ab" // a constant
// @shows true
undefined
// @shows undefined
"a\tb"
// @shows "a\tb"
Math.nothing
// @shows undefined
[Host.add(1, 2), null, 2n ** 64n, NaN, Symbol("s")] // a comment
// @shows [3, null, 18446744073709551616n, NaN, Symbol(s)]
print("a command gives nothing")
// @shows
// only a comment
// @shows
{name: {x: 0.5}, f: print, "a b": {}, get bad() { throw 1 }}
// @shows {name: {x: 0.5}, f: function print, "a b": {}, bad: (its getter throws)}
{ const inner = 1; print(inner) }
// @shows
{long: "a".repeat(60), inner: ["b".repeat(10)]}
// @shows {\n  long: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",\n  inner: ["bbbbbbbbbb"]\n}
const loop = {}; loop.next = loop; loop
// @shows {next: (itself)}
[[[[[[[1]]]]]]]
// @shows [[[[[[[...]]]]]]]
[new Map([["k", new Set([1])]]), new Uint8Array(2), new (class Point { x = 1 })()]
// @shows [Map {"k" => Set {1}}, Uint8Array [0, 0], Point {x: 1}]
[new Date(0), /a/g, new RangeError("far"), Object.create(null)]
// @shows [1970-01-01T00:00:00.000Z, /a/g, RangeError: far, {}]
[Promise.resolve(1), new Promise(() => {})]
// @shows [Promise {1}, Promise {pending}]
await Promise.resolve("done")
// @shows "done"

// @variables
let a = 1, b
// @shows
var total = 10
// @shows
function sum(n) { return n === 0 ? a + total : sum(n - 1) }
// @shows
a += 1
// @shows 2
[sum(3), b]
// @shows [12, undefined]
const a = 20
// @shows
sum(0)
// @shows 30
a = 3
// @fails 1
class Box { size = a }
// @shows
const { size } = await Promise.resolve(new Box()); var twice = size * 2; function half() { return size / 2 }
// @shows
[size, twice, half()]
// @shows [20, 40, 10]

// @mistakes
let kept = 1
throw new Error("on the second line")
// @fails 2
kept
// @shows 1
1 +
* 2
// @fails 2
let x = "no end
// @fails 1
}
// @fails 1
await 1 }
// @fails 1
await 1
missing()
// @fails 2
import { a } from "./module"
// @fails 1
({ toString() { throw new Error("no text") } })
// @fails 1

// @incomplete entries
1 +
// @incomplete
function f() {
  print("must not run")
// @incomplete
{a: 1, b:
// @incomplete
text = `two
// @incomplete
/* a comment
// @incomplete
await Promise.all([
// @incomplete
if (true) {
  text = `two
lines`
}
// @shows
text.length
// @shows 9

// @each line is endless
while (true) {}
await 1; while (true) {}
({ get endless() { while (true) {} } })

// @each line is large
"a".repeat(1e6)
new Array(100).fill(new Array(100).fill("a".repeat(9000)))
new Array(2 ** 32 - 1)
let inner = []; for (let i = 0; i < 6; i++) inner = new Array(100).fill(inner); inner
