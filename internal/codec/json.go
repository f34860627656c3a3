package codec

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// ParseJSON reads JSON as plain data for a script. An integer past MaxInteger is an error, and is not rounded.
func ParseJSON(text []byte) (data any, err error) {
	if err := json.Unmarshal(text, &data); err != nil {
		return nil, err
	}
	if hasLongNumber(text) {
		return data, checkIntegers(text)
	}
	return data, nil
}

// hasLongNumber reports whether text has as many digits in a row as MaxInteger. Only such text needs a second parse.
func hasLongNumber(text []byte) bool {
	digits := 0
	for _, c := range text {
		if c < '0' || c > '9' {
			digits = 0
			continue
		}
		digits++
		if digits == len("9007199254740992") {
			return true
		}
	}
	return false
}

// checkIntegers returns an error for the first integer in valid JSON that a float64 may have rounded.
func checkIntegers(text []byte) error {
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	for token, end := tokens.Token(); end == nil; token, end = tokens.Token() {
		number, ok := token.(json.Number)
		if !ok || strings.ContainsAny(number.String(), ".eE") {
			continue
		}
		n, err := number.Int64()
		if err != nil { // it is past even an int64
			rounded, _ := number.Float64()
			return tooLarge(rounded)
		}
		if n > plaindata.MaxInteger || n < -plaindata.MaxInteger {
			return tooLarge(n)
		}
	}
	return nil
}
