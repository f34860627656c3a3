// URL and URLSearchParams. url.go does the parsing.
(function ({ parseURL, changeURL, escapeForm, unescapeForm }) {
  const { Object, RangeError, Symbol, TypeError } = globalThis;
  const state = Symbol("state");
  const partNames = ["href", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "hash"];
  const protocolsWithOrigin = ["http:", "https:", "ws:", "wss:", "ftp:"];

  // The parser's time grows with the square of what comes before a URL's query, and nothing can interrupt it.
  const maxLength = 8192;
  const isTooLong = (text) => text.search(/[?#]|$/) > maxLength;
  const tooLong = () => new RangeError(`a URL has at most ${maxLength} characters before its query`);

  function parseQuery(query) {
    return query.replace(/^\?/, "").split("&").filter((piece) => piece !== "").map((piece) => {
      const [name, ...value] = piece.split("=");
      return [unescapeForm(name), unescapeForm(value.join("="))];
    });
  }

  function pairsOf(given) {
    if (typeof given !== "object" || given === null) return parseQuery(`${given ?? ""}`);
    return [...given[Symbol.iterator] ? given : Object.entries(given)].map((item) => {
      const pair = typeof item === "object" ? [...item] : [];
      if (pair.length !== 2) throw new TypeError("URLSearchParams: each item must be a name and a value");
      return [`${pair[0]}`, `${pair[1]}`];
    });
  }

  // Returns a test for the pairs with a name, and with a value if one is given.
  const matching = (name, value) => (pair) => pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`);

  // Changes a query's pairs. Its URL, if it has one, catches up when it is next read, so that many changes cost one parse.
  function setPairs(params, pairs) {
    params[state].pairs = pairs;
    params[state].changed = true;
  }

  class URLSearchParams {
    constructor(given = "") { Object.defineProperty(this, state, { value: { pairs: pairsOf(given), changed: false } }); }

    get size() { return this[state].pairs.length; }
    get(name) { return this[state].pairs.find(matching(name))?.[1] ?? null; }
    getAll(name) { return this[state].pairs.filter(matching(name)).map((pair) => pair[1]); }
    has(name, value = undefined) { return this[state].pairs.some(matching(name, value)); }

    append(name, value) {
      this[state].pairs.push([`${name}`, `${value}`]);
      this[state].changed = true;
    }
    delete(name, value = undefined) {
      const matches = matching(name, value);
      setPairs(this, this[state].pairs.filter((pair) => !matches(pair)));
    }
    set(name, value) {
      const matches = matching(name), first = this[state].pairs.find(matches);
      if (!first) return this.append(name, value);
      first[1] = `${value}`;
      setPairs(this, this[state].pairs.filter((pair) => pair === first || !matches(pair)));
    }
    sort() { setPairs(this, this[state].pairs.sort(([a], [b]) => (a > b) - (a < b))); }

    *entries() { for (let i = 0; i < this.size; i++) yield [...this[state].pairs[i]]; }
    *keys() { for (const [name] of this) yield name; }
    *values() { for (const [, value] of this) yield value; }
    [Symbol.iterator]() { return this.entries(); }
    forEach(callback, receiver = undefined) { for (const [name, value] of this) callback.call(receiver, value, name, this); }

    toString() { return this[state].pairs.map(([name, value]) => escapeForm(name) + "=" + escapeForm(value)).join("&"); }
    get [Symbol.toStringTag]() { return "URLSearchParams"; }
  }

  // Returns the parts of a URL, or the error that says why it has none.
  function tryParse(given, givenBase) {
    const text = `${given}`, base = givenBase === undefined ? "" : `${givenBase}`;
    if (isTooLong(text) || isTooLong(base)) return { error: tooLong() };
    const parts = givenBase === "" ? [] : [...parseURL(text, base)];
    if (parts.length === 0) return { error: Object.assign(new TypeError(`Invalid URL: ${text}`), { code: "ERR_INVALID_URL" }) };
    return isTooLong(parts[0]) ? { error: tooLong() } : { parts }; // escapes make it longer
  }

  function parse(text, base) {
    const { parts, error } = tryParse(text, base);
    if (error) throw error;
    return parts;
  }

  // Returns the parts that a URL has once one of them has been set.
  function withPart(url, name, value) {
    if (name === "href") return parse(value);
    if (name !== "search" && name !== "hash" && value.length > maxLength) throw tooLong();
    const parts = [...changeURL(partsOf(url)[0], name, value)];
    if (isTooLong(parts[0])) throw tooLong();
    return parts;
  }

  // Returns a URL's parts, with any change that has been made through its searchParams.
  function partsOf(url) {
    const own = url[state];
    if (own.params[state].changed) {
      own.parts = [...changeURL(own.parts[0], "search", own.params.toString())];
      own.params[state].changed = false;
    }
    return own.parts;
  }

  function setParts(url, parts) {
    url[state].parts = parts;
    Object.assign(url[state].params[state], { pairs: parseQuery(parts[partNames.indexOf("search")]), changed: false });
  }

  class URL {
    constructor(text, base = undefined) {
      Object.defineProperty(this, state, { value: { parts: [], params: new URLSearchParams() } });
      setParts(this, parse(text, base));
    }
    static canParse(text, base = undefined) { return !tryParse(text, base).error; }
    static parse(text, base = undefined) { return URL.canParse(text, base) ? new URL(text, base) : null; }

    get origin() {
      if (this.protocol === "blob:" && /^https?:/i.test(this.pathname)) return URL.parse(this.pathname)?.origin ?? "null";
      return protocolsWithOrigin.includes(this.protocol) ? `${this.protocol}//${this.host}` : "null";
    }
    get searchParams() { return this[state].params; }
    toString() { return this.href; }
    toJSON() { return this.href; }
    get [Symbol.toStringTag]() { return "URL"; }
  }
  partNames.forEach((name, index) => Object.defineProperty(URL.prototype, name, {
    get() { return partsOf(this)[index]; },
    set(value) { setParts(this, withPart(this, name, `${value}`)); },
    enumerable: true,
    configurable: true,
  }));

  return { URL, URLSearchParams };
})
