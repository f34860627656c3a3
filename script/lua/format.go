package lua

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// conversion is one % item of a format.
type conversion struct {
	flags, width, precision string // precision has its dot
	verb                    byte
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
	c.flags, c.width = take("-+ #0"), take("0123456789")
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		c.precision = "." + take("0123456789")
	}
	if len(c.width) > 2 || len(c.precision) > 3 {
		l.RaiseError("invalid format (width or precision too long)")
	}
	if rest == "" {
		l.RaiseError("invalid option '%s' to 'format'", "%")
	}
	c.verb = rest[0]
	return c, rest[1:]
}

func (c conversion) apply(l *glua.LState, arg int) string {
	spec := "%" + c.flags + c.width + c.precision
	switch c.verb {
	case 'd', 'i':
		return fmt.Sprintf(spec+"d", whole(l, arg))
	case 'u':
		return fmt.Sprintf(spec+"d", uint64(whole(l, arg)))
	case 'o', 'x', 'X':
		return fmt.Sprintf(spec+string(c.verb), uint64(whole(l, arg)))
	case 'e', 'E', 'f', 'g', 'G':
		n := checkNumber(l, arg)
		if math.IsNaN(n) || math.IsInf(n, 0) {
			return c.pad(formatNumber(n))
		}
		if c.precision == "" {
			spec += ".6"
		}
		return fmt.Sprintf(spec+string(c.verb), n)
	case 'c':
		return c.pad(string([]byte{byte(whole(l, arg))}))
	case 'q':
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`).Replace(checkString(l, arg)) + `"`
	case 's':
		text := display(l, l.CheckAny(arg)).String()
		if c.precision != "" {
			most, _ := strconv.Atoi(c.precision[1:])
			text = text[:min(most, len(text))]
		}
		return c.pad(text)
	}
	l.RaiseError("invalid option '%%%c' to 'format'", c.verb)
	return ""
}

func whole(l *glua.LState, arg int) int64 {
	n := checkNumber(l, arg)
	if !(math.Abs(n) < 1<<63) {
		l.ArgError(arg, "number has no integer representation")
	}
	return int64(n)
}

// pad counts bytes, as C does.
func (c conversion) pad(text string) string {
	width, _ := strconv.Atoi(c.width)
	padding := strings.Repeat(" ", max(width-len(text), 0))
	if strings.Contains(c.flags, "-") {
		return text + padding
	}
	return padding + text
}
