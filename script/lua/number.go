package lua

import (
	"errors"
	"math"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

const spaces = " \t\n\v\f\r"

// formatNumber writes a number as Lua does, to 14 digits, but a whole number up to 2^53 in full:
// an entity's id must survive being made into a string.
func formatNumber(n float64) string {
	switch {
	case n == math.Trunc(n) && math.Abs(n) <= 1<<53:
		return strconv.FormatInt(int64(n), 10)
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

// parseNumber reads a decimal or hexadecimal number, with spaces around it allowed.
func parseNumber(text string) (float64, bool) {
	text = strings.ToLower(strings.Trim(text, spaces))
	if strings.Trim(text, "0123456789abcdefxp+-.") != "" || strings.Contains(text, "_") {
		return 0, false
	}
	if strings.Contains(text, "x") && !strings.Contains(text, "p") {
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// asText returns a string, or a number as one.
func asText(value glua.LValue) (string, bool) {
	switch value := value.(type) {
	case glua.LString:
		return string(value), true
	case glua.LNumber:
		return formatNumber(float64(value)), true
	}
	return "", false
}

func asNumber(value glua.LValue) (float64, bool) {
	switch value := value.(type) {
	case glua.LNumber:
		return float64(value), true
	case glua.LString:
		return parseNumber(string(value))
	}
	return 0, false
}

func checkString(l *glua.LState, n int) string {
	text, ok := asText(l.Get(n))
	if !ok {
		l.TypeError(n, glua.LTString)
	}
	return text
}

func optString(l *glua.LState, n int, fallback string) string {
	if l.Get(n) == glua.LNil {
		return fallback
	}
	return checkString(l, n)
}

func checkNumber(l *glua.LState, n int) float64 {
	number, ok := asNumber(l.Get(n))
	if !ok {
		l.TypeError(n, glua.LTNumber)
	}
	return number
}

// checkInt returns a position or a count, cut to a range in which sums of two cannot overflow.
func checkInt(l *glua.LState, n int) int {
	const limit = min(1<<53, math.MaxInt/2)
	if number := checkNumber(l, n); !math.IsNaN(number) {
		return int(min(max(number, -limit), limit))
	}
	return 0
}

func optInt(l *glua.LState, n, fallback int) int {
	if l.Get(n) == glua.LNil {
		return fallback
	}
	return checkInt(l, n)
}

// parseInBase reads a whole number of any size, with a sign and spaces around it allowed.
func parseInBase(text string, base int) (float64, bool) {
	digits, negative := strings.CutPrefix(strings.Trim(text, spaces), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	if base == 16 && len(digits) > 2 && strings.EqualFold(digits[:2], "0x") {
		digits = digits[2:]
	}
	whole, err := strconv.ParseUint(digits, base, 64)
	n := float64(whole)
	if errors.Is(err, strconv.ErrRange) {
		n, err = 0, nil
		for i := 0; i < len(digits) && err == nil; i++ {
			whole, err = strconv.ParseUint(digits[i:i+1], base, 64)
			n = n*float64(base) + float64(whole)
		}
	}
	if negative {
		n = -n
	}
	return n, err == nil
}

func baseToNumber(l *glua.LState) int {
	if base := optInt(l, 2, 10); base != 10 {
		if base < 2 || base > 36 {
			l.ArgError(2, "base out of range")
		}
		if n, ok := parseInBase(checkString(l, 1), base); ok {
			return push(l, glua.LNumber(n))
		}
	} else if n, ok := asNumber(l.CheckAny(1)); ok {
		return push(l, glua.LNumber(n))
	}
	return push(l, glua.LNil)
}
