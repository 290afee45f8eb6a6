package ir

import (
	"fmt"
	"slices"
)

// Module is a verified set of functions, with all that they need.
type Module struct {
	// Funcs has every callee before its callers.
	Funcs []*Func
	// Constants are the named ones.
	Constants []*Constant
	Tables    []*Var
	Groups    []*Group
}

// NewModule gathers and verifies the given constants and functions, and
// whatever those use.
func NewModule(constants []*Constant, roots ...*Func) (*Module, error) {
	m := &Module{Constants: slices.Clone(constants), Funcs: Reachable(roots...)}
	var names []string
	for _, fn := range m.Funcs {
		if err := verify(fn); err != nil {
			return nil, err
		}
		names = append(names, fn.Name)
		m.addData(fn)
	}
	for _, table := range m.Tables {
		names = append(names, table.Name)
	}
	for _, c := range m.Constants {
		names = append(names, c.Name)
	}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return nil, fmt.Errorf("%s is defined twice", name)
		}
	}
	return m, nil
}

func (m *Module) addData(fn *Func) {
	for _, p := range fn.Params {
		if p.Group != nil && !slices.Contains(m.Groups, p.Group) {
			m.Groups = append(m.Groups, p.Group)
		}
	}
	fn.Body.Walk(func(s Stmt) {
		for _, ref := range PartsOf(s).Reads {
			if ref.Var.Mode == Table && !slices.Contains(m.Tables, ref.Var) {
				m.Tables = append(m.Tables, ref.Var)
			}
		}
		for _, v := range PartsOf(s).Operands {
			if c := v.Const; c != nil && c.Name != "" && !slices.Contains(m.Constants, c) {
				m.Constants = append(m.Constants, c)
			}
		}
	})
}

// Reachable lists roots and the functions that they call, callees first.
func Reachable(roots ...*Func) []*Func {
	var funcs []*Func
	var add func(fn *Func)
	add = func(fn *Func) {
		if slices.Contains(funcs, fn) {
			return
		}
		fn.Body.Walk(func(s Stmt) {
			if call, ok := s.(*Call); ok {
				add(call.Func)
			}
		})
		funcs = append(funcs, fn)
	}
	for _, root := range roots {
		add(root)
	}
	return funcs
}

// Uses reports whether fn, or anything that it calls, has a value of type t.
func (fn *Func) Uses(t Type) bool {
	found, hasType := false, func(v *Value) bool { return v.Type == t }
	for _, reached := range Reachable(fn) {
		reached.Body.Walk(func(s Stmt) {
			parts := PartsOf(s)
			found = found || slices.ContainsFunc(parts.Operands, hasType) || slices.ContainsFunc(parts.Results, hasType)
		})
	}
	return found
}
