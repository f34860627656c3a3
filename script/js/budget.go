package js

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/jengine-go/jengine/script"
)

// budget stops a call that does too much work. It interrupts the runtime as the watchdog does, so no script can catch
// the stop, but it does so from the script's own goroutine, at a step that is the same in every run.
type budget struct {
	runtime *goja.Runtime
	limit   int64 // 0 for none
	stepped bool  // scripts call step, for the budget or for the memory limit
	used    int64 // by the outermost call in progress, and those inside it
}

// step is the function that countSteps has a script call.
func (b *budget) step(goja.FunctionCall) goja.Value {
	b.used++
	if b.isSpent() {
		b.runtime.Interrupt(script.ErrBudget)
	}
	return goja.Undefined()
}

func (b *budget) isSpent() bool { return b.used > b.limit }

// reset gives a full budget, and withdraws the interrupt of a spent one.
func (b *budget) reset() {
	if b.isSpent() {
		b.runtime.ClearInterrupt()
	}
	b.used = 0
}

// openBudget lets scripts count their steps, if there is a budget or a memory limit.
func (v *vm) openBudget() error {
	v.budget.stepped = v.budget.limit > 0 || v.config.MaxMemory > 0
	if !v.budget.stepped {
		return nil
	}
	step := v.budget.step
	if v.config.MaxMemory > 0 {
		step = v.stepUnderMemoryLimit
	}
	v.runtime.SetMaxCallStackSize(v.config.MaxDepth + 1) // the deepest function allowed must have room to call step
	return v.defineHidden(stepName, v.runtime.ToValue(step))
}

func (v *vm) stepUnderMemoryLimit(call goja.FunctionCall) goja.Value {
	v.reserve(0)
	if v.budget.limit > 0 {
		v.budget.step(call)
	}
	return goja.Undefined()
}

// overflowFrames returns the stack of an overflow as it would be with no budget. With one, the function that is one too
// deep is entered, and it is its call of step that overflows.
func (b *budget) overflowFrames(frames []goja.StackFrame) []goja.StackFrame {
	if !b.stepped || len(frames) == 0 {
		return frames
	}
	return frames[1:]
}

// countSteps adds a call of step to the start of every loop's body and of every function.
func countSteps(tree *ast.Program) {
	for node := range descendants(tree) {
		switch n := node.(type) {
		case *ast.FunctionLiteral:
			prepend(n.Body, stepAt(n.Body.LeftBrace))
		case *ast.ArrowFunctionLiteral:
			prepend(blockBodyOf(n), stepAt(n.Start))
		case *ast.ForStatement:
			n.Body = afterStep(n.For, n.Body)
		case *ast.ForInStatement:
			n.Body = afterStep(n.For, n.Body)
		case *ast.ForOfStatement:
			n.Body = afterStep(n.For, n.Body)
		case *ast.WhileStatement:
			n.Body = afterStep(n.While, n.Body)
		case *ast.DoWhileStatement:
			n.Body = afterStep(n.Do, n.Body)
		}
	}
}

func stepAt(at file.Idx) ast.Statement { return statementOf(callOf(stepName, at)) }

// afterStep returns a loop's body with a step before it.
func afterStep(loop file.Idx, body ast.Statement) ast.Statement {
	if _, ok := body.(*ast.FunctionDeclaration); ok { // a syntax error, which a block would hide from the compiler
		return body
	}
	return block(stepAt(loop), body)
}
