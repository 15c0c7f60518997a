package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"mlr/cmd/mlr/internal/check"
)

// fenced lets a test write a document with ' for each backtick.
func fenced(text string) string { return strings.ReplaceAll(text, "'", "`") }

func TestRunningADocument(t *testing.T) {
	doc := scratchFile(t, "lab.Rmd", fenced(`---
title: "A"
---
Text with stop("no").
'''{r first-chunk}
x <- 1; x
'''
'''{r, eval = x > 1}
not R at all
'''
'''{python}
print(0)
'''
'''{r}
#| error: true
stop("expected")
2
'''
'''{r}
y
'''
`))
	mlr("", doc).expect(t, 1, "[1] 1\n[1] 2\n", "expected", "lab.Rmd:20:1")
	mlr("", scratchFile(t, "lab.qmd", fenced("'''{r a, b c = 1}\n1\n'''\n"))).expect(t, 1, "", "options are not valid", "lab.qmd:1:1")
}

func TestCheck(t *testing.T) {
	lab := scratchFile(t, "lab.R", `library(lme4)
source("shared.R")
d <- read.csv("absent.csv")
write.csv(d, "made.csv"); read.csv("made.csv")
lmer(y ~ s(x)); from_shared(1); lme4::glmer(1)
matrix(1, nrows = 2); match(1, 1, incomparables = 1)
try(unknown())
x y
`)
	writeFile(t, filepath.Join(filepath.Dir(lab), "shared.R"), "from_shared <- function(x) x\n")
	got := mlr("", "check", filepath.Dir(lab))
	mustContain(t, got.out, "lab.R:1:1: note: mlr does not have the package lme4\n", `lab.R:3:15: the file "absent.csv" is missing`,
		`lab.R:5:1: could not find function "lmer"`, "which glmer is from", "unused argument (nrows = 2); did you mean nrow?",
		"does not support the argument 'incomparables'", `lab.R:7:5: note: could not find function "unknown"`, "lab.R:8:3: unexpected symbol")
	var findings []check.Finding
	if err := json.Unmarshal([]byte(mlr("", "check", lab, "--json").out), &findings); err != nil || len(findings) != 8 || got.status != failure {
		t.Errorf("status %d, %v, %+v", got.status, err, findings)
	}
	mlr("", "check", "--json", scratchFile(t, "fine.R", "sum(1)")).expect(t, 0, "[]\n")
}

func TestCheckReplacementCalls(t *testing.T) {
	lab := scratchFile(t, "lab.R", "`cap<-` <- function(x, value) pmin(x, value)\ncap(x) <- 8; names(x)[2] <- 'b'; attr(x, which = 'a') <- 1")
	mlr("", "check", "--json", lab).expect(t, 0, "[]\n")
	mustContain(t, mlr("", "check", scratchFile(t, "lab.R", "sum(x) <- 1")).out, `could not find function "sum<-"`)
}

func TestRender(t *testing.T) {
	doc := scratchFile(t, "lab.Rmd", fenced(`---
title: "<b>Title</b>"
---
# Heading
Inline 'r 1 + 1' and 'r "<i>"', maths $a_1 < b_2$, prices of $5 and $6. <script>alert(1)</script> <!-- hidden -->
'''{r}
cat("<script>\n") # shown
warning("careful"); message("hello")
plot(1:3)
abline(h = 2)
'''
'''{r, echo = FALSE, comment = "#>"}
knitr::kable(data.frame(a = "<img src=x>"))
secret <- 5; secret
'''
'''{r, include = FALSE}
print("excluded")
'''
<!-- a draft
'''{r}
print("abandoned")
'''
-->
'''{r, error = TRUE, results = "hide"}
print(12345); stop("expected")
'''
`))
	mlr("", "render", doc).expect(t, 0, "", "Wrote ")
	path := strings.TrimSuffix(doc, "Rmd") + "html"
	page := readFile(t, path)
	mustContain(t, page, "<title>&lt;b&gt;Title", ">Heading</h1>", "Inline 2 and &lt;i&gt;", `<span class="math">a_1 &lt; b_2</span>`, "$5 and $6", "katex",
		"## &lt;script&gt;", `<span class="comment"># shown</span>`, "## Warning: careful\n## hello", "<td", "#&gt; [1] 5", "## Error: expected")
	for _, unwanted := range []string{"<script>", "<img src=x", "hidden", "secret", "excluded", "draft", "abandoned", "[1] 12345"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page has %q", unwanted)
		}
	}
	if figures := strings.Count(page, "<figure>"); figures != 1 {
		t.Errorf("%d figures", figures)
	}

	writeFile(t, doc, fenced("text\n'''{r}\nstop(\"broken\")\n'''\n"))
	if mlr("", "render", doc).expect(t, 1, "", "broken", "lab.Rmd:3:1"); readFile(t, path) != page {
		t.Error("a failed render changed the page")
	}
	mlr("", "render", doc, "-o", doc).expect(t, badUsage, "", "overwrite")
}

func TestFrontMatterAndPandocProse(t *testing.T) {
	doc := scratchFile(t, "lab.Rmd", fenced(`---
output:
  html_document:
    toc: true
params:
  n: 20
  groups:
    value: [a, b]
---
# Fit <it>
R^2^ of y~x and z~w, H~2~O, ~~gone~~ and a note[^1].
::: {.callout-note}
'''{r}
cat(params$n + 1, params$groups)
'''
:::
\newpage

[^1]: Defined later.
`))
	mlr("", doc).expect(t, 0, "21 a b")
	mlr("", "render", doc).expect(t, 0, "", "Wrote ")
	page := readFile(t, strings.TrimSuffix(doc, "Rmd")+"html")
	mustContain(t, page, `href="#fit-it">Fit &lt;it&gt;</a>`, "R<sup>2</sup> of y~x and z~w, H<sub>2</sub>O, <del>gone</del>", `href="#fn:1"`, "## 21 a b")
	if strings.Contains(page, ":::") || strings.Contains(page, "newpage") {
		t.Errorf("markup is left in:\n%s", page)
	}
}

func TestRenderExamples(t *testing.T) {
	for lab, part := range map[string]string{"field_goals.Rmd": "<figcaption>The observed share", "bernoulli.mlr": "## answers"} {
		path := filepath.Join(t.TempDir(), "page.html")
		mlr("", "render", "../../scripts/"+lab, "-o", path).expect(t, 0, "")
		mustContain(t, readFile(t, path), part)
	}
}

func TestChunksFromElsewhere(t *testing.T) {
	doc := scratchFile(t, "lab.Rmd", fenced(`'''{r setup, eval = FALSE}
cat(knitr::opts_current$get("label"), "")
'''
'''{r again, ref.label = "setup"}
'''
'''{r, eval = -2}
cat("a ")
cat("b ")
<<setup>>
'''
'''{r, child = "part.Rmd"}
'''
'''{r, ref.label = knitr::all_labels(), eval = FALSE}
'''
`))
	child := filepath.Join(filepath.Dir(doc), "part.Rmd")
	writeFile(t, child, fenced("'''{r}\ncat(\"child\")\n'''\n"))
	mlr("", doc).expect(t, 0, "again a unnamed-chunk-1 child")
	writeFile(t, child, fenced("'''{r, child = \"part.Rmd\"}\n'''\n"))
	mlr("", doc).expect(t, 1, "again a unnamed-chunk-1 ", "nested too deeply")
}

func TestRenderPandocForms(t *testing.T) {
	doc := scratchFile(t, "lab.Rmd", fenced(`---
author:
  - name: First
    affiliation: Somewhere
  - Second
params:
  n: {label: Size, value: 7}
---
# Aside {-}
'''{r, echo = -1, results = "hold"}
unseen <- 1
params$n
2
'''
'''{r, echo = FALSE}
knitr::kable(data.frame(word = "two parts", n = 3), "simple")
'''
`))
	mlr("", "render", doc).expect(t, 0, "", "Wrote ")
	page := readFile(t, strings.TrimSuffix(doc, "Rmd")+"html")
	mustContain(t, page, ">First, Second<", ">Aside</h1>", "## [1] 7\n## [1] 2", "<td>two parts</td>\n<td>3</td>")
	if strings.Contains(page, "unseen") {
		t.Error("the page shows a statement that echo leaves out")
	}
}
