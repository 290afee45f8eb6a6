// Command rnggen writes random number generators for CUDA, HIP, Metal, OpenCL,
// C and Go that all give the same bits.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rnggen/rnggen/internal/suggest"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

// failure is an error that is not the fault of the command line.
type failure struct{ error }

// failed marks err, if there is one, as a failure.
func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

func main() {
	err := newRootCommand().Execute()
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "rnggen:", strings.ReplaceAll(err.Error(), "\n", `\n`))
	if errors.As(err, &failure{}) {
		os.Exit(exitFailure)
	}
	os.Exit(exitUsage)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "rnggen",
		Short:         "Write random number generators that give the same bits on every GPU and CPU",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          cobra.ArbitraryArgs,
		RunE: func(root *cobra.Command, args []string) error {
			if len(args) == 0 {
				return failed(root.Help())
			}
			var names []string
			for _, command := range root.Commands() {
				names = append(names, command.Name())
			}
			return suggest.Unknown("command", args[0], names, `see "rnggen --help"`)
		},
	}
	root.SetVersionTemplate("rnggen {{.Version}}\n")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %q)", err, command.CommandPath()+" --help")
	})
	root.AddCommand(newGenCommand(), newListCommand(), newShowCommand(), newSampleCommand(),
		newVerifyCommand(), newBenchCommand(), newIdentifyCommand(), newVersionCommand())
	return root
}
