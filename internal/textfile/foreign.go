package textfile

import "strings"

// Foreign reports whether a file or folder of that name belongs to some other tool, so that a walk should skip it.
func Foreign(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }
