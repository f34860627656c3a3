package vmkit

import (
	"fmt"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Texts for the Message of an error of a [script.ExpressionCompiler].
const (
	// NotOneExpressionMessage is for a source that parses, but as no expression or as several.
	NotOneExpressionMessage = "want exactly one expression"
	// AssignmentMessage is for an expression that assigns to anything but the variables of its own functions.
	AssignmentMessage = "an expression cannot assign"
)

// UnknownName returns the message for a name in an expression that is none of the known variables and globals.
func UnknownName(name string, known []string) string {
	return fmt.Sprintf("unknown name %q%s", name, plaindata.Hint(name, known))
}
