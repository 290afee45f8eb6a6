package goasm

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/rnggen/rnggen/internal/ir"
)

// The general registers of a kernel.
var (
	dstPointer     = reg.RDI
	blocksLeft     = reg.RCX
	counterPointer = reg.RSI
	keyPointer     = reg.RDX
	slotPointer    = reg.RAX
)

// kernel is a program with its registers chosen.
type kernel struct {
	*program
	name, signature           string
	setupCode, loopCode       []placed
	groups, perBlock, lowWord int
}

// newKernel returns nil if flat has no vector form that fits the registers.
func newKernel(set isa, name, signature string, flat *ir.Func, lowWord int) *kernel {
	k := &kernel{name: name + set.name, signature: signature, perBlock: flat.Result.Len, lowWord: lowWord}
	k.program = &program{
		isa: set, data: set.laneBlocks(k.perBlock), constants: map[uint32]*vector{},
		table: operand.NewDataAddr(operand.NewStaticSymbol(k.name+"Table"), 0),
	}
	results, ok := k.lower(flat, lowWord)
	if !ok {
		return nil
	}
	k.storeResults(results)
	k.prune()
	k.setupCode, ok = k.allocateSetup()
	if k.loopCode, k.groups = k.allocateLoop(flat.Params[0].Len, k.perBlock); !ok || k.groups == 0 {
		return nil
	}
	return k
}

// blocks is the number that one turn of the loop computes.
func (k *kernel) blocks() int { return k.groups * k.lanes() }

func (k *kernel) emit(c *build.Context) {
	c.StaticGlobal(k.table.Symbol.Name)
	c.DataAttributes(attr.RODATA | attr.NOPTR)
	for _, word := range k.data {
		c.AppendDatum(operand.U32(word))
	}

	c.Function(k.name)
	c.SignatureExpr("func" + k.signature)
	c.Load(c.Param("dst"), dstPointer)
	c.Load(c.Param("blocks"), blocksLeft)
	c.Load(c.Param("counter"), counterPointer)
	c.Load(c.Param("key"), keyPointer)

	c.Comment("What all blocks have in common, such as the round keys, goes into aligned slots.")
	c.LEAQ(c.AllocLocal((k.slots+1)*k.bytes).Offset(k.bytes-1), slotPointer)
	c.ANDQ(operand.I8(-k.bytes), slotPointer)
	emitAll(c, k.setupCode)

	c.Comment("Each lane counts from its own block.")
	c.VPBROADCASTD(operand.Mem{Base: counterPointer, Disp: 4 * k.lowWord}, k.blockNumbers())
	c.VPADDD(k.table, k.blockNumbers(), k.blockNumbers())

	c.Label("loop")
	c.Commentf("%d groups of %d blocks take turns, to hide each other's latency.", k.groups, k.lanes())
	emitAll(c, k.loopCode)
	c.ADDQ(operand.U32(k.groups*k.perBlock*k.bytes), dstPointer)
	c.SUBQ(operand.U8(k.blocks()), blocksLeft)
	c.JG(operand.LabelRef("loop"))
	c.VZEROUPPER()
	c.RET()
}

func emitAll(c *build.Context, code []placed) {
	for _, in := range code {
		in.emit(c, in.operands...)
	}
}
