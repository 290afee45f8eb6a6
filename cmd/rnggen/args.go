package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rnggen/rnggen/spec"
)

func noArguments(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes no arguments; leave out %q", command.Name(), args[0])
	}
	return nil
}

func oneGenerator(command *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes one generator, not %d; try %q", command.Name(), len(args), command.CommandPath()+" "+spec.Names()[0])
	}
	return nil
}

func completeGenerators(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return spec.Names(), cobra.ShellCompDirectiveNoFileComp
}

// numberFlag is a 64-bit flag with its own rule for what fits.
type numberFlag struct {
	value *uint64
	parse func(string) (uint64, error)
}

func (f numberFlag) Type() string   { return "number" }
func (f numberFlag) String() string { return fmt.Sprint(*f.value) }

func (f numberFlag) Set(text string) (err error) {
	*f.value, err = f.parse(text)
	return err
}

func parseParams(pairs []string) (map[string]string, error) {
	params := map[string]string{}
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, fmt.Errorf("--param %q has no value; write NAME=VALUE", pair)
		}
		name = strings.TrimSpace(name)
		if _, twice := params[name]; twice {
			return nil, fmt.Errorf("--param %q is given twice; keep one", name)
		}
		params[name] = value
	}
	return params, nil
}
