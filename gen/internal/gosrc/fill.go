package gosrc

import (
	"fmt"
	"strings"

	"github.com/rnggen/rnggen/gen/internal/goasm"
	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/naming"
)

// fill is what the templates need for one Fill method.
type fill struct {
	Type, Private string
	// Name is the method, and Next the one that draws a single Element.
	Name, Next, Element string
	// Params continues a parameter list with the draw's, and Args passes them on.
	Params, Args string

	// The rest is set if whole blocks can be drawn at once.
	WholeBlock, Bump, Advance string
	Key, Counter, Index       string
	PerBlock, LowWord         int

	// The rest is set if there are SIMD kernels, whose names begin with Kernel.
	Kernel, KernelSignature, SIMD string
	Batch                         int
}

// Values is an expression for the number of values in some blocks.
func (f fill) Values(blocks string) string {
	if f.PerBlock == 1 {
		return blocks
	}
	return fmt.Sprintf("%d*%s", f.PerBlock, blocks)
}

func (u *unit) fills(data frame, assembly *goasm.File) []fill {
	var fills []fill
	for _, e := range u.api.Exports {
		if e.Role != blueprint.Fill {
			continue
		}
		f := fill{
			Type: data.Type, Private: data.Private,
			Name: e.GoName(u.Stem), Next: e.Draw.GoName, Element: blueprint.GoType(e.Draw.Type),
		}
		var args []string
		for _, p := range e.Draw.Params {
			f.Params += ", " + p.Name + " " + blueprint.GoType(p.Type)
			args = append(args, p.Name)
		}
		f.Args = strings.Join(args, ", ")
		if e.WholeBlock != nil {
			u.addWholeBlocks(&f, e, assembly)
		}
		fills = append(fills, f)
	}
	return fills
}

func (u *unit) addWholeBlocks(f *fill, e blueprint.Export, assembly *goasm.File) {
	c := u.api.Counter
	f.WholeBlock, f.Bump, f.Advance = u.funcName(e.WholeBlock), u.funcName(c.Bump), u.funcName(c.Advance)
	f.Key, f.Counter, f.PerBlock, f.LowWord = c.Key.Name, c.Counter.Name, e.WholeBlock.Result.Len, c.LowWord
	if c.Index != nil {
		f.Index = c.Index.Name
	}
	if u.NoAsm {
		return
	}
	name := f.Private + f.Name
	if kernel, ok := assembly.AddKernels(name, e.WholeBlock, c.LowWord); ok {
		f.Kernel, f.KernelSignature, f.Batch = name, kernel.Signature, kernel.Batch
		f.SIMD = naming.LowerCamel(f.Name) + "SIMD"
	}
}
