package draw

import (
	"math"

	"github.com/rnggen/rnggen/internal/ir"
)

// Normal returns the normal draw of the float type t.
func Normal(t ir.Type, interval string, inputs []Input, convert func(b *ir.Builder, in []*ir.Value) *ir.Value) Draw {
	return New("normal_"+t.String(), t, "a standard normal "+t.String(), interval, inputs, convert)
}

// NormalPair returns the normal draw whose inputs give two values at once.
func NormalPair(t ir.Type, interval string, inputs []Input, convert func(b *ir.Builder, in []*ir.Value) (first, second *ir.Value)) Draw {
	d := Normal(t, interval, inputs, nil)
	d.ConvertPair = convert
	return d
}

// Radius is sqrt(-2 ln u), for u above 0 and up to 1.
func Radius(b *ir.Builder, u *ir.Value) *ir.Value {
	return Sqrt(b, NegLog(b, u).Scale(1)).Named("radius")
}

// Turns is the angle of so many whole turns.
func Turns(v *ir.Value) *ir.Value { return v.Mul(ir.Real(2 * math.Pi)).Named("angle") }

// BoxMuller is the radius of u times the sine, and times the cosine, of an angle from 0 to 8.
func BoxMuller(b *ir.Builder, u, angle *ir.Value) (withSine, withCosine *ir.Value) {
	radius := Radius(b, u)
	sin, cos := SinCos(b, angle)
	return radius.Mul(sin), radius.Mul(cos)
}
