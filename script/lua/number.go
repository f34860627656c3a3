package lua

import (
	"errors"
	"math"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

const (
	whitespace        = " \t\n\v\f\r"
	maxExactInteger   = 1 << 53 // a float64 holds every whole number up to this
	significantDigits = 14      // with which Lua writes a number
)

// formatNumber writes a number as Lua does, to 14 digits, but a whole number up to 2^53 in full:
// an entity's id must survive being made into a string.
func formatNumber(n float64) string {
	switch {
	case n == math.Trunc(n) && math.Abs(n) <= maxExactInteger:
		return strconv.FormatInt(int64(n), 10)
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	}
	return strconv.FormatFloat(n, 'g', significantDigits, 64)
}

// parseNumber reads a decimal or hexadecimal number, with spaces around it allowed.
func parseNumber(text string) (float64, bool) {
	text = strings.ToLower(strings.Trim(text, whitespace))
	// ParseFloat also reads "inf", "nan" and underscores between digits, which are not numbers here.
	if strings.Trim(text, "0123456789abcdefxp+-.") != "" || strings.Contains(text, "_") {
		return 0, false
	}
	if strings.Contains(text, "x") && !strings.Contains(text, "p") {
		text += "p0" // ParseFloat wants an exponent on a hexadecimal number
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange) // one that is too large is infinite
}

// asText returns a string, or a number or a large integer written as one. It fails for any other value.
func asText(value glua.LValue) (string, bool) {
	switch value := value.(type) {
	case glua.LString:
		return string(value), true
	case glua.LNumber:
		return formatNumber(float64(value)), true
	}
	if n, ok := held[largeInteger](value); ok {
		return n.String(), true
	}
	return "", false
}

// asNumber returns a number, or a string read as one. It fails for any other value.
func asNumber(value glua.LValue) (float64, bool) {
	switch value := value.(type) {
	case glua.LNumber:
		return float64(value), true
	case glua.LString:
		return parseNumber(string(value))
	}
	return 0, false
}

// parseInBase reads a whole number of any size, with a sign and spaces around it allowed.
func parseInBase(text string, base int) (float64, bool) {
	digits, negative := strings.CutPrefix(strings.Trim(text, whitespace), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	if base == 16 && len(digits) > 2 && strings.EqualFold(digits[:2], "0x") {
		digits = digits[2:]
	}
	n, ok := parseDigits(digits, base)
	if negative {
		n = -n
	}
	return n, ok
}

// parseDigits reads an unsigned whole number. One that is too large for 64 bits is added up a digit at a time.
func parseDigits(digits string, base int) (float64, bool) {
	whole, err := strconv.ParseUint(digits, base, 64)
	if !errors.Is(err, strconv.ErrRange) {
		return float64(whole), err == nil
	}
	n := 0.0
	for i := range len(digits) {
		digit, err := strconv.ParseUint(digits[i:i+1], base, 64)
		if err != nil {
			return 0, false
		}
		n = float64(n*float64(base)) + float64(digit) // the conversion keeps a processor from fusing the two
	}
	return n, true
}
