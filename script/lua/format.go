package lua

import (
	"math"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// conversion is one % item of a format.
type conversion struct {
	flags            string
	width, precision int // precision is -1 if there is none
	verb             byte
}

// stringFormat follows C's printf. gopher-lua's hands the format to Go's, which has other rules.
func (v *vm) stringFormat(l *glua.LState) int {
	var out strings.Builder
	format, arg := checkString(l, 1), 1
	for {
		plain, rest, found := strings.Cut(format, "%")
		if v.write(l, &out, plain); !found {
			return push(l, glua.LString(out.String()))
		}
		if format, found = strings.CutPrefix(rest, "%"); found {
			v.write(l, &out, "%")
			continue
		}
		var c conversion
		c, format = readConversion(l, rest)
		arg++
		v.write(l, &out, c.apply(l, arg))
	}
}

func readConversion(l *glua.LState, rest string) (c conversion, _ string) {
	take := func(chars string) (taken string) {
		length := len(rest) - len(strings.TrimLeft(rest, chars))
		taken, rest = rest[:length], rest[length:]
		return taken
	}
	number := func() int {
		digits := take("0123456789")
		if len(digits) > 2 {
			l.RaiseError("invalid format (width or precision too long)")
		}
		n, _ := strconv.Atoi(digits)
		return n
	}
	if c.flags = take("-+ #0"); len(c.flags) > 5 {
		l.RaiseError("invalid format (repeated flags)")
	}
	if c.width, c.precision = number(), -1; strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		c.precision = number()
	}
	if rest == "" {
		l.RaiseError("invalid option '%s' to 'format'", "%")
	}
	c.verb = rest[0]
	return c, rest[1:]
}

func (c conversion) apply(l *glua.LState, arg int) string {
	switch c.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return c.integer(l, arg)
	case 'e', 'E', 'f', 'g', 'G':
		return c.float(checkNumber(l, arg))
	case 'c':
		return c.pad(string([]byte{byte(whole(l, arg))}))
	case 'q':
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`).Replace(checkString(l, arg)) + `"`
	case 's':
		text := display(l, l.CheckAny(arg)).String()
		if c.precision >= 0 {
			text = text[:min(c.precision, len(text))]
		}
		return c.pad(text)
	}
	l.RaiseError("invalid option '%%%c' to 'format'", c.verb)
	return ""
}

func whole(l *glua.LState, arg int) int64 {
	n := checkNumber(l, arg)
	if !(-1<<63 <= n && n < 1<<63) {
		l.ArgError(arg, "number has no integer representation")
	}
	return int64(n)
}

// unsigned takes a negative number as its two's complement.
func unsigned(l *glua.LState, arg int) uint64 {
	if n := checkNumber(l, arg); 0 <= n && n < 1<<64 {
		return uint64(n)
	}
	return uint64(whole(l, arg))
}

func (c conversion) integer(l *glua.LState, arg int) string {
	var prefix, digits string
	switch c.verb {
	case 'd', 'i':
		n := whole(l, arg)
		prefix, digits = c.sign(n < 0), strings.TrimPrefix(strconv.FormatInt(n, 10), "-")
	case 'u':
		digits = strconv.FormatUint(unsigned(l, arg), 10)
	case 'o':
		digits = strconv.FormatUint(unsigned(l, arg), 8)
	default:
		if digits = strconv.FormatUint(unsigned(l, arg), 16); c.has('#') && digits != "0" {
			prefix = "0x"
		}
	}
	if c.precision >= 0 {
		digits = strings.TrimLeft(digits, "0")
		digits = fill("0", c.precision-len(digits)) + digits
	}
	if c.verb == 'o' && c.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return c.number(prefix, digits, c.precision < 0)
}

func (c conversion) float(n float64) string {
	sign := c.sign(math.Signbit(n) && !math.IsNaN(n))
	if n = math.Abs(n); math.IsNaN(n) || math.IsInf(n, 0) {
		return c.number(sign, formatNumber(n), false)
	}
	form, precision := c.verb|('a'-'A'), c.precision
	if precision < 0 {
		precision = 6
	}
	if form == 'g' && c.has('#') { // which keeps the zeros at the end
		form, precision = 'e', max(precision, 1)-1
		_, power, _ := strings.Cut(strconv.FormatFloat(n, 'e', precision, 64), "e")
		if exponent, _ := strconv.Atoi(power); -4 <= exponent && exponent <= precision {
			form, precision = 'f', precision-exponent
		}
	}
	digits := strconv.FormatFloat(n, form, precision, 64)
	if c.has('#') && !strings.Contains(digits, ".") {
		mantissa, _, _ := strings.Cut(digits, "e")
		digits = mantissa + "." + digits[len(mantissa):]
	}
	return c.number(sign, digits, true)
}

func (c conversion) has(flag rune) bool { return strings.ContainsRune(c.flags, flag) }

func (c conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has('+'):
		return "+"
	case c.has(' '):
		return " "
	}
	return ""
}

// number pads a number to the width, with zeros after its prefix if it takes them and the flags ask for them.
func (c conversion) number(prefix, digits string, takesZeros bool) string {
	if takesZeros && c.has('0') && !c.has('-') {
		prefix += fill("0", c.width-len(prefix)-len(digits))
	}
	if c.verb < 'a' {
		return c.pad(strings.ToUpper(prefix + digits))
	}
	return c.pad(prefix + digits)
}

// pad counts bytes, as C does.
func (c conversion) pad(text string) string {
	if c.has('-') {
		return text + fill(" ", c.width-len(text))
	}
	return fill(" ", c.width-len(text)) + text
}

func fill(with string, count int) string { return strings.Repeat(with, max(count, 0)) }
