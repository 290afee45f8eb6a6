package ir

import "fmt"

// Flatten rewrites a pure function of arrays and scalars as straight-line
// code: loads of its parameters and of tables, ops, and a return. It fails on control flow
// or an index into an array that is not known at generation time.
func Flatten(fn *Func) (*Func, error) {
	var f flattener
	flat := Define(fn.Name, fn.Doc, func(b *Builder) {
		f = flattener{b: b, values: map[*Value]*Value{}, vars: map[*Var][]*Value{}}
		for _, p := range fn.Params {
			if p.IsScalar() {
				f.vars[p] = []*Value{b.Param(p.Name, p.Type)}
			} else {
				f.vars[p] = b.ArrayParam(p.Name, In, p.Type, p.Len).Elements()
			}
		}
		result := make([]*Value, fn.Result.Size())
		f.run(fn, result)
		switch {
		case f.err != nil:
		case fn.Result.IsScalar():
			b.Return(result[0])
		default:
			b.ReturnArray(fn.Result.Name, result...)
		}
	})
	if f.err != nil {
		return nil, f.err
	}
	return flat, nil
}

// flattener runs a function on values of the new one, in place of numbers.
type flattener struct {
	b      *Builder
	values map[*Value]*Value
	vars   map[*Var][]*Value
	err    error
}

func (f *flattener) value(v *Value) *Value {
	if v.Const != nil {
		return f.b.Use(v.Const)
	}
	return f.values[v]
}

func (f *flattener) all(values []*Value) []*Value {
	flat := make([]*Value, len(values))
	for i, v := range values {
		flat[i] = f.value(v)
	}
	return flat
}

func (f *flattener) place(r Ref) []*Value {
	if r.Index == nil {
		return f.vars[r.Var]
	}
	return f.vars[r.Var][f.value(r.Index).Const.Bits:]
}

func (f *flattener) run(fn *Func, result []*Value) {
	f.vars[fn.Result] = result
	f.block(fn.Body, result)
}

func (f *flattener) block(b Block, result []*Value) {
	for _, s := range b {
		if f.err == nil && !f.isStatic(s) {
			f.err = fmt.Errorf("%s: cannot be made straight-line code", s.source().position())
		}
		if f.err != nil {
			return
		}
		f.stmt(s, result)
	}
}

func (f *flattener) isStatic(s Stmt) bool {
	for _, ref := range PartsOf(s).Refs() {
		isDynamic := ref.Var.Mode != Table && ref.Index != nil && f.value(ref.Index).Const == nil
		if isDynamic || ref.Var.Record != nil || ref.Var.Mode == Buffer {
			return false
		}
	}
	switch s := s.(type) {
	case *For:
		return s.HasFixedCount()
	case *If, *Repeat:
		return false
	}
	return true
}

func (f *flattener) stmt(s Stmt, result []*Value) {
	switch s := s.(type) {
	case *Compute:
		var operands []Operand
		for _, arg := range f.all(s.Args) {
			operands = append(operands, arg)
		}
		for i, v := range f.b.Apply(s.Op, s.Type, s.Results[0].Type, operands...) {
			f.values[s.Results[i]] = v
		}
	case *Load:
		if s.From.Var.Mode == Table {
			f.values[s.Result] = f.b.Lookup(s.From.Var, f.value(s.From.Index))
		} else {
			f.values[s.Result] = f.place(s.From)[0]
		}
	case *Store:
		f.place(s.To)[0] = f.value(s.Value)
	case *Declare:
		f.vars[s.Var] = f.all(s.Values)
	case *Return:
		copy(result, f.all(s.Values))
	case *Call:
		f.call(s)
	case *For:
		for i := s.From.Const.Bits; i < s.To.Const.Bits; i += s.Step.Const.Bits {
			f.values[s.Index] = f.b.Const(s.Index.Type, i)
			f.block(s.Body, result)
		}
	}
}

func (f *flattener) call(s *Call) {
	for i, param := range s.Func.Params {
		if arg := s.Args[i]; arg.Value != nil {
			f.vars[param] = []*Value{f.value(arg.Value)}
		} else {
			f.vars[param] = f.place(arg.Ref)
		}
	}
	if s.Declares {
		f.vars[s.Into.Var] = make([]*Value, s.Into.Var.Size())
	}
	result := make([]*Value, 1)
	if s.Into != nil {
		result = f.place(*s.Into)
	}
	f.run(s.Func, result)
	if s.Result != nil {
		f.values[s.Result] = result[0]
	}
}
