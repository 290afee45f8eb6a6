package toolchain

import (
	"bytes"
	"embed"
	"slices"
	"text/template"

	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/internal/ir"
	"github.com/rnggen/rnggen/internal/naming"
	"github.com/rnggen/rnggen/internal/script"
	"github.com/rnggen/rnggen/internal/target"
)

//go:embed support
var support embed.FS

// driverData is what the driver templates are given.
type driverData struct {
	Programs []driverProgram
	HasF64   bool
	Guard    int
}

type driverProgram struct {
	// Prefix begins the C names, or is the Go type.
	Prefix   string
	HasState bool
	// Stubs has one entry for each export.
	Stubs []stub
}

// stub is a call of one function with arguments from the tape.
type stub struct {
	// Name is empty if users cannot call the function.
	Name    string
	Params  []slot
	Result  *slot
	CanFail bool
}

// slot is a parameter or result. Position is that of its first word among the arguments.
type slot struct {
	Name, Kind, Type string
	Len, Position    int
}

func driverSource(batch script.Batch) ([]byte, error) {
	t := batch[0].API.Target
	data := driverData{HasF64: t.HasF64, Guard: script.Guard}
	name, describe := "support/driver.c.tmpl", describeForC
	if t == target.Go {
		name, describe = "support/driver.go.tmpl", describeForGo
	}
	for _, p := range batch {
		data.Programs = append(data.Programs, describe(naming.Stem(p.Generator.Name), p.API))
	}
	driver, err := template.ParseFS(support, name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = driver.Execute(&text, data)
	return text.Bytes(), err
}

func describeForC(stem string, api *blueprint.API) driverProgram {
	p := driverProgram{Prefix: naming.DefaultPrefix + stem + "_", HasState: api.State != nil}
	for _, e := range api.Exports {
		p.Stubs = append(p.Stubs, newStub(p.Prefix+e.Func.Name, e.Func, ir.Type.String))
	}
	return p
}

func describeForGo(stem string, api *blueprint.API) driverProgram {
	p := driverProgram{Prefix: naming.Camel(stem), HasState: api.State != nil}
	for _, e := range api.Exports {
		s := newStub(e.GoName(stem), e.Func, blueprint.GoType)
		switch {
		case e.Role == blueprint.IsState:
			s.Name = ""
		case e.Role == blueprint.Init:
			s.Name = "New" + p.Prefix
		case e.Role == blueprint.Load:
			s.Name, s.CanFail = "Load"+p.Prefix, true
		case blueprint.IsMethod(e.Func):
			s.Name = "s." + s.Name
		}
		if e.Role == blueprint.Fill {
			// A slice has its own length.
			s.Params = slices.DeleteFunc(s.Params, func(param slot) bool { return param.Name == "count" })
		}
		p.Stubs = append(p.Stubs, s)
	}
	return p
}

func newStub(name string, fn *ir.Func, spell func(ir.Type) string) stub {
	s, position := stub{Name: name}, 0
	for _, v := range fn.Params {
		param := slot{Name: v.Name, Kind: kindOf(v), Type: spell(v.Type), Len: v.Len, Position: position}
		if param.Kind == "scalar" || param.Kind == "array" {
			position += v.Size()
		}
		s.Params = append(s.Params, param)
	}
	if v := fn.Result; v != nil {
		s.Result = &slot{Kind: kindOf(v), Type: spell(v.Type), Len: v.Len}
	}
	return s
}

func kindOf(v *ir.Var) string {
	switch {
	case v.Record != nil:
		return "state"
	case v.Mode == ir.Buffer:
		return "buffer"
	case v.Len > 0:
		return "array"
	case v.Name == script.WorkerParam:
		return "worker"
	}
	return "scalar"
}
