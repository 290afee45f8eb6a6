package cfamily

import (
	"strings"

	"github.com/mitchellh/go-wordwrap"
)

const (
	columns      = 120
	indentation  = "  "
	continuation = "    "
)

// writer indents lines and keeps them within the margin.
type writer struct {
	text   []byte
	indent string
}

func (w *writer) String() string { return string(w.text) }

// paragraph is the text so far, with an empty line after it if there is any.
func (w *writer) paragraph() string {
	if len(w.text) == 0 {
		return ""
	}
	return w.String() + "\n"
}

func (w *writer) verbatim(line string) { w.text = append(append(w.text, line...), '\n') }

func (w *writer) line(code string) {
	indent := w.indent
	for len(indent)+len(code) > columns {
		at := breakPoint(code, columns-len(indent))
		if at < 0 {
			break
		}
		w.verbatim(indent + code[:at])
		code, indent = code[at+1:], w.indent+continuation
	}
	w.verbatim(indent + code)
}

// breakPoint finds the space to break code at: after a comma or an operator,
// in as few brackets as possible, and then as late as fits. Failing that, it
// prefers a space outside all brackets, as before a function's name.
func breakPoint(code string, width int) int {
	best, bestDepth, depth, outside := -1, 0, 0, -1
	for i, c := range code[:width+1] {
		switch {
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == ' ' && strings.ContainsRune(",&|^+?:", rune(code[i-1])) && (best < width/3 || depth <= bestDepth):
			best, bestDepth = i, depth
		case c == ' ' && depth == 0 && code[i+1:] != "{":
			outside = i
		}
	}
	switch {
	case best >= 0:
		return best
	case outside >= width/4:
		return outside
	}
	return strings.LastIndex(code[:width+1], " ")
}

func (w *writer) comment(text string) {
	for line := range strings.SplitSeq(wordwrap.WrapString(text, uint(columns-len(w.indent)-len("// "))), "\n") {
		w.verbatim(w.indent + "// " + line)
	}
}

func (w *writer) open(head string) {
	w.line(head + " {")
	w.indent += indentation
}

func (w *writer) close(tail string) {
	w.indent = w.indent[len(indentation):]
	w.line("}" + tail)
}

// controlled prints an if or a for, on one line if its body is one plain statement that fits.
func (w *writer) controlled(head string, body func()) {
	start := len(w.text)
	w.open(head)
	inside := len(w.text)
	body()
	only := strings.TrimSpace(string(w.text[inside:]))
	w.close("")
	isPlain := !strings.Contains(only, "\n") && strings.HasSuffix(only, ";") && !strings.HasPrefix(only, "if ") && !strings.HasPrefix(only, "for ")
	if line := head + " " + only; isPlain && len(w.indent)+len(line) <= columns {
		w.text = w.text[:start]
		w.line(line)
	}
}

// reopen ends one block and begins the next on the same line.
func (w *writer) reopen(head string) {
	w.close(" " + head + " {")
	w.indent += indentation
}
