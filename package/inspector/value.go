package inspector

import (
	"fmt"
	"strconv"
)

const maxParts = 2000

var errTooLarge = fmt.Errorf("too large to show: over %d parts", maxParts)

// showable returns plain data as JSON can carry it: NaN, the infinities and functions become words.
func showable(data any) (any, error) {
	budget := maxParts
	if shown := show(data, &budget); budget >= 0 {
		return shown, nil
	}
	return nil, errTooLarge
}

// show copies data, spending one of the budget on each part, and stops when that runs out.
func show(data any, budget *int) any {
	if *budget--; *budget < 0 {
		return nil
	}
	switch value := data.(type) {
	case nil, bool:
		return value
	case string:
		*budget -= len(value) / 64
		return value
	case float64:
		if finite(value) == nil {
			return strconv.FormatFloat(value, 'g', -1, 64)
		}
		return value
	case []any:
		list := make([]any, min(len(value), maxParts))
		for i := range list {
			list[i] = show(value[i], budget)
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for key, item := range value {
			if object[key] = show(item, budget); *budget < 0 {
				break
			}
		}
		return object
	}
	return "(function)"
}
