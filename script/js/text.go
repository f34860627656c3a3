package js

import (
	"bytes"
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// This file is the Go half of text.js.

// textEncodings are those of TextDecoder, beside Latin-1. The web's other ones would put a megabyte of tables in every program.
var textEncodings = map[string]encoding.Encoding{
	"utf-8":    unicode.UTF8,
	"utf-16le": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"utf-16be": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// maxDecodedPerByte is the most UTF-8 that one byte can become: that of U+FFFD.
const maxDecodedPerByte = 3

// decodeText returns the text in a buffer, and how many bytes it took. Unless isLast, a character that is cut short is left.
func decodeText(name string, buffer goja.ArrayBuffer, isLast bool) (text string, read int, isValid bool) {
	chosen, data := textEncodings[name], buffer.Bytes()
	if name == "windows-1252" {
		return decodeLatin1(data), len(data), true
	}
	if chosen == nil {
		return "", 0, false
	}
	decoded := make([]byte, maxDecodedPerByte*(len(data)+1))
	written, read, _ := chosen.NewDecoder().Transform(decoded, data, isLast) // its only error is for the bytes that it leaves
	decoded = decoded[:written]
	encodedAgain, err := chosen.NewEncoder().Bytes(decoded) // bad bytes have become U+FFFD, and so do not come back
	return string(decoded), read, err == nil && bytes.Equal(encodedAgain, data[:read])
}

// decodeLatin1 reads what the web calls Latin-1. That is Windows-1252, whose five unused bytes stand for themselves.
func decodeLatin1(data []byte) string {
	var text strings.Builder
	for _, b := range data {
		char := charmap.Windows1252.DecodeByte(b)
		if char == utf8.RuneError {
			char = rune(b)
		}
		text.WriteRune(char)
	}
	return text.String()
}

// encodeBase64 is btoa, in whose text each character stands for a byte.
func encodeBase64(text string) (encoded string, ok bool) {
	data, err := charmap.ISO8859_1.NewEncoder().Bytes([]byte(text))
	return base64.StdEncoding.EncodeToString(data), err == nil
}

var spaceRemover = strings.NewReplacer(" ", "", "\t", "", "\n", "", "\f", "", "\r", "")

// decodeBase64 is atob, which allows spaces and needs no padding.
func decodeBase64(encoded string) (text string, ok bool) {
	encoded = spaceRemover.Replace(encoded)
	format := base64.RawStdEncoding
	if strings.HasSuffix(encoded, "=") {
		format = base64.StdEncoding
	}
	data, err := format.DecodeString(encoded)
	text, _ = charmap.ISO8859_1.NewDecoder().String(string(data)) // every byte has a character
	return text, err == nil
}
