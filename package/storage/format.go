package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	// plainFormat holds only the data, and every number in it is a float64. It is written whenever it suffices.
	plainFormat = 1
	// exactFormat adds the game's version and exact integers. It has a number of its own so that an engine which would
	// overlook the one and round the other refuses it.
	exactFormat = 2

	maxSaveBytes = 16 << 20 // so that a damaged or foreign file cannot fill memory
)

var (
	errTooLarge = fmt.Errorf("it is over the limit of %d MiB", maxSaveBytes>>20)
	errNotPlain = errors.New(`it is not of the form {"version": 1, "data": ...}`)
	errNotExact = errors.New(`it is not of the form {"version": 2, "game_version": 1, "data": ...}`)
)

// plainEnvelope is a save as plainFormat stores it.
type plainEnvelope struct {
	Version int `json:"version"`
	Data    any `json:"data"`
	// An engine that does not know this key passes over it, and loads the data with text for keys.
	NumberKeys *plaindata.NumberKeys `json:"number_keys,omitempty"`
}

// exactEnvelope is a save as exactFormat stores it.
type exactEnvelope struct {
	Version     int                   `json:"version"`
	GameVersion int                   `json:"game_version"`
	GoOnly      bool                  `json:"go_only,omitempty"`
	Data        any                   `json:"data"`
	NumberKeys  *plaindata.NumberKeys `json:"number_keys,omitempty"`
}

// encode returns the stored form of a value. It refuses one that would not load as it was saved.
func encode[T any](value T, gameVersion int) ([]byte, error) {
	saved, err := contentsOf(value)
	if err != nil {
		return nil, err
	}
	var file []byte
	if gameVersion == firstGameVersion && !saved.goOnly {
		file, err = json.Marshal(plainEnvelope{Version: plainFormat, Data: saved.data, NumberKeys: saved.keys})
	} else {
		data := replaceItems(saved.data, markLargeFloat)
		file, err = json.Marshal(exactEnvelope{
			Version: exactFormat, GameVersion: gameVersion, GoOnly: saved.goOnly, Data: data, NumberKeys: saved.keys,
		})
	}
	if len(file) > maxSaveBytes {
		return nil, errTooLarge
	}
	return file, err
}

// decode reads the stored form of a save, and the version of the game that made it.
func decode(file []byte) (saved contents, gameVersion int, err error) {
	if len(file) > maxSaveBytes {
		return contents{}, 0, errTooLarge
	}
	text := plaindata.Text(file)
	var envelope plainEnvelope
	err = json.Unmarshal(text, &envelope)
	syntax, damaged := errors.AsType[*json.SyntaxError](err)
	switch {
	case damaged:
		return contents{}, 0, fmt.Errorf("it is damaged at byte %d: %w", syntax.Offset, err)
	case envelope.Version > exactFormat:
		return contents{}, 0, fmt.Errorf("it is of version %d, and jengine %s reads up to version %d",
			envelope.Version, pack.Version, exactFormat)
	case err != nil || envelope.Version < plainFormat:
		return contents{}, 0, errNotPlain
	}
	// Encoding is only a check here: it fails for data that nests too deep.
	if _, err := script.Encode(envelope.Data); err != nil {
		return contents{}, 0, err
	}
	if envelope.Version == exactFormat {
		return decodeExact(text)
	}
	return contents{data: envelope.Data, keys: envelope.NumberKeys}, firstGameVersion, nil
}

// decodeExact reads a save of exactFormat, whose JSON is known to be sound, with no integer rounded.
func decodeExact(text []byte) (saved contents, gameVersion int, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var envelope exactEnvelope
	if err := decoder.Decode(&envelope); err != nil || envelope.GameVersion < firstGameVersion {
		return contents{}, 0, errNotExact
	}
	saved.goOnly = envelope.GoOnly
	saved.keys = envelope.NumberKeys
	saved.data = replaceItems(envelope.Data, func(item any) any {
		if number, ok := item.(json.Number); ok {
			item = readNumber(number)
		}
		saved.goOnly = saved.goOnly || isLargeInteger(item) // someone may have typed one into the file
		return item
	})
	return saved, envelope.GameVersion, nil
}

// header says what made a save. A number is below 1 if the save is too damaged to tell.
type header struct {
	Format      int `json:"version"`
	GameVersion int `json:"game_version"`
}

// headerOf reads only the header of a stored save.
func headerOf(file []byte) (made header) {
	_ = json.Unmarshal(plaindata.Text(file), &made) // what cannot be read stays 0
	if made.Format == plainFormat {
		made.GameVersion = firstGameVersion
	}
	return made
}

// markLargeFloat gives a float past 2^53 an exponent. JSON would write it in plain digits, to be read as an exact integer.
func markLargeFloat(item any) any {
	if n, ok := item.(float64); ok && math.Abs(n) > plaindata.MaxInteger {
		return json.Number(strconv.FormatFloat(n, 'e', -1, 64))
	}
	return item
}

// readNumber returns a float64, or an int64 or a uint64 for an integer that a float64 may round.
func readNumber(number json.Number) any {
	text := number.String()
	if !strings.ContainsAny(text, ".eE") {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && isLargeInteger(n) {
			return n
		}
		if n, err := strconv.ParseUint(text, 10, 64); err == nil && isLargeInteger(n) {
			return n
		}
	}
	n, _ := number.Float64() // decode has refused any that is out of range
	return n
}

// replaceItems copies plain data, and passes each item that is not a list or a map through replace.
func replaceItems(data any, replace func(any) any) any {
	switch data := data.(type) {
	case []any:
		list := make([]any, len(data))
		for i, item := range data {
			list[i] = replaceItems(item, replace)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(data))
		for key, item := range data {
			object[key] = replaceItems(item, replace)
		}
		return object
	}
	return replace(data)
}
