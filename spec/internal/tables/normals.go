package tables

import (
	_ "embed" // for the data
	"encoding/json"
	"strconv"
)

var (
	//go:embed numpy-ziggurat.json
	ziggurat []byte
	//go:embed jax-erfinv.json
	erfinv []byte

	// ZigguratNotice must accompany NumPy's layers.
	//
	//go:embed numpy-ziggurat.LICENSE
	ZigguratNotice string
)

func must[T any](value T, err error) T {
	if err != nil {
		panic("tables: " + err.Error())
	}
	return value
}

func decode[T any](text []byte) (decoded T) {
	err := json.Unmarshal(text, &decoded)
	return must(decoded, err)
}

// Ziggurat returns the 256 layers of NumPy's f64 normal. A row is the integer
// k, and the bits of the floats w and f.
func Ziggurat() [][]uint64 {
	columns := decode[struct{ K, W, F []string }](ziggurat)
	rows := make([][]uint64, len(columns.K))
	for i := range rows {
		for _, text := range []string{columns.K[i], columns.W[i], columns.F[i]} {
			rows[i] = append(rows[i], must(strconv.ParseUint(text, 0, 64)))
		}
	}
	return rows
}

// ErfinvPiece is a polynomial in w - Shift, or in the root of w less Shift.
type ErfinvPiece struct {
	// Below is where the next piece takes over, or 0 in the last.
	Below float64 `json:"w_below"`
	Sqrt  bool
	Shift float64
	// Coefficients run from the highest power down.
	Coefficients []float64
}

// Erfinv returns Giles's approximation for floats of the given width, with the coefficients that JAX has.
func Erfinv(bits int) []ErfinvPiece {
	pieces := decode[struct{ F32, F64 []ErfinvPiece }](erfinv)
	if bits == 32 {
		return pieces.F32
	}
	return pieces.F64
}
