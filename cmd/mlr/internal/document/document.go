// Package document finds the code in a script, R Markdown or Quarto file. Positions stay those of
// the file, so that errors name its lines.
package document

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mlr/lang"
	"mlr/runtime/value"
)

// Document is a file cut into prose and code.
type Document struct {
	Source     *lang.Source
	IsMarkdown bool
	Header     map[string]string // the fields of the YAML front matter, as "title" or "params.n"
	paramNames []string
	authors    []string // where they are a list
	folder     string   // absolute, as the code may change the working one
	Parts      []Part
}

// Part is a stretch of prose, or a chunk of code.
type Part struct {
	Source     *lang.Source
	Start, End int
	IsCode     bool
	fence      int // where the chunk's opening line starts
	label      string
	header     string   // between "{r" and "}"
	settings   []string // the "#|" lines
}

// Read returns a file's text.
func Read(path string) (*lang.Source, error) {
	text, err := os.ReadFile(path)
	return &lang.Source{Name: path, Text: strings.TrimPrefix(string(text), "\uFEFF")}, err
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// IsProgram reports whether a file's name marks it as something that mlr runs.
func IsProgram(path string) bool { return hasExtension(path, ".r", ".mlr", ".rmd", ".qmd") }

// New cuts up a source. A script is one chunk.
func New(source *lang.Source) *Document {
	d := &Document{Source: source, IsMarkdown: hasExtension(source.Name, ".rmd", ".qmd", ".rmarkdown")}
	if d.IsMarkdown {
		d.split(d.readHeader())
		d.nameChunks()
		d.folder, _ = filepath.Abs(filepath.Dir(source.Name))
	} else {
		d.Parts = []Part{{Source: source, End: len(source.Text), IsCode: true}}
	}
	return d
}

// readHeader reads the front matter, and returns where the rest starts.
func (d *Document) readHeader() int {
	d.Header = map[string]string{}
	at, opened := 0, false
	var path []string // of the latest field
	var indents []int
	for line := range strings.Lines(d.Source.Text) {
		at += len(line)
		switch trimmed := strings.TrimSpace(line); {
		case opened && (trimmed == "---" || trimmed == "..."):
			return at
		case trimmed == "---":
			opened = true
		case !opened && trimmed != "":
			return 0
		default:
			if item, ok := strings.CutPrefix(trimmed, "- "); ok && len(path) > 0 && path[0] == "author" {
				d.authors = append(d.authors, unquote(strings.TrimPrefix(item, "name: ")))
				continue
			}
			key, field, ok := strings.Cut(trimmed, ":")
			if !ok || trimmed[0] == '#' {
				continue
			}
			indent := len(line) - len(strings.TrimLeft(line, " \t"))
			depth, _ := slices.BinarySearch(indents, indent)
			path, indents = append(path[:depth], key), append(indents[:depth], indent)
			if d.Header[strings.Join(path, ".")] = strings.TrimSpace(field); depth == 1 && path[0] == "params" {
				d.paramNames = append(d.paramNames, key)
			}
		}
	}
	d.Header, d.paramNames = nil, nil
	return 0
}

// Field returns the text of a field of the front matter.
func (d *Document) Field(path string) string { return unquote(d.Header[path]) }

// Authors returns the authors that the front matter names.
func (d *Document) Authors() string { return cmp.Or(d.Field("author"), strings.Join(d.authors, ", ")) }

// WantsContents reports whether the front matter asks for a table of contents, in any format.
func (d *Document) WantsContents() bool {
	for path, field := range d.Header {
		if (path == "toc" || strings.HasSuffix(path, ".toc")) && yamlScalar(field) == value.True {
			return true
		}
	}
	return false
}

func unquote(text string) string {
	if n := len(text); n > 1 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		return text[1 : n-1]
	}
	return text
}

// chunkHeader returns what follows "{r" in a line that opens a chunk of R.
func chunkHeader(line string) (header string, ok bool) {
	braced := strings.TrimSpace(strings.TrimLeft(line, "`"))
	if !strings.HasPrefix(line, "```") || len(braced) < 3 || braced[0] != '{' || braced[len(braced)-1] != '}' {
		return "", false
	}
	inside := strings.TrimSpace(braced[1:len(braced)-1]) + " "
	return inside[1:], inside[0]|0x20 == 'r' && len(inside) > 1 && (inside[1] == ' ' || inside[1] == ',')
}

func (d *Document) split(at int) {
	part := Part{Source: d.Source, Start: at}
	for line := range strings.Lines(d.Source.Text[at:]) {
		trimmed, next := strings.TrimSpace(line), at+len(line)
		header, opens := chunkHeader(trimmed)
		switch setting, isSetting := strings.CutPrefix(trimmed, "#|"); {
		case opens || part.IsCode && strings.HasPrefix(trimmed, "```") && strings.Trim(trimmed, "`") == "":
			part.End = at
			d.Parts = append(d.Parts, part)
			part = Part{Source: d.Source, Start: next, IsCode: opens, fence: at, header: header}
		case isSetting && part.IsCode && part.Start == at:
			part.settings, part.Start = append(part.settings, setting), next
		}
		at = next
	}
	part.End = at
	d.Parts = append(d.Parts, part)
}

// Text returns the part's own text.
func (p Part) Text() string { return p.Source.Text[p.Start:p.End] }

// Statements yields a chunk's statements, each parsed just before it is wanted. After a syntax
// error it goes on from the next line.
func (p Part) Statements() iter.Seq2[lang.Statement, error] {
	return func(yield func(lang.Statement, error) bool) {
		for parser := lang.NewParserAt(p.Source, p.Start, p.End); ; {
			statement, err := parser.Next()
			if errors.Is(err, io.EOF) || !yield(statement, err) {
				return
			}
			if syntax := (*lang.Error)(nil); errors.As(err, &syntax) {
				_, rest, more := strings.Cut(p.Source.Text[min(syntax.Pos.Offset, p.End):p.End], "\n")
				if !more || syntax.Incomplete {
					return
				}
				parser = lang.NewParserAt(p.Source, p.End-len(rest), p.End)
			}
		}
	}
}
