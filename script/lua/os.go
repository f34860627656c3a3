package lua

import (
	"fmt"
	"math"
	"strings"
	"time"

	glua "github.com/yuin/gopher-lua"
)

// maxDateSeconds is how far from 1970 a time for os.date may be, which is about 30 million years.
const maxDateSeconds = 1e15

// newOSLibrary makes the part of Lua's os library that tells the time. It reads the Config's Clock, and its local time is UTC,
// so that it gives the same on every machine.
func (v *vm) newOSLibrary() *glua.LTable {
	opened := v.config.Clock()
	return v.newLibrary(functions{
		"clock":    func(l *glua.LState) int { return push(l, glua.LNumber(v.config.Clock().Sub(opened).Seconds())) },
		"date":     v.osDate,
		"difftime": osDiffTime,
		"getenv":   osGetEnv,
		"time":     v.osTime,
	})
}

// osGetEnv is os.getenv(name). A script's environment is empty.
func osGetEnv(l *glua.LState) int {
	checkString(l, 1)
	return push(l, glua.LNil)
}

// osDiffTime is os.difftime(later, earlier?), in whole seconds.
func osDiffTime(l *glua.LState) int {
	seconds := math.Trunc(checkNumber(l, 1))
	if l.Get(2) != glua.LNil {
		seconds -= math.Trunc(checkNumber(l, 2))
	}
	return push(l, glua.LNumber(seconds))
}

// osTime is os.time(date?). A field may be out of its range, as in the 32nd of a month.
func (v *vm) osTime(l *glua.LState) int {
	if l.Get(1) == glua.LNil {
		return push(l, glua.LNumber(v.config.Clock().Unix()))
	}
	l.CheckTable(1)
	const required = -1
	field := func(name string, fallback int) int {
		n, ok := asNumber(l.GetField(l.Get(1), name))
		switch {
		case !ok && fallback == required:
			l.RaiseError("field '%s' missing in date table", name)
		case !ok:
			return fallback
		case math.IsNaN(n) || math.Abs(n) > math.MaxInt32/2:
			l.RaiseError("field '%s' is out of range in date table", name)
		}
		return int(n)
	}
	day, month, year := field("day", required), field("month", required), field("year", required)
	date := time.Date(year, time.Month(month), day, field("hour", 12), field("min", 0), field("sec", 0), 0, time.UTC)
	return push(l, glua.LNumber(date.Unix()))
}

// osDate is os.date(format?, time?).
func (v *vm) osDate(l *glua.LState) int {
	format := strings.TrimPrefix(optString(l, 1, "%c"), "!")
	date := v.config.Clock().UTC()
	if l.Get(2) != glua.LNil {
		seconds := checkNumber(l, 2)
		if math.IsNaN(seconds) || math.Abs(seconds) > maxDateSeconds {
			l.ArgError(2, "time out of range")
		}
		date = time.Unix(int64(seconds), 0).UTC()
	}
	if format == "*t" {
		return push(l, dateTable(l, date))
	}
	var out strings.Builder
	for format != "" {
		plain, rest, _ := strings.Cut(format, "%")
		if rest == "" {
			v.writeLimited(l, &out, format)
			break
		}
		v.writeLimited(l, &out, plain)
		v.writeLimited(l, &out, datePart(date, rest[:1]))
		format = rest[1:]
	}
	return push(l, glua.LString(out.String()))
}

func dateTable(l *glua.LState, date time.Time) *glua.LTable {
	table := l.NewTable()
	table.RawSetString("year", glua.LNumber(date.Year()))
	table.RawSetString("month", glua.LNumber(date.Month()))
	table.RawSetString("day", glua.LNumber(date.Day()))
	table.RawSetString("hour", glua.LNumber(date.Hour()))
	table.RawSetString("min", glua.LNumber(date.Minute()))
	table.RawSetString("sec", glua.LNumber(date.Second()))
	table.RawSetString("wday", glua.LNumber(date.Weekday()+1))
	table.RawSetString("yday", glua.LNumber(date.YearDay()))
	table.RawSetString("isdst", glua.LFalse)
	return table
}

// dateLayouts has Go's layout for each conversion of C's strftime that has one.
var dateLayouts = map[string]string{
	"a": "Mon", "A": "Monday", "b": "Jan", "B": "January", "c": time.ANSIC, "d": "02", "D": "01/02/06", "e": "_2",
	"F": time.DateOnly, "h": "Jan", "H": "15", "I": "03", "j": "002", "m": "01", "M": "04", "n": "\n", "p": "PM",
	"r": "03:04:05 PM", "R": "15:04", "S": "05", "t": "\t", "T": time.TimeOnly, "x": "01/02/06", "X": time.TimeOnly,
	"y": "06", "Y": "2006", "z": "-0700", "Z": "MST", "%": "%",
}

// datePart returns what C's strftime writes for % and a letter. It leaves one that it does not know as it is.
func datePart(date time.Time, letter string) string {
	if layout, ok := dateLayouts[letter]; ok {
		return date.Format(layout)
	}
	sinceSunday := int(date.Weekday())
	sinceMonday := (sinceSunday + 6) % 7
	isoYear, isoWeek := date.ISOWeek()
	switch letter {
	case "C":
		return fmt.Sprintf("%02d", date.Year()/100)
	case "g":
		return fmt.Sprintf("%02d", isoYear%100)
	case "G":
		return fmt.Sprint(isoYear)
	case "u":
		return fmt.Sprint(sinceMonday + 1)
	case "U":
		return fmt.Sprintf("%02d", (date.YearDay()+6-sinceSunday)/7)
	case "V":
		return fmt.Sprintf("%02d", isoWeek)
	case "w":
		return fmt.Sprint(sinceSunday)
	case "W":
		return fmt.Sprintf("%02d", (date.YearDay()+6-sinceMonday)/7)
	}
	return "%" + letter
}
