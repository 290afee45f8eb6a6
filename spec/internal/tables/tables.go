// Package tables holds the public data that some engines need. Each file is a
// sequence of unsigned varints, which the program in extract writes.
package tables

import (
	_ "embed" // for the data
	"encoding/binary"
	"math/bits"
)

// The number of rows in each table.
const (
	SobolDimensions = 20000
	MTGP32Sets      = 512
)

// MTGP32Row is the length of a parameter set: pos, sh1, sh2, mask, and entries
// 1, 2, 4 and 8 of the recursion and the tempering table, which span the others.
const MTGP32Row = 12

var (
	//go:embed joe-kuo.bin
	joeKuo string
	//go:embed mtgp32.bin
	mtgp32 string

	// JoeKuoNotice must accompany the direction numbers.
	//
	//go:embed joe-kuo.LICENSE
	JoeKuoNotice string
	// MTGP32Notice must accompany the parameter sets.
	//
	//go:embed mtgp32.LICENSE
	MTGP32Notice string
)

func reader(file string) func() uint64 {
	data := []byte(file)
	return func() uint64 {
		n, size := binary.Uvarint(data)
		data = data[size:]
		return n
	}
}

// JoeKuo returns the first n dimensions of Joe and Kuo's new-joe-kuo-6.21201. A
// row is a primitive polynomial, as many initial numbers as its degree, and zeros.
func JoeKuo(n int) [][]uint64 {
	next, rows := reader(joeKuo), make([][]uint64, n)
	for i := range rows {
		rows[i] = []uint64{next()}
		for range bits.Len64(rows[i][0]) - 1 {
			// They are all odd.
			rows[i] = append(rows[i], 2*next()+1)
		}
	}
	longest := len(rows[n-1])
	for i, row := range rows {
		rows[i] = append(row, make([]uint64, longest-len(row))...)
	}
	return rows
}

// MTGP32 returns the first n of rocRAND's parameter sets.
func MTGP32(n int) [][]uint64 {
	next, rows := reader(mtgp32), make([][]uint64, n)
	for i := range rows {
		for range MTGP32Row {
			rows[i] = append(rows[i], next())
		}
	}
	return rows
}
