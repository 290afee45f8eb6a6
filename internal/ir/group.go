package ir

// Group is a few scalar parameters that users pass as one struct. In the IR
// they are scalars like any others, and no function calls one that takes them.
type Group struct {
	// Name is that of the parameter and of its type, and Doc a noun phrase.
	Name, Doc string
	Members   []*Var
}

// GroupParam adds a parameter for each member of g.
func (b *Builder) GroupParam(g *Group) []*Value {
	values := make([]*Value, len(g.Members))
	for i, member := range g.Members {
		values[i] = b.param(&Var{Name: member.Name, Mode: In, Type: member.Type, Group: g}).Get()
	}
	return values
}

// Declared lists the parameters that users see, where the first member of a group stands for it.
func Declared(params []*Var) []*Var {
	var declared []*Var
	for i, v := range params {
		if v.Group == nil || i == 0 || params[i-1].Group != v.Group {
			declared = append(declared, v)
		}
	}
	return declared
}
