package lua

// instruction is one word of gopher-lua's bytecode, whose own decoder is private. From the top bit down, it holds the
// operation, the operand A, and then either the operands C and B or the one wide operand Bx. The names are Lua's.
// A is a register, and Bx is the index of a constant or a function, or the length of a jump.
type instruction uint32

const (
	bitsA  = 8
	bitsB  = 9
	bitsC  = 9
	bitsBx = bitsB + bitsC

	constantFlag = 1 << 8            // set in C if the rest of it is the index of a constant, not a register
	jumpBias     = 1<<(bitsBx-1) - 1 // added to a jump's length, so that Bx can hold a negative one
)

func (i instruction) operation() int { return int(i >> (bitsA + bitsBx)) }
func (i instruction) a() int         { return int(i >> bitsBx & (1<<bitsA - 1)) }
func (i instruction) b() int         { return int(i & (1<<bitsB - 1)) }
func (i instruction) c() int         { return int(i >> bitsB & (1<<bitsC - 1)) }
func (i instruction) bx() int        { return int(i & (1<<bitsBx - 1)) }

// jumpTarget returns the index of the instruction that a jump goes to, given the jump's own index.
func (i instruction) jumpTarget(pc int) int { return pc + 1 + i.bx() - jumpBias }
