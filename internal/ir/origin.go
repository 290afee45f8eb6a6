package ir

import (
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
)

// origin is the call stack that built a statement, so that the verifier can
// name the author's line.
type origin [6]uintptr

func (o *origin) source() *origin { return o }

func (o *origin) position() string {
	builder := reflect.TypeFor[Builder]().PkgPath() + "."
	frames := runtime.CallersFrames(o[:])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, builder) {
			return fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line)
		}
	}
}
