package render

import "strings"

// withPipeTables rewrites pandoc's simple tables, whose columns are marked by a row of dashes under
// the headings, in the form that the Markdown parser knows.
func withPipeTables(markdown string) string {
	lines, isFenced := strings.Split(markdown, "\n"), false
	for i := 0; i < len(lines); i++ {
		isFenced = isFenced != strings.HasPrefix(lines[i], "```")
		starts := columnStarts(lines[i])
		if isFenced || len(starts) < 2 || i == 0 || strings.TrimSpace(lines[i-1]) == "" {
			continue
		}
		lines[i-1], lines[i] = pipeRow(lines[i-1], starts), strings.Repeat("|---", len(starts))+"|"
		for ; i+1 < len(lines) && strings.TrimSpace(lines[i+1]) != ""; i++ {
			lines[i+1] = pipeRow(lines[i+1], starts)
		}
	}
	return strings.Join(lines, "\n")
}

// columnStarts returns where each run of dashes starts, if the line has nothing else.
func columnStarts(line string) (starts []int) {
	if strings.Trim(line, "- \r") != "" || !strings.Contains(line, "--") {
		return nil
	}
	for i := range line {
		if line[i] == '-' && (i == 0 || line[i-1] == ' ') {
			starts = append(starts, i)
		}
	}
	return starts
}

func pipeRow(line string, starts []int) string {
	row, rest := "|", []rune(line)
	for k := len(starts) - 1; k > 0; k-- {
		at := min(starts[k], len(rest))
		row, rest = "|"+strings.TrimSpace(string(rest[at:]))+row, rest[:at]
	}
	return "|" + strings.TrimSpace(string(rest)) + row
}
