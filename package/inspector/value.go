package inspector

import (
	"fmt"
	"math"
	"strconv"
)

const (
	// maxParts limits the size of a value that is sent to the page. Each number, flag, string, list and map is a part.
	maxParts = 2000
	// stringBytesPerPart is the length of string that counts as one more part.
	stringBytesPerPart = 64
)

var errTooLarge = fmt.Errorf("too large to show: over %d parts", maxParts)

func isFinite(n float64) bool { return !math.IsInf(n, 0) && !math.IsNaN(n) }

// toJSONValue returns a copy of plain data that JSON can carry: NaN, the infinities and functions become words.
func toJSONValue(data any) (any, error) {
	partsLeft := maxParts
	copied := copyForJSON(data, &partsLeft)
	if partsLeft < 0 {
		return nil, errTooLarge
	}
	return copied, nil
}

// copyForJSON does the work of toJSONValue. It counts each part off partsLeft, and gives up once that is negative.
func copyForJSON(data any, partsLeft *int) any {
	*partsLeft--
	if *partsLeft < 0 {
		return nil
	}
	switch value := data.(type) {
	case nil, bool:
		return value
	case string:
		*partsLeft -= len(value) / stringBytesPerPart
		return value
	case float64:
		if !isFinite(value) {
			return strconv.FormatFloat(value, 'g', -1, 64)
		}
		return value
	case []any:
		list := make([]any, min(len(value), maxParts))
		for i := range list {
			list[i] = copyForJSON(value[i], partsLeft)
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for key, item := range value {
			object[key] = copyForJSON(item, partsLeft)
			if *partsLeft < 0 {
				break
			}
		}
		return object
	}
	return "(function)"
}
