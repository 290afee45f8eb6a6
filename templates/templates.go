// Package templates holds each target's frame and prelude: includes,
// qualifiers and intrinsics. They contain no engine arithmetic.
package templates

import "embed"

// FS has the templates, in the syntax of [text/template].
//
//go:embed *.tmpl
var FS embed.FS
