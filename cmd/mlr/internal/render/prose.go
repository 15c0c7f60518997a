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
	pieces                   []string // of HTML; each stands in the Markdown as its number between two marks
	hasMaths                 bool
	contents                 strings.Builder // links to the headings
}

const mark = "\uE000"

func newProse(in *rt.Interp) *prose {
	p := &prose{
		in:      in,
		inline:  regexp.MustCompile("`(?:r|\\{r\\}) ([^`]+)`"),
		standIn: regexp.MustCompile(`<p>` + mark + `\d+` + mark + `</p>|` + mark + `\d+` + mark),
		// Code and escaped dollars come first, so that they are passed over.
		special: regexp.MustCompile("(?s)```.*?```|`[^`]*`|" + `\\\$|<!--.*?-->|(?m:^:::[^\n]*|^\\(?:newpage|pagebreak)| \{-\}$)|\$\$.+?\$\$|\\\[.+?\\\]|\\\(.+?\\\)|` +
			`\\begin\{(?:equation|align)\*?\}.+?\\end\{(?:equation|align)\*?\}|\$[^\s$](?:[^$\n]*[^\s$\\])?\$\d?|` +
			`\]\([^\s)]*\)|\\[~^]|~~|~\w+~|\^[\w.+-]+\^|~`),
	}
	p.markdown = goldmark.New(goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithASTTransformers(util.Prioritized(p, 0)),
		parser.WithHeadingAttribute(), parser.WithAutoHeadingID(),
	)), goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote))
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

// Transform puts local images into the page, and lists the headings.
func (p *prose) Transform(root *ast.Document, source text.Reader, _ parser.Context) {
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor never fails
		if image, ok := n.(*ast.Image); ok && entering {
			content, err := os.ReadFile(p.in.Path(string(image.Destination)))
			if kind := http.DetectContentType(content); err == nil && strings.HasPrefix(kind, "image/") {
				image.Destination = []byte(dataURL(kind, content))
			}
		}
		if heading, ok := n.(*ast.Heading); ok && entering && heading.Level <= 3 {
			id, _ := heading.AttributeString("id")
			fmt.Fprintf(&p.contents, "<a class=\"level%d\" href=\"#%s\">%s</a>\n", heading.Level, html.EscapeString(fmt.Sprintf("%s", id)),
				p.restored(html.EscapeString(strings.NewReplacer("*", "", "`", "").Replace(string(heading.Lines().Value(source.Source()))))))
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

// setAside takes comments, page breaks, marks of unnumbered headings and the fences of divisions out of Markdown, and maths, subscripts and
// superscripts out of its way.
func (p *prose) setAside(found string) string {
	class, tex := "math display", found
	switch last := found[len(found)-1]; {
	case found[0] == '<' || found[0] == ':' || found == `\newpage` || found == `\pagebreak` || found == " {-}":
		return ""
	case found[0] == '`' || found[0] == ']' || found[0] == '\\' && len(found) == 2 || found == "~~" || last >= '0' && last <= '9':
		return found
	case found == "~": // as in a formula; only two strike text out
		return p.standInFor(found)
	case last == '~' || last == '^':
		return p.standInFor(fmt.Sprintf("<%s>%s</%[1]s>", map[byte]string{'~': "sub", '^': "sup"}[last], found[1:len(found)-1]))
	case strings.HasPrefix(found, "$$") || strings.HasPrefix(found, `\[`):
		tex = found[2 : len(found)-2]
	case strings.HasPrefix(found, `\(`):
		class, tex = "math", found[2:len(found)-2]
	case found[0] == '$':
		class, tex = "math", found[1:len(found)-1]
	}
	p.hasMaths = true
	return p.standInFor(`<span class="` + class + `">` + html.EscapeString(tex) + "</span>")
}

func (p *prose) standInFor(piece string) string {
	p.pieces = append(p.pieces, piece)
	return fmt.Sprint(mark, len(p.pieces)-1, mark)
}

// block returns a paragraph that stands for a piece of HTML.
func (p *prose) block(piece string) string { return "\n" + p.standInFor(piece+"\n") + "\n\n" }

// prepared returns a user's Markdown in the form that html takes.
func (p *prose) prepared(markdown string) string {
	return p.special.ReplaceAllStringFunc(withPipeTables(strings.ReplaceAll(markdown, mark, "")), p.setAside)
}

func (p *prose) html(markdown string) string {
	var out bytes.Buffer
	_ = p.markdown.Convert([]byte(markdown), &out) // writing to a buffer cannot fail
	return p.restored(out.String())
}

// restored puts the pieces of HTML in the place of their stand-ins.
func (p *prose) restored(page string) string {
	return p.standIn.ReplaceAllStringFunc(page, func(standIn string) string {
		parts := strings.Split(standIn, mark)
		switch i, err := strconv.Atoi(parts[1]); {
		case err != nil || i >= len(p.pieces):
			return standIn
		case !strings.HasSuffix(p.pieces[i], "\n"): // part of a line
			return parts[0] + p.pieces[i] + parts[2]
		default:
			return p.pieces[i]
		}
	})
}
