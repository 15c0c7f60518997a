package files

import (
	"strings"

	"mlr/builtins/internal/conn"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

var lines = []rt.Builtin{
	{
		Name: "readLines", Formals: `con = stdin(), n = -1L, ok = TRUE, warn = TRUE, encoding = "unknown", skipNul = FALSE`,
		Help: "Reads lines of text.", Example: `readLines(textConnection("a\nb"))`,
		Fn: readLines,
	},
	{
		Name: "readline", Formals: `prompt = ""`,
		Help: "Asks the person at the console for a line; in a script the answer is empty.", Example: `readline("Go on? ")`,
		Fn: func(c *rt.Call) value.Value {
			answer := ""
			if c.Print(strings.Join(c.Strings("prompt"), "")); !c.Interactive {
				c.Print("\n")
				return value.Str(answer)
			}
			conn.For(c.Interp, value.Str(""), conn.Stdin).Text(1, func(text string) int {
				answer = strings.TrimSpace(text)
				return len(text)
			})
			return value.Str(answer)
		},
	},
	{
		Name: "writeLines", Formals: `text, con = stdout(), sep = "\n", useBytes = FALSE`, Flags: rt.Invisible,
		Help: "Writes each string on a line of its own.", Example: `writeLines(c("a", "b"))`,
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("text").Kind() != value.Character {
				panic(value.Errorf("can only write character objects"))
			}
			target := value.Str("")
			if c.Has("con") {
				target = c.Arg("con")
			}
			conn.Write(c.Interp, target, false, ended(c.Arg("text").Strings(), c.Str("sep")))
			return value.Null
		},
	},
	{
		Name: "write", Formals: `x, file = "data", ncolumns = if (is.character(x)) 1 else 5, append = FALSE, sep = " "`, Flags: rt.Invisible,
		Help: "Writes a vector in rows of a few values.", Example: `write(1:10, "")`,
		Fn: func(c *rt.Call) value.Value {
			separators := value.Alloc[string](max(c.Count("ncolumns"), 1))
			for i := range separators {
				separators[i] = c.Str("sep")
			}
			separators[len(separators)-1] = "\n"
			return c.DoWith("cat", value.Of(c.Arg("x")).With("file", c.Arg("file")).With("sep", value.Strings(separators)).With("append", c.Arg("append")))
		},
	},
	{
		Name: "pushBack", Formals: `data, connection, newLine = TRUE, encoding = c("", "bytes", "UTF-8")`, Flags: rt.Invisible,
		Help: "Puts lines back on a connection, to be read next.", Example: `con <- textConnection("b"); pushBack("a", con); readLines(con)`,
		Fn: func(c *rt.Call) value.Value {
			con, end := conn.Of(c.Interp, c.Arg("connection")), ""
			if !con.CanRead() {
				panic(value.Errorf("can only push back on open readable connections"))
			}
			if c.Bool("newLine") {
				end = "\n"
			}
			con.PushBack(ended(c.Strings("data"), end))
			return value.Null
		},
	},
	{
		Name: "readChar", Formals: "con, nchars, useBytes = FALSE",
		Help: "Reads strings of given lengths.", Example: `path <- tempfile(); cat("abc", file = path); readChar(path, 2)`,
		Fn: readChar,
	},
}

func ended(lines []string, end string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(format.ShowNA(line, "NA"))
		text.WriteString(end)
	}
	return text.String()
}

func readLines(c *rt.Call) value.Value {
	con, n := conn.For(c.Interp, c.Arg("con"), conn.Stdin), c.Int("n")
	if c.Has("encoding") && c.Arg("con").Kind() == value.Character {
		con.Encoding = c.Str("encoding")
	}
	var lines []string
	con.Text(n, func(text string) (used int) {
		for piece := range strings.Lines(text) {
			if len(lines) == n {
				break
			}
			line, whole := strings.CutSuffix(piece, "\n")
			if strings.IndexByte(line, 0) >= 0 {
				line = withoutNul(c, line, len(lines)+1)
			}
			if lines, used = append(lines, line), used+len(piece); !whole && c.Bool("warn") {
				c.Warn("incomplete final line found on '%s'", con.Description)
			}
		}
		return used
	})
	if len(lines) < n && !c.Bool("ok") {
		panic(value.Errorf("too few lines read in readLines"))
	}
	return value.Strings(lines)
}

func withoutNul(c *rt.Call, line string, number int) string {
	if c.Bool("skipNul") {
		return strings.ReplaceAll(line, "\x00", "")
	}
	if c.Bool("warn") {
		c.Warn("line %d appears to contain an embedded nul", number)
	}
	line, _, _ = strings.Cut(line, "\x00")
	return line
}

func readChar(c *rt.Call) value.Value {
	var pieces []string
	conn.For(c.Interp, c.Arg("con"), conn.Stdin).Bytes(func(data string) (used int) {
		for _, n := range c.Floats("nchars") {
			if !(n >= 0) {
				panic(rt.Invalid("nchars"))
			}
			piece := data[used:]
			if piece == "" {
				break
			}
			if c.Bool("useBytes") {
				piece = piece[:int(min(n, float64(len(piece))))]
			} else {
				piece = format.Prefix(piece, int(min(n, float64(len(piece)))))
			}
			used += len(piece)
			piece, _, _ = strings.Cut(piece, "\x00")
			pieces = append(pieces, piece)
		}
		return used
	})
	return value.Strings(pieces)
}
