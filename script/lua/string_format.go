package lua

import (
	"math"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

const (
	formatFlags      = "-+ #0"
	maxFormatDigits  = 2  // of a width or a precision, as in Lua
	noPrecision      = -1 // the conversion gives none
	defaultPrecision = 6  // digits, for %e, %f and %g, as in C
	minPlainExponent = -4 // below this, %g writes an exponent, as in C
)

// conversion is one % item of a format, such as %-8.3f.
type conversion struct {
	flags            string
	width, precision int
	verb             byte
}

// stringFormat is string.format(format, ...), which follows C's printf. gopher-lua's hands the format to Go's, which
// has other rules.
func (v *vm) stringFormat(l *glua.LState) int {
	var out strings.Builder
	format := checkString(l, 1)
	arg := 1
	for {
		plain, rest, found := strings.Cut(format, "%")
		v.writeLimited(l, &out, plain)
		if !found {
			return push(l, glua.LString(out.String()))
		}
		if strings.HasPrefix(rest, "%") {
			v.writeLimited(l, &out, "%")
			format = rest[1:]
			continue
		}
		var c conversion
		c, format = cutConversion(l, rest)
		arg++
		v.writeLimited(l, &out, c.formatArg(l, arg))
	}
}

// cutConversion reads the conversion that follows a %, and returns the rest of the format too.
func cutConversion(l *glua.LState, format string) (c conversion, rest string) {
	c.flags, rest = cutLeading(format, formatFlags)
	if len(c.flags) > len(formatFlags) {
		l.RaiseError("invalid format (repeated flags)")
	}
	c.width, rest = cutFormatNumber(l, rest)
	c.precision = noPrecision
	if strings.HasPrefix(rest, ".") {
		c.precision, rest = cutFormatNumber(l, rest[1:])
	}
	if rest == "" {
		l.RaiseError("invalid option '%s' to 'format'", "%")
	}
	c.verb = rest[0]
	return c, rest[1:]
}

// cutFormatNumber reads a width or a precision, which is 0 if it has no digits.
func cutFormatNumber(l *glua.LState, format string) (n int, rest string) {
	digits, rest := cutLeading(format, "0123456789")
	if len(digits) > maxFormatDigits {
		l.RaiseError("invalid format (width or precision too long)")
	}
	n, _ = strconv.Atoi(digits)
	return n, rest
}

// cutLeading splits a text before its first character that is not one of chars.
func cutLeading(text, chars string) (leading, rest string) {
	rest = strings.TrimLeft(text, chars)
	return text[:len(text)-len(rest)], rest
}

// formatArg writes one of l's arguments as the conversion asks.
func (c conversion) formatArg(l *glua.LState, arg int) string {
	switch c.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return c.formatInteger(l, arg)
	case 'e', 'E', 'f', 'g', 'G':
		return c.formatFloat(checkNumber(l, arg))
	case 'c':
		return c.pad(string([]byte{byte(checkInt64(l, arg))}))
	case 'q':
		return quote(checkString(l, arg))
	case 's':
		text := toString(l, l.CheckAny(arg)).String()
		if c.precision != noPrecision {
			text = text[:min(c.precision, len(text))]
		}
		return c.pad(text)
	}
	l.RaiseError("invalid option '%%%c' to 'format'", c.verb)
	return ""
}

// quote writes a string as a literal that Lua reads back.
func quote(text string) string {
	escaper := strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)
	return `"` + escaper.Replace(text) + `"`
}

// checkInt64 reads an argument without its fraction, and raises an error if it does not fit.
func checkInt64(l *glua.LState, arg int) int64 {
	n := checkNumber(l, arg)
	fits := -1<<63 <= n && n < 1<<63 // false for NaN
	if !fits {
		l.ArgError(arg, "number has no integer representation")
	}
	return int64(n)
}

// checkUint64 is checkInt64 for an unsigned conversion. It takes a negative number as its two's complement.
func checkUint64(l *glua.LState, arg int) uint64 {
	if n, isLarge := held[largeInteger](l.Get(arg)); isLarge {
		return n.bits()
	}
	if n := checkNumber(l, arg); 0 <= n && n < 1<<64 {
		return uint64(n)
	}
	return uint64(checkInt64(l, arg))
}

// formatInteger writes %d and its kin. Their precision is the least number of digits.
func (c conversion) formatInteger(l *glua.LState, arg int) string {
	var prefix, digits string
	switch c.verb {
	case 'd', 'i':
		n, isLarge := held[largeInteger](l.Get(arg))
		if !isLarge {
			n = largeIntegerOf(checkInt64(l, arg))
		}
		prefix = c.sign(n.negative)
		digits = strconv.FormatUint(n.magnitude, 10)
	case 'u':
		digits = strconv.FormatUint(checkUint64(l, arg), 10)
	case 'o':
		digits = strconv.FormatUint(checkUint64(l, arg), 8)
	default:
		digits = strconv.FormatUint(checkUint64(l, arg), 16)
		if c.hasFlag('#') && digits != "0" {
			prefix = "0x"
		}
	}
	if c.precision != noPrecision {
		digits = strings.TrimLeft(digits, "0") // zero has no digits at precision 0
		digits = padding("0", c.precision-len(digits)) + digits
	}
	if c.verb == 'o' && c.hasFlag('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return c.padNumber(prefix, digits, c.precision == noPrecision)
}

// formatFloat writes %e, %f and %g.
func (c conversion) formatFloat(n float64) string {
	sign := c.sign(math.Signbit(n) && !math.IsNaN(n))
	n = math.Abs(n)
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return c.padNumber(sign, formatNumber(n), false)
	}
	verb := c.verb
	if isUpper(verb) { // padNumber puts the capitals back
		verb += 'a' - 'A'
	}
	precision := c.precision
	if precision == noPrecision {
		precision = defaultPrecision
	}
	if verb == 'g' && c.hasFlag('#') {
		verb, precision = withTrailingZeros(n, precision)
	}
	digits := strconv.FormatFloat(n, verb, precision, 64)
	if c.hasFlag('#') && !strings.Contains(digits, ".") { // the flag asks for a point even with nothing after it
		mantissa, _, _ := strings.Cut(digits, "e")
		digits = mantissa + "." + digits[len(mantissa):]
	}
	return c.padNumber(sign, digits, true)
}

// withTrailingZeros returns the verb, e or f, and the precision that write n as %#g does. That keeps the zeros at the
// end of the significant digits, which strconv's g drops.
func withTrailingZeros(n float64, significant int) (verb byte, precision int) {
	precision = max(significant, 1) - 1
	_, exponentText, _ := strings.Cut(strconv.FormatFloat(n, 'e', precision, 64), "e")
	exponent, _ := strconv.Atoi(exponentText)
	if minPlainExponent <= exponent && exponent <= precision {
		return 'f', precision - exponent
	}
	return 'e', precision
}

func (c conversion) hasFlag(flag rune) bool { return strings.ContainsRune(c.flags, flag) }

// sign returns what goes before a signed number.
func (c conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.hasFlag('+'):
		return "+"
	case c.hasFlag(' '):
		return " "
	}
	return ""
}

// padNumber pads a number to the width, with zeros after its prefix if they are allowed and the flags ask for them.
// A verb that is a capital makes its letters capitals.
func (c conversion) padNumber(prefix, digits string, zerosAllowed bool) string {
	if zerosAllowed && c.hasFlag('0') && !c.hasFlag('-') {
		prefix += padding("0", c.width-len(prefix)-len(digits))
	}
	if isUpper(c.verb) {
		return c.pad(strings.ToUpper(prefix + digits))
	}
	return c.pad(prefix + digits)
}

// pad adds spaces up to the width. It counts bytes, as C does.
func (c conversion) pad(text string) string {
	if c.hasFlag('-') {
		return text + padding(" ", c.width-len(text))
	}
	return padding(" ", c.width-len(text)) + text
}

// padding is strings.Repeat, but gives nothing for a negative count.
func padding(with string, count int) string { return strings.Repeat(with, max(count, 0)) }
