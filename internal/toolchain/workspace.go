package toolchain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// workspace is the folder of one run. After the first error its methods do nothing.
type workspace struct {
	Job
	ctx    context.Context
	dir    string
	driver []byte
	tape   []byte
	env    []string
	err    error
}

func (w *workspace) write(name string, content []byte) {
	if w.err == nil {
		w.err = os.WriteFile(filepath.Join(w.dir, name), content, 0o600)
	}
}

// rewrite replaces what only the real compiler understands.
func (w *workspace) rewrite(pattern, replacement string) {
	for i, file := range w.Files {
		w.Files[i].Content = regexp.MustCompile(pattern).ReplaceAll(file.Content, []byte(replacement))
	}
}

// writeCSources writes the support files, the headers, a driver with the given
// name that includes them, and all of that as one string in whole.txt.
func (w *workspace) writeCSources(driverName string) {
	files, _ := fs.Sub(support, "support") // The name is valid.
	w.err = os.CopyFS(w.dir, files)
	var includes, whole []byte
	for _, file := range w.Files {
		w.write(file.Name, file.Content)
		includes = fmt.Appendf(includes, "#include %q\n", file.Name)
		whole = append(whole, file.Content...)
	}
	w.write(driverName, append(includes, w.driver...))
	w.write("whole.txt", append(whole, w.driver...))
}

// warnings gives the flags of gcc and clang for the job's strictness.
func (w *workspace) warnings() []string {
	if w.AllowWarnings {
		return []string{"-w"}
	}
	return strings.Fields("-Wall -Wextra -Wshadow -Wconversion -Werror")
}

// warningCount is what Oclgrind says even under -w.
var warningCount = regexp.MustCompile(`^\d+ warnings? generated\.\n$`)

// command runs a program with the tape as its input, and returns its output.
// Anything on standard error is a failure: that is how Oclgrind reports one.
func (w *workspace) command(program string, args ...[]string) []byte {
	if w.err != nil {
		return nil
	}
	command := exec.CommandContext(w.ctx, program, slices.Concat(args...)...)
	var stdout, stderr bytes.Buffer
	command.Dir, command.Env = w.dir, append(os.Environ(), w.env...)
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(w.tape), &stdout, &stderr
	err := command.Run()
	onlyWarned := w.AllowWarnings && warningCount.Match(stderr.Bytes())
	if err == nil && stderr.Len() > 0 && !onlyWarned {
		err = errors.New("it complained")
	}
	if err != nil {
		w.err = fmt.Errorf("%s: %w\n%.4000s", command, err, stderr.String())
	}
	return stdout.Bytes()
}

// linkAndRun executes driver.o on the CPU.
func (w *workspace) linkAndRun(linker string, flags ...string) ([]byte, error) {
	w.command("gcc", words("-c main.c cpu_host.c"))
	w.command(linker, words("-o driver main.o cpu_host.o driver.o -lm"), flags)
	return w.execute("./driver")
}

// execute runs the driver.
func (w *workspace) execute(program string, args ...string) ([]byte, error) {
	output := w.command(program, args)
	return output, w.err
}

func words(text string) []string { return strings.Fields(text) }
