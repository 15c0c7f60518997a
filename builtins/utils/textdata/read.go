package textdata

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/conn"
	"mlr/builtins/internal/delimited"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// headLines is how many lines decide the number of columns.
const headLines = 5

// settings tell a reader's own defaults from what its caller asked for.
type settings struct {
	given    func(name string) bool
	isPreset bool // read.csv or one of its kin
}

// input returns the connection that the arguments file or text stand for.
func input(c *rt.Call) *conn.Connection {
	if c.HasFormal("text") && c.Has("text") && !c.Has("file") {
		return conn.OfText(c.Interp, c.Strings("text"))
	}
	con := conn.For(c.Interp, c.Arg("file"), conn.Stdin)
	for _, name := range []string{"encoding", "fileEncoding"} {
		if c.HasFormal(name) && c.Has(name) && c.Str(name) != "" && c.Arg("file").Kind() == value.Character {
			con.Encoding = c.Str(name)
		}
	}
	return con
}

func oneByte(c *rt.Call, name string) byte {
	if c.Arg(name).IsNull() || c.Str(name) == "" {
		return 0
	}
	if len(c.Str(name)) > 1 {
		panic(value.Errorf("invalid '%s' value: must be one byte", name))
	}
	return c.Str(name)[0]
}

func dialectOf(c *rt.Call) delimited.Dialect {
	d := delimited.Dialect{Sep: oneByte(c, "sep"), Comment: oneByte(c, "comment.char"), KeepBlank: !c.Bool("blank.lines.skip")}
	if c.Has("quote") || d.Sep != '\n' {
		d.Quotes = strings.Join(c.Strings("quote"), "")
	}
	if c.HasFormal("strip.white") {
		d.Strip, d.Escapes = c.Bool("strip.white"), c.Bool("allowEscapes")
	}
	return d
}

// tableReader is one call of read.table.
type tableReader struct {
	settings
	c           *rt.Call
	scanner     *delimited.Scanner
	table       delimited.Table
	names       []string
	hasRowNames bool // the first column has no name in the header
	notes       []string
}

func readTable(c *rt.Call, s settings) (data value.Value) {
	r, con, dialect := tableReader{c: c, settings: s}, input(c), dialectOf(c)
	dialect.Lenient = !s.given("quote")
	con.Text(-1, func(text string) int {
		r.scanner = delimited.Open(con.Description, text, dialect)
		r.locate()
		r.readHeader()
		data = r.readBody()
		return r.scanner.Offset
	})
	delimited.Report(c.Interp, con.Description, r.notes)
	return data
}

// locate settles the separator and the decimal mark, and moves to the first line of the table.
func (r *tableReader) locate() {
	r.scanner.SkipLines(r.c.Int("skip"))
	if r.table.Dec = oneByte(r.c, "dec"); r.scanner.Sep != 0 {
		free := delimited.Liberties{
			Sep: r.isPreset && !r.given("sep"), Dec: !r.given("dec"),
			Skip: !r.given("skip") && !r.given("col.names") && r.c.Bool("header"),
		}
		r.scanner, r.table.Dec, r.notes = delimited.Survey(r.scanner, r.table.Dec, free)
	}
}

func (r *tableReader) readHeader() {
	c, s := r.c, r.scanner
	head := s.Peek(headLines)
	if len(head) == 0 && !s.Next() && !c.Has("col.names") {
		panic(value.Errorf("no lines available in input"))
	}
	if limit := rowLimit(c); limit > 0 {
		head = head[:min(len(head), limit+int(value.BoolToInt(c.Bool("header"))))]
	}
	width := 0
	for _, record := range head {
		width = max(width, len(record.Fields))
	}
	if len(head) > 0 && (c.Bool("header") || !c.Has("header") && width == len(head[0].Fields)+1 && isEven(head[1:])) {
		dialect := s.Dialect
		dialect.Strip = true
		stripped := s.Fork(dialect)
		stripped.Next()
		r.names, s.Offset = value.Map(stripped.Fields, strings.Clone), stripped.Offset
		s.CheckEncoding(r.names)
		width = r.bodyWidth(head[1:], width)
	}
	r.nameColumns(width)
}

func isEven(records []delimited.Record) bool {
	return !slices.ContainsFunc(records, func(r delimited.Record) bool { return len(r.Fields) != len(records[0].Fields) })
}

// bodyWidth returns the number of named columns, and decides whether row names come before them.
func (r *tableReader) bodyWidth(body []delimited.Record, widest int) int {
	named := len(r.names)
	long := slices.IndexFunc(body, func(record delimited.Record) bool { return delimited.Filled(record.Fields) > named })
	switch {
	case widest == named || r.c.Has("col.names") && widest > named+1:
		return widest
	case long < 0 && widest == named+1 && slices.ContainsFunc(r.scanner.Peek(1000), func(record delimited.Record) bool {
		return delimited.Filled(record.Fields) > named
	}) && isEven(r.scanner.Peek(1000)):
	case long < 0:
		r.notes = append(r.notes, "the rows end with a separator that the header lacks, which mlr passed over")
		return named
	case widest > named+1 && r.scanner.Sep == 0:
		panic(value.Errorf("more columns than column names").
			WithHint("Line %d of '%s' has %d fields, and the header %d. Is sep right?", r.scanner.LineAt(body[long].Start), r.scanner.Name, len(body[long].Fields), named))
	case widest > named+1 || !isEven(body) && !r.given("fill") && r.c.Bool("fill"):
		panic(r.scanner.TooLong(body[long], named))
	}
	r.hasRowNames = true
	return named
}

func (r *tableReader) nameColumns(width int) {
	c := r.c
	switch {
	case c.Has("col.names"):
		if given := c.Arg("col.names").Len(); r.names != nil && given != len(r.names) {
			c.Warn("header and 'col.names' are of different lengths")
		}
		r.names = c.Strings("col.names")
	case r.names == nil:
		for j := range width {
			r.names = append(r.names, "V"+strconv.Itoa(j+1))
		}
	}
	switch {
	case len(r.names) < width && !c.Bool("flush"):
		panic(value.Errorf("more columns than column names"))
	case len(r.names) == 0:
		panic(value.Errorf("first five rows are empty: giving up"))
	case r.hasRowNames:
		r.names = append([]string{"row.names"}, r.names...)
	}
	if c.Bool("check.names") {
		r.names = c.Do("make.names", value.Strs(r.names...), value.True).Strings()
	}
}

// classes returns the class asked for each column, or NA.
func (r *tableReader) classes() []string {
	given := r.c.Arg("colClasses")
	if given.Names() == nil {
		return vec.Recycle(value.Strs(r.c.Strings("colClasses")...), len(r.names)).Strings()
	}
	if slices.Contains(vec.MatchNames(given.Names(), r.names), vec.NAPosition) {
		r.c.Warn("not all columns named in 'colClasses' exist")
	}
	return value.Strs(r.c.Strings("colClasses")...).Take(vec.MatchNames(r.names, given.Names())).Strings()
}

// keptAsText tells for each column whether text stays text, rather than becoming a factor.
func (r *tableReader) keptAsText() []bool {
	asIs, kept := value.Bool(!r.c.Bool("stringsAsFactors")), make([]bool, len(r.names))
	if r.c.Has("as.is") {
		asIs = r.c.Arg("as.is")
	}
	for _, j := range vec.Resolve(asIs, len(kept), r.names) {
		if j < 0 || j >= len(kept) {
			panic(value.Errorf("invalid 'as.is' expression"))
		}
		kept[j] = true
	}
	return kept
}

func (r *tableReader) readBody() value.Value {
	c, t, classes, asText := r.c, &r.table, r.classes(), r.keptAsText()
	guess := guesserOf(c)
	guess.dec, t.NA, t.Poll = t.Dec, c.Strings("na.strings"), c.Poll
	t.Fill, t.Flush, t.TrimRows = c.Bool("fill"), c.Bool("flush"), !r.scanner.KeepBlank
	if t.Wrap, t.Limit = t.Fill && r.given("fill"), rowLimit(c); t.Limit <= 0 {
		t.Limit = -1
	}
	if r.hasRowNames && classes[0] == value.NAString {
		classes[0] = "character"
	}
	t.Columns = value.Map(classes, func(class string) delimited.Column {
		isNumber := class == value.NAString && guess.numerals == "allow.loss" || class == "numeric" || class == "double" || class == "integer"
		return delimited.Column{IsText: !isNumber, Skipped: class == "NULL"}
	})
	t.Read(r.scanner)
	r.notes = append(r.notes, t.Notes...)
	var columns value.Items
	for j := range t.Columns {
		switch column := &t.Columns[j]; {
		case column.Skipped:
		case classes[j] == value.NAString:
			columns.Add(r.names[j], guess.column(column, asText[j]))
			r.advise(column, r.names[j], columns.Values[columns.Len()-1])
		default:
			columns.Add(r.names[j], convertColumn(c, column, classes[j], t.Dec))
		}
		t.Columns[j] = delimited.Column{}
	}
	return r.withRowNames(columns)
}

func (r *tableReader) withRowNames(columns value.Items) value.Value {
	given, source := r.c.Opt("row.names"), -1
	switch {
	case !r.c.Has("row.names") && r.hasRowNames:
		source = 0
	case given.Kind() == value.Character && given.Len() == 1:
		source = slices.Index(columns.Names, given.Strings()[0])
	case given.IsNumber() && given.Len() == 1:
		source = r.c.Int("row.names") - 1
	}
	if source >= 0 && source < columns.Len() {
		given = columns.Values[source]
		columns = vec.Delete(columns.List(), []int{source}).Items()
	}
	if given.IsNull() {
		return frame.NewWith(columns, vec.CompactRowNames(r.table.Rows))
	}
	if given.Kind() != value.Integer || given.IsObject() {
		given = value.Strs(r.c.AsStrings(given)...)
	}
	switch given.Share(); {
	case given.Len() != r.table.Rows:
		panic(value.Errorf("invalid 'row.names' length"))
	case r.c.Do("anyDuplicated", given).FloatAt(0) > 0:
		panic(value.Errorf("duplicate 'row.names' are not allowed").
			WithHint("The first column of '%s' names the rows if row.names = 1, or if the header is one field short.", r.scanner.Name))
	case r.c.Do("anyNA", given) == value.True:
		panic(value.Errorf("missing values in 'row.names' are not allowed"))
	}
	return frame.NewWith(columns, vec.StoredRowNames(given))
}

// rowLimit returns the most rows to read, or 0 for all.
func rowLimit(c *rt.Call) int {
	if limit := c.Float("nrows"); limit > 0 && limit < value.MaxLength {
		return int(limit)
	}
	return 0
}
