// Each check gives the same result in Node.
function same(got, want) {
  if (JSON.stringify(got) !== JSON.stringify(want)) print(`got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`)
}
function thrown(fn) {
  try { fn() } catch (error) { return error.name }
}

same([btoa("hi\xff"), atob(" aG\nk="), atob("aGn/"), atob("aGk"), btoa("")], ["aGn/", "hi", "hi\xff", "hi", ""])
for (const bad of [() => btoa("€"), () => atob("a"), () => atob("aGk=="), () => atob("a=Gk")]) same(thrown(bad), "InvalidCharacterError")

const bytes = (...list) => new Uint8Array(list)
same([...new TextEncoder().encode("é😀\ud800")], [195, 169, 240, 159, 152, 128, 239, 191, 189])
same(new TextEncoder().encodeInto("a😀é", new Uint8Array(6)), { read: 3, written: 5 })
same(new TextDecoder().decode(bytes(239, 187, 191, 97, 255, 226, 130)), "a\ufffd\ufffd")
same(new TextDecoder("UTF-16").decode(bytes(0, 255, 254, 61, 216, 0, 222).subarray(1)), "😀")
same(new TextDecoder("latin1").decode(bytes(233).buffer), "é")
same(new TextDecoder("latin1", { fatal: true }).decode(bytes(0x81, 0x8d, 0x8f, 0x90, 0x9d)), "\x81\x8d\x8f\x90\x9d")
const stream = new TextDecoder("utf8", { fatal: true })
same([stream.decode(bytes(97, 226), { stream: true }), stream.decode(bytes(130), { stream: true }), stream.decode(bytes(172))], ["a", "", "€"])
same([thrown(() => stream.decode(bytes(226))), thrown(() => new TextDecoder("none")), stream.decode()], ["TypeError", "RangeError", ""])

const url = new URL("../b c/./é?x=1+2&y=%zz#top", "HTTPS://u:p@Bücher.example:443/a/d/e")
same(url, "https://u:p@xn--bcher-kva.example/a/b%20c/%C3%A9?x=1+2&y=%zz#top")
same([url.origin, url.port, [...url.searchParams]], ["https://xn--bcher-kva.example", "", [["x", "1 2"], ["y", "%zz"]]])
url.searchParams.set("y", "~*&")
url.port = 81
url.hash = ""
same(url.href, "https://u:p@xn--bcher-kva.example:81/a/b%20c/%C3%A9?x=1+2&y=%7E*%26")
url.search = "b=1&a=2&b=3"
url.searchParams.sort()
url.searchParams.delete("b", "1")
same([url.search, url.searchParams.getAll("b"), url.searchParams.get("c")], ["?a=2&b=3", ["3"], null])
same([thrown(() => new URL("/a")), URL.canParse("a:b"), URL.canParse("http://"), URL.canParse("")], ["TypeError", true, false, false])
same([new URL("blob:https://a.example/id").origin, new URL("blob:id").origin], ["https://a.example", "null"])
same([`${new URLSearchParams({ a: 1 })}`, `${new URLSearchParams(new Map([["é", ""]]))}`], ["a=1", "%C3%A9="])

const buffer = new ArrayBuffer(4)
const original = { map: new Map([[{}, new Set([1])]]), date: new Date(5), pattern: /a/gi, holes: [, 1], made: new (class { x = 1 })(),
  error: new RangeError("far", { cause: [1] }), views: [new Uint16Array(buffer, 2), new DataView(buffer)], boxed: Object(1) }
original.self = original
const copy = structuredClone(original)
same([copy !== original, copy.self === copy, copy.views[0].buffer === copy.views[1].buffer, copy.views[0].buffer !== buffer], [true, true, true, true])
same([[...[...copy.map.values()][0]], +copy.date, `${copy.pattern}`, 0 in copy.holes, copy.made.constructor.name], [[1], 5, "/a/gi", false, "Object"])
same([`${copy.error}`, copy.error.cause, copy.boxed + 1], ["RangeError: far", [1], 2])
same(Object.keys(structuredClone(JSON.parse('{"__proto__": 1}'))), ["__proto__"])
same([structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.byteLength], [4, 0])
for (const bad of [() => {}, Symbol(), new WeakMap(), Promise.resolve()]) same(thrown(() => structuredClone([bad])), "DataCloneError")

same([typeof Symbol.dispose, typeof Symbol.asyncDispose, thrown(() => setTimeout("code")), thrown(() => queueMicrotask())],
  ["symbol", "symbol", "TypeError", "TypeError"])
