package lua

// instruction is one of gopher-lua's. From the top: 6 bits of operation, 8 of register A, and then
// either 9 each of C and B, or 18 of a constant or a jump.
type instruction uint32

const (
	wideMask    = 1<<18 - 1
	constantBit = 1 << 8 // in C: the rest numbers a constant, not a register
)

func (i instruction) operation() int { return int(i >> 26) }
func (i instruction) a() int         { return int(i >> 18 & 0xff) }
func (i instruction) b() int         { return int(i & 0x1ff) }
func (i instruction) c() int         { return int(i >> 9 & 0x1ff) }
func (i instruction) wide() int      { return int(i & wideMask) }

// target returns where a jump at a place lands.
func (i instruction) target(at int) int { return at + 1 + i.wide() - wideMask>>1 }
