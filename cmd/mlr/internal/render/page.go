package render

import (
	"bytes"
	_ "embed" // for the style sheet
	"fmt"
	"html"
	"slices"
	"strings"

	"mlr/cmd/mlr/internal/document"
	"mlr/lang"
)

//go:embed page.css
var styleSheet string

const katex = `<link rel="stylesheet" href="https://cdn.jsdelivr.net/npm/katex@0.16/dist/katex.min.css">
<script defer src="https://cdn.jsdelivr.net/npm/katex@0.16/dist/katex.min.js" onload="
for (const m of document.querySelectorAll('.math'))
  katex.render(m.textContent, m, {displayMode: m.classList.contains('display'), throwOnError: false})"></script>
`

func (r *renderer) page(doc *document.Document) ([]byte, error) {
	var body bytes.Buffer
	fields := []string{title(doc), doc.Field("subtitle"), doc.Authors(), doc.Field("date")}
	for i, tag := range []string{"h1", "p", "p", "p"} {
		var err error
		if fields[i], err = r.prose.fillInline(fields[i], lang.Pos{Source: doc.Source}); err != nil {
			return nil, err
		} else if fields[i] != "" {
			fmt.Fprintf(&body, "<%s class=\"front\">%s</%[1]s>\n", tag, html.EscapeString(fields[i]))
		}
	}
	content := r.prose.html(r.wholeMarkdown())
	if doc.WantsContents() {
		body.WriteString("<nav>\n" + r.prose.contents.String() + "</nav>\n")
	}
	body.WriteString(content)
	scripts := ""
	if r.prose.hasMaths {
		scripts = katex
	}
	return fmt.Appendf(nil, `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>
%s</style>
%s</head>
<body>
%s</body>
</html>
`, html.EscapeString(fields[0]), styleSheet, scripts, body.Bytes()), nil
}

// wholeMarkdown joins the blocks in one text, so that a footnote or link may be defined anywhere.
func (r *renderer) wholeMarkdown() string {
	var whole strings.Builder
	for _, b := range withoutCommentedChunks(r.blocks) {
		switch b.kind {
		case code:
			whole.WriteString(r.prose.block(`<pre class="code"><code>` + highlighted(strings.Trim(b.text, "\n")) + "</code></pre>"))
		case output:
			whole.WriteString(r.prose.block(`<pre class="output"><code>` + html.EscapeString(b.text) + "</code></pre>"))
		case markdown:
			whole.WriteString(r.prose.prepared(b.text) + "\n")
		case figure:
			whole.WriteString(r.prose.block(b.text))
		}
	}
	return whole.String()
}

// withoutCommentedChunks drops what lies within a comment that opens at the start of a line and closes
// after some chunks. They have run all the same, as in knitr.
func withoutCommentedChunks(blocks []block) (kept []block) {
	closes := func(b block) bool { return b.kind == markdown && strings.Contains(b.text, "-->") }
	for len(blocks) > 0 {
		b := blocks[0]
		blocks = blocks[1:]
		for b.kind == markdown && strings.LastIndex("\n"+b.text, "\n<!--") > strings.LastIndex(b.text, "-->") {
			end := slices.IndexFunc(blocks, closes)
			if end < 0 {
				break
			}
			b.text, blocks = b.text+blocks[end].text, blocks[end+1:]
		}
		kept = append(kept, b)
	}
	return kept
}

var roleClasses = [...]string{lang.Keyword: "keyword", lang.Literal: "literal", lang.Quoted: "string", lang.Comment: "comment", lang.Called: "call"}

func highlighted(text string) string {
	var out strings.Builder
	for _, span := range lang.Spans(text) {
		if span.Role == lang.Plain {
			out.WriteString(html.EscapeString(span.Text))
		} else {
			out.WriteString(`<span class="` + roleClasses[span.Role] + `">` + html.EscapeString(span.Text) + "</span>")
		}
	}
	return out.String()
}
