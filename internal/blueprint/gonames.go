package blueprint

import (
	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/internal/naming"
)

// GoName is the name in Go of e, for a generator emitted under stem. A
// function that takes the state is a method, and its name has no stem. Init and
// Load are private, behind the constructors that the template adds.
func (e Export) GoName(stem string) string {
	typeName := naming.Camel(stem)
	switch e.Role {
	case Plain:
		return typeName + naming.Camel(e.Func.Name)
	case Skip, SkipStreams, Save:
		return naming.Camel(e.Func.Name)
	case Next:
		return e.Draw.GoName
	case At:
		return typeName + e.Draw.GoName + "At"
	case From:
		return typeName + e.Draw.GoName + "From"
	case Fill:
		return "Fill" + e.Draw.GoName
	case Source:
		return "Uint64"
	}
	return PrivateGoName(stem, e.Func)
}

// PrivateGoName is the name in Go of a function that users do not call.
func PrivateGoName(stem string, fn *ir.Func) string {
	if IsMethod(fn) {
		return naming.LowerCamel(fn.Name)
	}
	return naming.LowerCamel(stem + "_" + fn.Name)
}

// IsMethod reports whether Go prints fn as a method of the state.
func IsMethod(fn *ir.Func) bool { return len(fn.Params) > 0 && fn.Params[0].Record != nil }

// GoType is the name of t in Go.
func GoType(t ir.Type) string {
	return map[ir.Type]string{
		ir.Bool: "bool", ir.U32: "uint32", ir.U64: "uint64", ir.I64: "int64", ir.F32: "float32", ir.F64: "float64",
	}[t]
}
