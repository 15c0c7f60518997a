package render

import (
	"bytes"
	"fmt"
	"html"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"mlr/lang"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// prose turns Markdown into HTML. Its parser knows no raw HTML, so a tag in the text, in a result
// or in a table's data stays text.
type prose struct {
	in                       *rt.Interp
	markdown                 goldmark.Markdown
	inline, special, standIn *regexp.Regexp
	maths                    []string // as HTML; each stands in the Markdown as its number between two marks
}

const mathMark = "\uE000"

func newProse(in *rt.Interp) *prose {
	p := &prose{
		in:      in,
		inline:  regexp.MustCompile("`(?:r|\\{r\\}) ([^`]+)`"),
		standIn: regexp.MustCompile(mathMark + `\d+` + mathMark),
		// Code and escaped dollars come first, so that they are passed over.
		special: regexp.MustCompile("(?s)```.*?```|`[^`]*`|" + `\\\$|<!--.*?-->|\$\$.+?\$\$|\\\[.+?\\\]|\\\(.+?\\\)|` +
			`\\begin\{(?:equation|align)\*?\}.+?\\end\{(?:equation|align)\*?\}|\$[^\s$](?:[^$\n]*[^\s$\\])?\$\d?`),
	}
	p.markdown = goldmark.New(goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithASTTransformers(util.Prioritized(p, 0)),
		parser.WithHeadingAttribute(),
	)), goldmark.WithExtensions(extension.Table, extension.Strikethrough))
	return p
}

func without[T comparable](all []util.PrioritizedValue, unwanted T) (kept []util.PrioritizedValue) {
	for _, entry := range all {
		if found, ok := entry.Value.(T); !ok || found != unwanted {
			kept = append(kept, entry)
		}
	}
	return kept
}

// Transform puts local images into the page.
func (p *prose) Transform(root *ast.Document, _ text.Reader, _ parser.Context) {
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor never fails
		if image, ok := n.(*ast.Image); ok && entering {
			content, err := os.ReadFile(p.in.Path(string(image.Destination)))
			if kind := http.DetectContentType(content); err == nil && strings.HasPrefix(kind, "image/") {
				image.Destination = []byte(dataURL(kind, content))
			}
		}
		return ast.WalkContinue, nil
	})
}

// fillInline replaces each `r code` in text, which starts at pos, by its value.
func (p *prose) fillInline(text string, pos lang.Pos) (string, error) {
	var out strings.Builder
	done := 0
	for _, match := range p.inline.FindAllStringSubmatchIndex(text, -1) {
		start := pos.Offset + max(0, strings.Index(pos.Source.Text[pos.Offset+done:], text[match[0]:match[1]])+done) + match[2] - match[0]
		result, err := p.evalInline(lang.NewParserAt(pos.Source, start, min(start+match[3]-match[2], len(pos.Source.Text))))
		if err != nil {
			return "", err
		}
		out.WriteString(text[done:match[0]] + result)
		done = match[1]
	}
	return out.String() + text[done:], nil
}

func (p *prose) evalInline(code *lang.Parser) (string, error) {
	in, texts := p.in, []string(nil)
	statement, err := code.Next()
	if err != nil {
		return "", err
	}
	err = in.Guard(func() {
		result, _ := in.EvalStatement(statement)
		if result.Kind() == value.Double && !result.IsObject() {
			texts = value.Map(result.Floats(), in.Style().Float)
		} else {
			texts = in.Apply(in.Provided("paste"), value.Null, value.Of(result), in.Global).Strings()
		}
	})
	return strings.Join(texts, ", "), err
}

// setAside takes comments out of Markdown, and maths out of its way.
func (p *prose) setAside(found string) string {
	class, tex := "math display", found
	switch last := found[len(found)-1]; {
	case found[0] == '`' || found == `\$` || last >= '0' && last <= '9':
		return found
	case found[0] == '<':
		return ""
	case strings.HasPrefix(found, "$$") || strings.HasPrefix(found, `\[`):
		tex = found[2 : len(found)-2]
	case strings.HasPrefix(found, `\(`):
		class, tex = "math", found[2:len(found)-2]
	case found[0] == '$':
		class, tex = "math", found[1:len(found)-1]
	}
	p.maths = append(p.maths, `<span class="`+class+`">`+html.EscapeString(tex)+"</span>")
	return fmt.Sprint(mathMark, len(p.maths)-1, mathMark)
}

func (p *prose) html(markdown string) string {
	var out bytes.Buffer
	markdown = p.special.ReplaceAllStringFunc(strings.ReplaceAll(markdown, mathMark, ""), p.setAside)
	_ = p.markdown.Convert([]byte(markdown), &out) // writing to a buffer cannot fail
	return p.standIn.ReplaceAllStringFunc(out.String(), func(standIn string) string {
		if i, _ := strconv.Atoi(strings.Trim(standIn, mathMark)); i < len(p.maths) {
			return p.maths[i]
		}
		return standIn
	})
}
