package goasm

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/rnggen/rnggen/internal/ir"
)

// rowLen is the number of 32-bit words in the rows that can be looked up.
const rowLen = chunkBytes / 4

type rowKey struct {
	table *ir.Var
	start *ir.Value
}

// lookUp gives an element of a table, if it is part of what Builder.Row reads.
func (l lowering) lookUp(element ir.Ref) *vector {
	table, start, column := element.Var, element.Index, uint64(0)
	if sum, ok := start.Def.(*ir.Compute); ok && sum.Op == ir.Add && sum.Args[1].Const != nil {
		start, column = sum.Args[0], sum.Args[1].Const.Bits
	}
	product, ok := start.Def.(*ir.Compute)
	isRow := ok && product.Op == ir.Mul && product.Args[1].Is(rowLen) && column < rowLen
	if !isRow || table.RowLen != rowLen || table.Type != ir.U32 || l.lane != ir.U32 {
		return nil
	}
	key := rowKey{table, start}
	if l.rows[key] == nil {
		l.rows[key] = l.loadRows(table, l.shift(ir.Shl, ir.U32, l.vector(product.Args[0]), 4))
	}
	return l.rows[key][column]
}

// loadRows gives the columns of each lane's row. Loading whole rows and
// transposing them is several times faster than four gathers.
func (l lowering) loadRows(table *ir.Var, byteOffsets *vector) []*vector {
	slots := l.newSlots(conversionGroups)
	offsets := func(group int) operand.Mem { return slots.Offset(group * l.bytes) }
	// The result stands for the memory, so that the loads come after it.
	stored := l.withMemory(func(c *asm, o ...operand.Op) {
		move(c, o[0], o[2])
		c.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·" + l.tableName(table)}, 0), tablePointer)
	}, offsets, l.inOrder(l.inRegister(byteOffsets), false))
	rows := make([]*vector, rowLen)
	for i := range rows {
		rows[i] = l.withMemory(func(c *asm, o ...operand.Op) {
			for chunk := range l.chunks() {
				c.MOVL(o[2].(operand.Mem).Offset(4*(chunk*rowLen+i)), rowOffset.As32())
				l.insertChunk(c, chunk, operand.Mem{Base: tablePointer, Index: rowOffset, Scale: 1}, o[1])
			}
		}, offsets, stored)
	}
	return l.transpose(rows)
}

func (l lowering) insertChunk(c *asm, chunk int, from, to operand.Op) {
	switch {
	case chunk == 0 && l.evex:
		c.VBROADCASTI32X4(from, to)
	case chunk == 0:
		c.VBROADCASTI128(from, to)
	case l.evex:
		c.VINSERTI32X4(operand.U8(chunk), from, to, to)
	default:
		c.VINSERTI128(operand.U8(chunk), from, to, to)
	}
}
