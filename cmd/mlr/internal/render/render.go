// Package render turns a document or script into one HTML page, with its code, output and plots.
package render

import (
	"encoding/base64"
	"html"
	"path/filepath"
	"slices"
	"strings"

	"mlr/builtins/graphics/devices"
	"mlr/cmd/mlr/internal/document"
	"mlr/lang"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// block is a piece of the page. Neighbouring blocks of code, or of output, are shown as one.
type block struct {
	kind blockKind
	text string
}

type blockKind uint8

const (
	code blockKind = iota
	output
	markdown
	figure // text is HTML
)

type renderer struct {
	in      *rt.Interp
	options document.Options
	blocks  []block
	fixed   int // blocks before this one belong to earlier chunks
	number  int // of the chunk's latest statement
	prose   *prose
}

// Page runs a document and returns its page. The first error that the document does not expect
// stops it.
func Page(in *rt.Interp, doc *document.Document) ([]byte, error) {
	if err := doc.SetParams(in); err != nil {
		return nil, err
	}
	r := &renderer{in: in, prose: newProse(in)}
	for step, err := range doc.Steps(in) {
		if r.fixed = len(r.blocks); err == nil && step.IsCode {
			err = r.chunk(step)
		} else if err == nil {
			err = r.text(step.Part)
		}
		if err != nil {
			return nil, err
		}
	}
	return r.page(doc)
}

func (r *renderer) add(kind blockKind, text string) {
	switch last := len(r.blocks) - 1; {
	case text == "":
	case last >= r.fixed && r.blocks[last].kind == kind && kind != figure:
		r.blocks[last].text += text
	default:
		r.blocks = append(r.blocks, block{kind, text})
	}
}

func (r *renderer) text(part document.Part) error {
	text, err := r.prose.fillInline(part.Text(), lang.Pos{Source: part.Source, Offset: part.Start})
	r.add(markdown, text)
	return err
}

func (r *renderer) chunk(step document.Step) error {
	r.options, r.number = step.Options, 0
	devices.Capture(r.in, r.options.Size("fig.width", 7), r.options.Size("fig.height", 5))
	for _, piece := range step.Code {
		shown, err := r.run(piece)
		if err != nil {
			return err
		}
		r.echo(piece.Source.Text[shown:piece.End])
	}
	if r.options.Text("results", "") == "hold" {
		r.holdBack(output)
	}
	if r.options.Text("fig.show", "") == "hold" {
		r.holdBack(figure)
	}
	for i := r.fixed; i < len(r.blocks); i++ {
		if r.blocks[i].kind == output {
			r.blocks[i].text = commented(r.blocks[i].text, r.options.Text("comment", "##"))
		}
	}
	if !r.options.Flag("include", true) {
		r.blocks = r.blocks[:r.fixed]
	}
	return nil
}

// holdBack moves the chunk's blocks of one kind to its end.
func (r *renderer) holdBack(kind blockKind) {
	blocks := slices.Clone(r.blocks[r.fixed:])
	r.blocks = r.blocks[:r.fixed]
	for _, isHeld := range []bool{false, true} {
		for _, b := range blocks {
			if (b.kind == kind) == isHeld {
				r.add(b.kind, b.text)
			}
		}
	}
}

// run shows and runs a chunk's statements, and returns how much of its text it has shown.
func (r *renderer) run(part document.Part) (shown int, err error) {
	text := part.Source.Text[:part.End]
	shown = part.Start
	if !r.options.Flag("eval", true) {
		return shown, nil
	}
	for statement, err := range part.Statements() {
		if r.number++; err == nil {
			if statement.End > shown { // show whole lines, with any comment at the end
				_, rest, _ := strings.Cut(text[statement.End:], "\n")
				r.echo(text[shown : len(text)-len(rest)])
				shown = len(text) - len(rest)
			}
			if r.options.Selects("eval", r.number) {
				err = r.statement(statement)
			}
		}
		if err != nil && (rt.EndsSession(err) || !r.options.Flag("error", false)) {
			return shown, err
		} else if err != nil {
			r.add(output, err.Error()+"\n")
		}
	}
	return shown, nil
}

func (r *renderer) echo(text string) {
	if r.options.Selects("echo", r.number) && strings.TrimSpace(text) != "" {
		r.add(code, strings.ReplaceAll(text, "\r\n", "\n"))
	}
}

// Write takes the statement's standard output.
func (r *renderer) Write(text []byte) (int, error) {
	switch results := r.options.Text("results", "markup"); {
	case results == "hide" || !r.options.Flag("results", true) || !r.options.Flag("output", true):
	case results == "asis" || r.options.Text("output", "") == "asis":
		r.add(markdown, string(text))
	default:
		r.add(output, string(text))
	}
	return len(text), nil
}

func (r *renderer) statement(statement lang.Statement) error {
	in := r.in
	if in.SinkCount() == 0 {
		in.PushSink(r) // it stays for good, under any that the document opens
	}
	return in.Guard(func() {
		in.WithHandlers([]string{"warning", "message"}, r.condition, func() {
			result, visible := in.EvalStatement(statement)
			if visible && (result.Inherits("knitr_kable") || result.Inherits("knit_asis")) {
				r.add(markdown, "\n"+strings.Join(result.Strings(), "\n")+"\n\n")
			} else if visible {
				in.AutoPrint(result, in.Global)
			}
		})
		r.takePlots()
	})
}

func (r *renderer) condition(which int, condition value.Value) {
	class, restart, text := "message", "muffleMessage", rt.ConditionMessage(condition)
	if which == 0 {
		class, restart, text = "warning", "muffleWarning", (&rt.Report{Message: text, Call: condition.Field("call")}).Headline("Warning")+"\n"
	}
	if r.options.Flag(class, true) {
		r.add(output, text)
	}
	if found := r.in.FindRestart(restart); found != nil {
		found.Invoke(value.Items{})
	}
}

// takePlots shows each plot after the last statement that drew on it.
func (r *renderer) takePlots() {
	for _, page := range devices.TakePages(r.in) {
		if page.IsUpdate {
			r.dropLatestFigure()
		}
		if r.options.Text("fig.show", "") != "hide" && r.options.Text("fig.keep", "") != "none" {
			r.add(figure, r.figure(page))
		}
	}
}

func (r *renderer) dropLatestFigure() {
	for i := len(r.blocks) - 1; i >= r.fixed; i-- {
		if r.blocks[i].kind == figure {
			later := append([]block(nil), r.blocks[i+1:]...)
			r.blocks = r.blocks[:i]
			for _, b := range later {
				r.add(b.kind, b.text)
			}
			return
		}
	}
}

// largestSVG is the size above which a plot has so many marks that pixels are lighter.
const largestSVG = 1 << 20

func (r *renderer) figure(page devices.Page) string {
	kind, image := "image/svg+xml", page.SVG()
	if len(image) > largestSVG {
		kind, image = "image/png", page.PNG(144)
	}
	caption := html.EscapeString(r.options.Text("fig.cap", ""))
	return `<figure><img alt="` + caption + `" src="` + dataURL(kind, image) + `"><figcaption>` + caption + "</figcaption></figure>\n"
}

func dataURL(kind string, content []byte) string {
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(content)
}

func commented(text, prefix string) string {
	if prefix != "" {
		prefix += " "
	}
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix)
}

func title(doc *document.Document) string {
	if written := doc.Field("title"); written != "" {
		return written
	}
	return strings.TrimSuffix(filepath.Base(doc.Source.Name), filepath.Ext(doc.Source.Name))
}
