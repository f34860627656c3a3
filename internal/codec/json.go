package codec

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/jengine-go/jengine/script/plaindata"
)

// ParseJSON reads JSON as plain data for a script. An integer past MaxInteger is an error, and is not rounded.
func ParseJSON(text []byte) (data any, err error) {
	if err := json.Unmarshal(text, &data); err != nil {
		return nil, err
	}
	digits := 0
	for _, c := range text {
		if digits++; c < '0' || c > '9' {
			digits = 0
		} else if digits == len("9007199254740992") {
			return data, checkIntegers(text)
		}
	}
	return data, nil
}

func checkIntegers(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	for token, end := decoder.Token(); end == nil; token, end = decoder.Token() {
		number, ok := token.(json.Number)
		if !ok {
			continue
		}
		if n, err := number.Int64(); err == nil && (n > plaindata.MaxInteger || n < -plaindata.MaxInteger) {
			return tooLarge(n)
		} else if rounded, _ := number.Float64(); errors.Is(err, strconv.ErrRange) && !bytes.ContainsAny([]byte(number), ".eE") {
			return tooLarge(rounded)
		}
	}
	return nil
}
