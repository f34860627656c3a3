package codec

import (
	"bytes"
	"encoding/json"
	"fmt"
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

// ParseJSON is the package's [ParseJSON], but a rich codec gives an integer past MaxInteger as an int64 or a uint64.
func (c *Codec) ParseJSON(text []byte) (any, error) {
	if c.Rich {
		return parseExactJSON(text)
	}
	return ParseJSON(text)
}

// parseExactJSON reads JSON with no integer rounded. One that 64 bits cannot hold is an error.
func parseExactJSON(text []byte) (data any, err error) {
	if err := json.Unmarshal(text, &data); err != nil || !hasLongNumber(text) {
		return data, err
	}
	exact := json.NewDecoder(bytes.NewReader(text))
	exact.UseNumber()
	if err := exact.Decode(&data); err != nil {
		return nil, err
	}
	return replaceNumbers(data)
}

// replaceNumbers turns each json.Number in data into a float64, an int64 or a uint64. It changes lists and maps in place.
func replaceNumbers(data any) (_ any, err error) {
	switch data := data.(type) {
	case json.Number:
		return exactNumber(data)
	case []any:
		for i, item := range data {
			data[i], err = replaceNumbers(item)
			if err != nil {
				return nil, err
			}
		}
	case map[string]any:
		for key, item := range data {
			data[key], err = replaceNumbers(item)
			if err != nil {
				return nil, err
			}
		}
	}
	return data, nil
}

func exactNumber(number json.Number) (any, error) {
	if strings.ContainsAny(number.String(), ".eE") {
		return number.Float64()
	}
	n, fits := parseInteger(number.String())
	if !fits {
		return nil, fmt.Errorf("the integer %.40s does not fit in 64 bits", number)
	}
	if small, isSigned := n.(int64); isSigned && small >= -plaindata.MaxInteger && small <= plaindata.MaxInteger {
		return number.Float64()
	}
	return n, nil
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
