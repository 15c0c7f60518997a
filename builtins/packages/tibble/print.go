package tibble

import (
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/layout"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Viewing has glimpse, which dplyr provides too.
var Viewing = []rt.Builtin{{
	Name: "glimpse", Formals: "x, width = NULL, ...", Flags: rt.Generic | rt.Invisible,
	Help: "Shows each column of a data frame on a line, with its type and first values.", Example: "glimpse(iris)",
	Fn: glimpse,
}}

// setting returns a count given as an argument or else as one of the options.
func setting(c *rt.Call, given value.Value, option string, otherwise int) int {
	for _, v := range []value.Value{given, c.Option("pillar." + option), c.Option("tibble." + option), c.Option("dplyr." + option)} {
		if v.IsNumber() && v.Len() == 1 && v.FloatAt(0) >= 0 {
			return int(min(v.FloatAt(0), math.MaxInt32))
		}
	}
	return otherwise
}

// groupsLine returns the grouping variables and the number of groups, or "".
func groupsLine(c *rt.Call, x value.Value) string {
	names := GroupNames(x)
	if len(names) == 0 {
		return ""
	}
	g, _ := Groups(c, x, names)
	return strings.Join(names, ", ") + " [" + withCommas(g.Count) + "]"
}

func printTibble(c *rt.Call) value.Value {
	x := c.Arg("x")
	n, width := frame.Rows(x), setting(c, c.Arg("width"), "width", c.Width())
	shown := n
	if !c.Arg("n").IsNull() || n > setting(c, value.Null, "print_max", 20) {
		shown = min(n, setting(c, c.Arg("n"), "print_min", 10))
	}
	c.Printf("# A tibble: %s × %s\n", withCommas(n), withCommas(x.Len()))
	if x.Inherits("rowwise_df") {
		c.Printf("# Rowwise: %s\n", strings.Join(value.Map(GroupNames(x), func(name string) string { return " " + name }), ","))
	} else if line := groupsLine(c, x); line != "" {
		c.Print(strings.Join(wrapped("# Groups:  ", strings.Fields(line), width), "\n") + "\n")
	}
	var notes [][]string
	var printed [][]pillar
	if shown > 0 && x.Len() > 0 {
		var abbreviated []string
		printed, abbreviated = printBody(c, x, shown, width)
		if len(abbreviated) > 0 {
			notes = append(notes, listing("abbreviated name"+format.Plural(len(abbreviated))+":", abbreviated))
		}
	}
	if hidden := n - shown; hidden > 0 && x.Len() > 0 {
		notes = slices.Insert(notes, 0, []string{withCommas(hidden), "more", "row" + format.Plural(hidden)})
	}
	if hidden, most := hiddenColumns(x, printed), setting(c, c.Arg("max_extra_cols"), "max_extra_cols", 100); len(hidden) > 0 && most > 0 {
		lead := strconv.Itoa(len(hidden))
		if n > 0 {
			lead += " more"
		}
		if lead += " variable" + format.Plural(len(hidden)) + ":"; len(hidden) > most {
			hidden = append(hidden[:most], "…")
		}
		notes = append(notes, listing(lead, hidden))
	}
	printFooter(c, notes, width)
	return x
}

func listing(lead string, items []string) []string {
	words := strings.Fields(lead)
	for i, item := range items {
		if i < len(items)-1 {
			item += ","
		}
		words = append(words, item)
	}
	return words
}

// hiddenColumns describes the columns, and the parts of matrices, that were not printed.
func hiddenColumns(x value.Value, printed [][]pillar) (items []string) {
	for j, column := range x.Elems() {
		name := format.Name(x.Items().Name(j))
		if j >= len(printed) {
			items = append(items, name+" <"+shapedLabel(column)+">")
		} else if shown := len(printed[j]); column.IsMatrix() && shown < column.Dim()[1] {
			span := strconv.Itoa(shown + 1)
			if shown+1 < column.Dim()[1] {
				span += ":" + strconv.Itoa(column.Dim()[1])
			}
			items = append(items, name+"["+span+"] "+printed[j][0].kind)
		}
	}
	return items
}

// wrapped returns the lines of a comment, which starts with its first word on the same line.
func wrapped(start string, words []string, width int) (lines []string) {
	line := start + " " + words[0]
	for _, word := range words[1:] {
		if format.Width(line)+1+format.Width(word) >= width {
			lines, line = append(lines, line), "#  "
		}
		line += " " + word
	}
	return append(lines, line)
}

func printFooter(c *rt.Call, notes [][]string, width int) {
	var lines []string
	for _, words := range notes {
		lines = append(lines, wrapped("# ℹ", words, width)...)
	}
	if most := setting(c, c.Arg("max_footer_lines"), "max_footer_lines", 7); len(lines) > most {
		if lines = lines[:most]; most > 0 {
			lines[most-1] = clip(lines[most-1]+" …", width)
		}
	}
	for _, line := range lines {
		c.Print(line + "\n")
	}
}

// printBody prints as many columns as fit, in several tiers if width is more than the line's. It
// returns them and the footnotes to the names that it cut short.
func printBody(c *rt.Call, x value.Value, rows, width int) (columns [][]pillar, abbreviated []string) {
	labels := append([]string{""}, vec.Strings(c, vec.Sequence(rows))...)
	if !frame.HasAutomaticRowNames(x) && rows == frame.Rows(x) {
		labels[0] = "*"
	}
	margin := format.MaxWidth(labels)
	labels = value.Map(labels, func(label string) string { return format.PadLeft(label, margin) })
	room, tiers := min(width, c.Width())-margin, (width-1)/c.Width()+1
	var rests [][]pillar // of matrices, which need room only for their first column
	for needed := 0; len(columns) < x.Len() && needed/tiers <= room; {
		j := len(columns)
		pillars := pillarsOf(c, format.Name(x.Items().Name(j)), firstRows(c, x.At(j), rows))
		least := len(pillars)
		if x.At(j).IsMatrix() && tiers == 1 {
			least = min(least, 1)
		}
		columns, rests = append(columns, pillars[:least]), append(rests, pillars[least:])
		needed += spaceFor(columns[j], false)
	}
	// As many columns as possible are shown, and the first of them in full as far as that allows.
	fitting := func(full int) int { return len(slices.Concat(dealt(columns, full, room, tiers)...)) }
	columns = columns[:fitting(0)]
	extend(columns, rests, room)
	full := sort.Search(len(columns), func(k int) bool { return fitting(k+1) < len(columns) })
	for _, tier := range dealt(columns, full, room, tiers) {
		c.Print(tierTable(slices.Concat(tier...), labels, room, &abbreviated).Text(math.MaxInt32))
	}
	return columns, abbreviated
}

// firstRows keeps the class of a column that has no method of [ to do so.
func firstRows(c *rt.Call, column value.Value, rows int) value.Value {
	first := frame.Take(c, column, vec.Positions(rows))
	if column.IsObject() && !first.IsObject() && !column.Inherits("ts") && column.Dim() == nil {
		return first.WithAttr("class", column.Attr("class"))
	}
	return first
}

// extend gives the columns in turn as many of their other pillars as there is room for.
func extend(columns, rests [][]pillar, room int) {
	room -= spaceFor(slices.Concat(columns...), false)
	for j := range columns {
		for _, p := range rests[j] {
			if 1+p.narrowest() > room {
				break
			}
			columns[j], room = append(columns[j], p), room-1-p.narrowest()
		}
	}
}

func spaceFor(column []pillar, inFull bool) (space int) {
	for _, p := range column {
		if space += 1 + p.narrowest(); inFull {
			space += p.widest() - p.narrowest()
		}
	}
	return space
}

// dealt fills at most so many tiers with columns, the first few in full and the rest at their narrowest.
func dealt(columns [][]pillar, full, room, most int) (tiers [][][]pillar) {
	left := 0
	for j, column := range columns {
		space := spaceFor(column, j < full)
		if space > left {
			if len(tiers) == most {
				break
			}
			tiers, left = append(tiers, nil), room
		}
		tiers[len(tiers)-1], left = append(tiers[len(tiers)-1], column), left-space
	}
	return tiers
}

// tierTable gives each pillar its least width, and the room that is left to those that come first.
func tierTable(tier []pillar, labels []string, room int, abbreviated *[]string) layout.Table {
	for _, p := range tier {
		room -= 1 + p.narrowest()
	}
	table := layout.Table{RowLabels: labels}
	for _, p := range tier {
		width, title := p.widthFor(room), p.title
		if room -= width - p.narrowest(); format.Width(title) > width {
			mark := superscript(len(*abbreviated) + 1)
			title, *abbreviated = clip(strings.ReplaceAll(title, "`", "")+"  ", width-format.Width(mark))+mark, append(*abbreviated, mark+"\u200b"+title)
		}
		if p.right {
			title = format.PadLeft(title, width)
		}
		title = format.PadRight(title, width)
		table.Columns = append(table.Columns, layout.Column{Head: title, Cells: p.fitted(width), Left: !p.right})
	}
	return table
}

func superscript(n int) string {
	return strings.Map(func(digit rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'] }, strconv.Itoa(n))
}

func glimpse(c *rt.Call) value.Value {
	x, width := c.Arg("x"), min(setting(c, c.Arg("width"), "width", c.Width()), 10000)
	if !frame.Is(x) {
		c.DoWith("str", value.Of(x).With("max.level", value.Int(3)))
		return x
	}
	c.Printf("Rows: %s\nColumns: %s\n", withCommas(frame.Rows(x)), withCommas(x.Len()))
	if x.Inherits("rowwise_df") {
		c.Printf("Rowwise: %s\n", strings.Join(GroupNames(x), ", "))
	} else if line := groupsLine(c, x); line != "" {
		c.Printf("Groups: %s\n", line)
	}
	rows := min(frame.Rows(x), width/3)
	var rooms []int // for the values of the columns so far, less one for each line that was cut
	for j, name := range padded(value.Map(x.Names(), format.Name)) {
		first := firstRows(c, x.At(j), rows)
		head, text := "$ "+name+" <"+shapedLabel(first)+"> ", glimpseColumn(c, first)
		// R cuts the kth line that is too long to the room of the kth column, whichever that is.
		if rooms = append(rooms, width-1-format.Width(head)); format.Width(text) > rooms[len(rooms)-1] {
			text, rooms = format.Trim(text, rooms[0]-1)+"…", rooms[1:]
		}
		c.Print(head + text + "\n")
	}
	return x
}

// glimpseColumn gives only the size of a column that has dimensions.
func glimpseColumn(c *rt.Call, column value.Value) string {
	if frame.Is(column) || column.Dim() != nil {
		return "<" + column.Class()[0] + "[" + strings.Join(c.AsStrings(c.Do("dim", column)), " x ") + "]>"
	}
	return glimpseText(c, column)
}

func glimpseText(c *rt.Call, column value.Value) string {
	var texts []string
	switch {
	case column.IsNull():
		return "<NULL>"
	case frame.Is(column) || column.IsMatrix() || !column.IsVector():
		return describe(column)
	case column.Kind() == value.Character || slices.ContainsFunc(frame.Levels(column), func(level string) bool { return strings.Contains(level, ",") }):
		texts = value.Map(vec.Strings(c, column), format.Quote)
	case column.IsFactor():
		texts = value.Map(vec.Strings(c, column), func(label string) string { return format.ShowNA(label, "NA") })
	case column.IsList() && !column.Inherits("POSIXlt"):
		texts = value.Map(column.Elems(), func(elem value.Value) string {
			if elem.IsAtomic() && elem.Len() != 1 {
				return "<" + glimpseText(c, elem) + ">"
			} else if elem.IsList() {
				return "[" + glimpseText(c, elem) + "]"
			}
			return glimpseText(c, elem)
		})
	default:
		texts = formatted(c, column, true)
	}
	return strings.Join(texts, ", ")
}
