// atob, btoa, TextEncoder and TextDecoder. text.go does the converting.
(function ({ encodeBase64, decodeBase64, encodeText, decodeText }) {
  const { ArrayBuffer, Error, Object, RangeError, TypeError, Uint8Array } = globalThis;
  const state = Symbol("state");
  const labels = {
    "utf-8": ["utf8", "unicode-1-1-utf-8"],
    "utf-16le": ["utf-16", "ucs-2", "unicode"],
    "utf-16be": [],
    "windows-1252": ["latin1", "iso-8859-1", "ascii", "us-ascii", "cp1252"],
  };

  function checked([text, ok], message) {
    if (ok) return text;
    throw Object.assign(new Error(message), { name: "InvalidCharacterError", code: 5 });
  }

  function bytesOf(input) {
    if (input instanceof ArrayBuffer) return new Uint8Array(input);
    if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
    throw new TypeError("TextDecoder: decode takes an ArrayBuffer, a typed array or a DataView");
  }

  class TextEncoder {
    get encoding() { return "utf-8"; }

    encode(text = "") { return new Uint8Array(encodeText(`${text}`)); }

    encodeInto(text, destination) {
      if (!(destination instanceof Uint8Array)) throw new TypeError("TextEncoder: encodeInto writes to a Uint8Array");
      const bytes = new Uint8Array(encodeText(`${text}`.slice(0, destination.length + 1)));
      let written = bytes.length < destination.length ? bytes.length : destination.length;
      while ((bytes[written] & 0xc0) === 0x80) written--; // back to the start of a character that does not fit
      destination.set(bytes.subarray(0, written));
      const [fitted] = decodeText("utf-8", bytes.buffer.slice(0, written), true);
      return { read: fitted.length, written };
    }
  }

  class TextDecoder {
    constructor(label = "utf-8", options = undefined) {
      const name = `${label}`.trim().toLowerCase();
      const encodings = Object.keys(labels);
      const encoding = encodings.find((known) => known === name || labels[known].includes(name));
      if (!encoding) throw new RangeError(`TextDecoder: the encoding "${label}" is not one of ${encodings.join(", ")}`);
      // In a stream, unread holds the first bytes of a character, and begun says that a byte order mark can no longer come.
      const value = { encoding, fatal: !!options?.fatal, ignoreBOM: !!options?.ignoreBOM, unread: [], begun: false };
      Object.defineProperty(this, state, { value });
    }

    get encoding() { return this[state].encoding; }
    get fatal() { return this[state].fatal; }
    get ignoreBOM() { return this[state].ignoreBOM; }

    decode(input = new Uint8Array(), options = undefined) {
      const own = this[state], isLast = !options?.stream, given = bytesOf(input);
      const bytes = new Uint8Array(own.unread.length + given.length);
      bytes.set(own.unread);
      bytes.set(given, own.unread.length);
      const [text, read, isValid] = decodeText(own.encoding, bytes.buffer, isLast);
      const dropsMark = !own.begun && !own.ignoreBOM && text[0] === "\ufeff";
      own.unread = [...bytes.subarray(read)];
      own.begun = !isLast && (own.begun || text !== "");
      if (own.fatal && !isValid) throw new TypeError(`TextDecoder: the data is not valid ${own.encoding}`);
      return dropsMark ? text.slice(1) : text;
    }
  }

  return {
    TextEncoder,
    TextDecoder,
    atob(text) { return checked(decodeBase64(`${text}`), "atob: the text is not base64"); },
    btoa(text) { return checked(encodeBase64(`${text}`), "btoa: the text has a character past U+00FF"); },
  };
})
