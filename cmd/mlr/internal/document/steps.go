package document

import (
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/packages/knitr"
	"mlr/lang"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// deepest bounds children within children, and references within references, which may be circular.
const deepest = 5

// Step is a part of a document at its turn.
type Step struct {
	Part
	Options Options
	Code    []Part // of a chunk: its own, or what it takes from other chunks
}

// Statements yields those of all the step's code.
func (s Step) Statements() iter.Seq2[lang.Statement, error] {
	return func(yield func(lang.Statement, error) bool) {
		for _, piece := range s.Code {
			for statement, err := range piece.Statements() {
				if !yield(statement, err) {
					return
				}
			}
		}
	}
}

// Steps yields the parts in order, with those of child documents in their place. A chunk's options
// are evaluated only once the steps before it have been taken.
func (d *Document) Steps(in *rt.Interp) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		if d.IsMarkdown {
			knitr.SetLabels(in, value.Map(d.chunks(), func(p Part) string { return p.label }))
		}
		d.walk(in, 0, yield)
	}
}

func (d *Document) walk(in *rt.Interp, depth int, yield func(Step, error) bool) bool {
	for _, part := range d.Parts {
		step, err := Step{Part: part}, error(nil)
		if part.IsCode {
			step.Options, err = part.Options(in)
			step.Code = d.codeOf(part, step.Options.texts("ref.label"), 0)
		}
		children := step.Options.texts("child")
		if (err != nil || children == nil) && !yield(step, err) {
			return false
		}
		for _, path := range children {
			if step.Options.Flag("eval", true) && !d.walkChild(in, part, path, depth+1, yield) {
				return false
			}
		}
	}
	return true
}

func (d *Document) walkChild(in *rt.Interp, from Part, path string, depth int, yield func(Step, error) bool) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(d.folder, path)
	}
	source, err := Read(path)
	if err != nil {
		return yield(Step{}, from.fault("cannot read the child document "+path))
	} else if depth > deepest {
		return yield(Step{}, from.fault("child documents are nested too deeply"))
	}
	return New(source).walk(in, depth, yield)
}

func (p Part) fault(message string) error {
	return &lang.Error{Pos: lang.Pos{Source: p.Source, Offset: p.fence}, End: p.fence + 1, Message: message}
}

// codeOf returns the code of the chunks with some labels, or else that of the chunk itself with
// its lines of <<label>> filled in. An empty chunk repeats another of the same label.
func (d *Document) codeOf(chunk Part, labels []string, depth int) (code []Part) {
	if labels == nil && d.IsMarkdown && strings.TrimSpace(chunk.Text()) == "" {
		labels = []string{chunk.label}
	}
	if labels != nil {
		for _, label := range labels {
			at := slices.IndexFunc(d.Parts, func(p Part) bool { return p.IsCode && p.label == label && strings.TrimSpace(p.Text()) != "" })
			if at >= 0 && depth < deepest {
				code = append(code, d.codeOf(d.Parts[at], nil, depth+1)...)
			}
		}
		return code
	}
	pieces, references := d.cut(chunk)
	for i, reference := range references {
		code = append(append(code, pieces[i]), d.codeOf(chunk, []string{reference}, depth)...)
	}
	return append(code, pieces[len(references)])
}

// cut returns the pieces of a chunk around its lines of <<label>>, and those labels.
func (d *Document) cut(chunk Part) (pieces []Part, references []string) {
	at, rest := chunk.Start, chunk
	for line := range strings.Lines(chunk.Text()) {
		if trimmed := strings.TrimSpace(line); d.IsMarkdown && strings.HasPrefix(trimmed, "<<") && strings.HasSuffix(trimmed, ">>") {
			piece := rest
			piece.End, rest.Start = at, at+len(line)
			pieces, references = append(pieces, piece), append(references, strings.Trim(trimmed, "<> "))
		}
		at += len(line)
	}
	return append(pieces, rest), references
}

func (d *Document) chunks() []Part {
	return slices.DeleteFunc(slices.Clone(d.Parts), func(p Part) bool { return !p.IsCode })
}

// Chunks returns the code that is written in the document.
func (d *Document) Chunks() (code []Part) {
	for _, chunk := range d.chunks() {
		pieces, _ := d.cut(chunk)
		code = append(code, pieces...)
	}
	return code
}

// nameChunks gives each chunk its label. Those without one are numbered, as knitr does.
func (d *Document) nameChunks() {
	unnamed := 0
	for i, part := range d.Parts {
		if !part.IsCode {
			continue
		}
		options, _ := part.WrittenOptions()
		if d.Parts[i].label = options.Text("label", ""); d.Parts[i].label == "" {
			unnamed++
			d.Parts[i].label = "unnamed-chunk-" + strconv.Itoa(unnamed)
		}
	}
}
