package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rnggen/rnggen/internal/number"
	"github.com/rnggen/rnggen/internal/suggest"
	"github.com/rnggen/rnggen/interp"
	"github.com/rnggen/rnggen/spec"
)

type sampleFlags struct {
	options interp.Options
	count   uint64
	params  []string
	format  string
}

func newSampleCommand() *cobra.Command {
	f := sampleFlags{count: 10}
	command := &cobra.Command{
		Use:   "sample GENERATOR",
		Short: "Print a generator's values, one a line",
		Example: "  rnggen sample philox4x32-10 --seed 42 --draw f32 -n 4\n" +
			"  rnggen sample torch-mps-2.10/philox4x32 --draw randint --param low=0 --param high=10",
		Args:              oneGenerator,
		ValidArgsFunction: completeGenerators,
		RunE:              f.run,
	}
	flags := command.Flags()
	flags.Var(numberFlag{&f.options.Seed, number.Bits}, "seed", "the seed; a negative one is taken modulo 2^64")
	flags.Var(numberFlag{&f.options.Stream, number.Unsigned}, "stream", "the stream")
	flags.Var(numberFlag{&f.options.Offset, number.Unsigned}, "offset", `where to start, in the unit that "rnggen show" gives`)
	flags.StringVar(&f.options.Draw, "draw", "", "what to draw (default: the raw word)")
	flags.VarP(numberFlag{&f.count, number.Unsigned}, "count", "n", "how many scalars; raw output is endless without it")
	flags.StringArrayVar(&f.params, "param", nil, "a parameter of the draw or the generator, as `NAME=VALUE`")
	flags.StringVar(&f.format, "format", "dec", "dec, hex (the bit pattern) or raw (little-endian bytes)")
	return command
}

func (f *sampleFlags) run(command *cobra.Command, args []string) error {
	g, err := spec.Lookup(args[0])
	if err != nil {
		return err
	}
	if f.options.Params, err = parseParams(f.params); err != nil {
		return err
	}
	sampler, err := interp.New(g, f.options)
	if err != nil {
		return err
	}
	format := strings.ToLower(f.format)
	encode, err := newEncoder(format, sampler.Type())
	if err != nil {
		return err
	}
	for _, warning := range sampler.Warnings() {
		command.PrintErrln("rnggen: warning:", warning)
	}
	endless := format == "raw" && !command.Flags().Changed("count")
	return failed(writeValues(command.OutOrStdout(), sampler, encode, f.count, endless))
}

func writeValues(w io.Writer, sampler *interp.Sampler, encode encoder, count uint64, endless bool) error {
	out := bufio.NewWriterSize(w, 1<<16)
	for i := uint64(0); endless || i < count; i++ {
		if _, err := out.Write(encode(out.AvailableBuffer(), sampler.Next())); err != nil {
			return err
		}
	}
	return out.Flush()
}

// encoder appends one value to a buffer.
type encoder func(buffer []byte, bits uint64) []byte

// newEncoder takes a type such as "f32": a letter for its kind, and its width.
func newEncoder(format, scalarType string) (encoder, error) {
	width, err := strconv.Atoi(scalarType[1:])
	if err != nil {
		return nil, err
	}
	switch format {
	case "dec":
		return func(b []byte, bits uint64) []byte { return append(appendDecimal(b, scalarType, bits), '\n') }, nil
	case "hex":
		return func(b []byte, bits uint64) []byte { return fmt.Appendf(b, "0x%0*x\n", width/4, bits) }, nil
	case "raw":
		return func(b []byte, bits uint64) []byte { return binary.LittleEndian.AppendUint64(b, bits)[:len(b)+width/8] }, nil
	}
	return nil, suggest.Unknown("format", format, []string{"dec", "hex", "raw"}, "the formats are dec, hex, raw")
}

func appendDecimal(b []byte, scalarType string, bits uint64) []byte {
	switch scalarType {
	case "f32":
		return strconv.AppendFloat(b, float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
	case "f64":
		return strconv.AppendFloat(b, math.Float64frombits(bits), 'g', -1, 64)
	case "i64":
		return strconv.AppendInt(b, int64(bits), 10)
	}
	return strconv.AppendUint(b, bits, 10)
}
