package lua

import "strings"

// classAt returns the character class that starts at patternPos. A class is the part of a pattern that matches one byte:
// a plain character, a dot, an escape such as %d, or a set such as [a-z_].
func (m *matcher) classAt(patternPos int) string {
	rest := m.pattern[patternPos:]
	switch rest[0] {
	case '%':
		if len(rest) == 1 {
			m.l.RaiseError("%s", "malformed pattern (ends with '%')")
		}
		return rest[:2]
	case '[':
		firstMember := len("[")
		if strings.HasPrefix(rest, "[^") {
			firstMember = len("[^")
		}
		for i := firstMember; i < len(rest); i++ {
			if rest[i] == '%' {
				i++ // what is escaped cannot end the set
				continue
			}
			if rest[i] == ']' && i > firstMember { // a "]" that comes first is a member
				m.vm.countWork(m.l, i/bytesScannedPerInstruction)
				return rest[:i+1]
			}
		}
		m.l.RaiseError("malformed pattern (missing ']')")
	}
	return rest[:1]
}

// classAccepts reports whether a class from classAt matches a byte.
func classAccepts(class string, c byte) bool {
	switch class[0] {
	case '.':
		return true
	case '%':
		return escapeAccepts(class[1], c)
	case '[':
		members, negated := strings.CutPrefix(class[1:len(class)-1], "^")
		return setAccepts(members, c) != negated
	}
	return class[0] == c
}

// setAccepts reports whether a byte is among a set's members: its escapes, ranges and plain characters.
func setAccepts(members string, c byte) (found bool) {
	for members != "" && !found {
		switch {
		case len(members) > 1 && members[0] == '%':
			found = escapeAccepts(members[1], c)
			members = members[len("%d"):]
		case len(members) > 2 && members[1] == '-':
			found = members[0] <= c && c <= members[2]
			members = members[len("a-z"):]
		default:
			found = members[0] == c
			members = members[1:]
		}
	}
	return found
}

// escapeAccepts reports whether % and a letter match a byte. A capital matches what its small letter does not, and a
// character that names no class stands for itself.
func escapeAccepts(letter, c byte) bool {
	const del = 0x7f // the last ASCII code, a control character
	var found bool
	switch letter {
	case 'a', 'A':
		found = isLower(c) || isUpper(c)
	case 'c', 'C':
		found = c < ' ' || c == del
	case 'd', 'D':
		found = isDigit(c)
	case 'l', 'L':
		found = isLower(c)
	case 'p', 'P':
		found = ' ' < c && c < del && !isAlphanumeric(c)
	case 's', 'S':
		found = c == ' ' || '\t' <= c && c <= '\r'
	case 'u', 'U':
		found = isUpper(c)
	case 'w', 'W':
		found = isAlphanumeric(c)
	case 'x', 'X':
		found = isDigit(c) || 'a' <= c && c <= 'f' || 'A' <= c && c <= 'F'
	case 'z', 'Z':
		found = c == 0
	default:
		return letter == c
	}
	if isUpper(letter) {
		return !found
	}
	return found
}

// Lua's classes know only ASCII, so package unicode does not serve.

func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }
