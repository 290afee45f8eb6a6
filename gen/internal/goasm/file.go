// Package goasm turns the IR of one block of draws into AVX-512 and AVX2
// kernels in Go assembly, which compute a block in every 32-bit lane.
package goasm

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/ir"
)

// File is an assembly file.
type File struct {
	// prefix begins the names of the functions that query the processor.
	prefix  string
	kernels []*kernel
}

// NewFile returns a file with no kernels.
func NewFile(prefix string) *File { return &File{prefix: prefix} }

// IsEmpty reports whether f has no kernels.
func (f *File) IsEmpty() bool { return len(f.kernels) == 0 }

// Kernels says how to call the kernels of one draw.
type Kernels struct {
	// Signature is their parameter list.
	Signature string
	// Batch divides every number of blocks that they may be asked for.
	Batch int
}

// AddKernels adds nameAVX512 and nameAVX2, which run wholeBlock on counters
// that count up in lowWord. It reports false if wholeBlock has no vector form.
func (f *File) AddKernels(name string, wholeBlock *ir.Func, lowWord int) (Kernels, bool) {
	perBlock := wholeBlock.Result.Len
	if len(wholeBlock.Params) != 2 || perBlock != 1 && perBlock != 4 {
		return Kernels{}, false
	}
	flat, err := ir.Flatten(wholeBlock)
	if err != nil {
		return Kernels{}, false
	}
	signature := fmt.Sprintf("(dst *%s, blocks int, counter *[%d]uint32, key *[%d]uint32)",
		blueprint.GoType(flat.Result.Type), flat.Params[0].Len, flat.Params[1].Len)
	wide, narrow := newKernel(avx512, name, signature, flat, lowWord), newKernel(avx2, name, signature, flat, lowWord)
	if wide == nil || narrow == nil {
		return Kernels{}, false
	}
	f.kernels = append(f.kernels, wide, narrow)
	batch := wide.blocks()
	for batch%narrow.blocks() != 0 {
		batch += wide.blocks()
	}
	return Kernels{signature, batch}, true
}

// Print returns the text of f, without a heading.
func (f *File) Print() ([]byte, error) {
	c := build.NewContext()
	f.emitQueries(c)
	for _, k := range f.kernels {
		k.emit(c)
	}
	file, err := c.Result()
	if err != nil {
		return nil, err
	}
	passes := pass.Concat(pass.Verify, pass.Func(pass.IncludeTextFlagHeader), pass.FunctionPass(pass.RequiredISAExtensions))
	if err := passes.Execute(file); err != nil {
		return nil, err
	}
	// The emitted Go tests for these and no others.
	for i, fn := range file.Functions()[queryCount:] {
		for _, extension := range fn.ISA {
			if !slices.Contains(f.kernels[i].extensions, extension) {
				return nil, fmt.Errorf("kernel %s needs %s", fn.Name, extension)
			}
		}
	}
	text, err := printer.NewGoAsm(printer.Config{}).Print(file)
	_, text, _ = bytes.Cut(text, []byte("\n\n"))
	return text, err
}

const queryCount = 2

func (f *File) emitQueries(c *build.Context) {
	c.Function(f.prefix + "CPUID")
	c.Attributes(attr.NOSPLIT)
	c.SignatureExpr("func(leaf uint32) (eax, ebx, ecx uint32)")
	c.Load(c.Param("leaf"), reg.EAX)
	c.XORL(reg.ECX, reg.ECX)
	c.CPUID()
	for i, result := range []reg.Register{reg.EAX, reg.EBX, reg.ECX} {
		c.Store(result, c.ReturnIndex(i))
	}
	c.RET()

	c.Function(f.prefix + "XCR0")
	c.Attributes(attr.NOSPLIT)
	c.SignatureExpr("func() uint32")
	c.XORL(reg.ECX, reg.ECX)
	c.XGETBV()
	c.Store(reg.EAX, c.ReturnIndex(0))
	c.RET()
}
