package script

import (
	"context"
	"errors"
	"fmt"
)

// ErrIncomplete is the cause of an [*Error] for source that ends too soon. More lines could complete it, and none of it has run.
var ErrIncomplete = errors.New("the input is incomplete")

// Evaluator is an optional interface of a [VM] that runs what a person types, as in a REPL. [Evaluate] uses it.
type Evaluator interface {
	// Evaluate does what the function [Evaluate] describes.
	Evaluate(ctx context.Context, name, src string) (shown string, err error)
}

// Evaluate runs an expression or some statements under a context, as [CallContext] runs a function. name is for errors.
//
// shown is an expression's value as text for a person, which is cut short if the value is large. It is "" for statements,
// and for a call that gives nothing. Top-level variables last from one evaluation to the next, and may be declared again.
// Source that ends too soon fails with [ErrIncomplete]: add the next line to it, and try again.
func Evaluate(ctx context.Context, vm VM, name, src string) (shown string, err error) {
	evaluator, ok := vm.(Evaluator)
	if !ok {
		return "", fmt.Errorf("the script backend evaluates no lines: %w", errors.ErrUnsupported)
	}
	return evaluator.Evaluate(ctx, name, src)
}
