package dplyr

import (
	"slices"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const (
	joinFormals = `x, y, by = NULL, copy = FALSE, suffix = c(".x", ".y"), ..., keep = NULL, na_matches = c("na", "never"), ` +
		`multiple = "all", unmatched = "drop", relationship = NULL`
	filterJoinFormals = `x, y, by = NULL, copy = FALSE, ..., na_matches = c("na", "never")`
	joinExample       = `(tibble(k = 1:2, a = 3:4), tibble(k = 2:3, b = 5:6), by = "k")`
)

var joins = []rt.Builtin{
	{
		Name: "left_join", Formals: joinFormals, Unsupported: "unmatched", Fn: join,
		Help: "Adds the matching columns of y to every row of x.", Example: "left_join" + joinExample,
	},
	{
		Name: "inner_join", Formals: joinFormals, Unsupported: "unmatched", Fn: join,
		Help: "Joins the rows that match, and drops the others.", Example: "inner_join" + joinExample,
	},
	{
		Name: "right_join", Formals: joinFormals, Unsupported: "unmatched", Fn: join,
		Help: "Joins two tables and keeps every row of y.", Example: "right_join" + joinExample,
	},
	{
		Name: "full_join", Formals: joinFormals, Unsupported: "unmatched", Fn: join,
		Help: "Joins two tables and keeps every row of both.", Example: "full_join" + joinExample,
	},
	{
		Name: "semi_join", Formals: filterJoinFormals, Fn: filterJoin,
		Help: "Keeps the rows of x that have a match in y.", Example: "semi_join" + joinExample,
	},
	{
		Name: "anti_join", Formals: filterJoinFormals, Fn: filterJoin,
		Help: "Keeps the rows of x that have no match in y.", Example: "anti_join" + joinExample,
	},
	{
		Name: "cross_join", Formals: `x, y, ..., copy = FALSE, suffix = c(".x", ".y")`,
		Help: "Pairs every row of x with every row of y.", Example: "cross_join(tibble(a = 1:2), tibble(b = 3:4))",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("dplyr::inner_join", c.Arg("x"), c.Arg("y"), value.Strs(), value.False, c.Arg("suffix"))
		},
	},
	{
		Name: "join_by", Formals: "...", Flags: rt.Lazy, Fn: joinBy,
		Help: "Names the keys of a join, as k or as left == right, and any conditions such as left >= right.", Example: "left_join(tibble(k = 1), tibble(id = 1, b = 2), join_by(k == id))",
	},
}

// matching is two tables with their rows in common groups.
type matching struct {
	x, y         value.Value
	xKeys, yKeys value.Items
	left, right  group.Groups
	bounds       []bound
}

func matchTables(c *rt.Call) matching {
	x, y, by := tibble.Data(c, "x"), frames.AsFrame(c, c.Arg("y")), c.Arg("by")
	if by.IsNull() {
		if by = value.Strings(frames.SharedNames(x, y)); by.Len() == 0 {
			panic(value.Errorf("`by` must be supplied when `x` and `y` have no common variables."))
		}
		c.Message("Joining with `by = join_by(" + strings.Join(by.Strings(), ", ") + ")`\n")
	}
	xNames := slices.Clone(by.Strings())
	for k, name := range by.Names() {
		if name != "" {
			xNames[k] = name
		}
	}
	m := matching{x: x, y: y, xKeys: named(x.Items(), xNames), yKeys: named(y.Items(), by.Strings())}
	m.bounds = boundsOf(c, by, x, y)
	for k, key := range m.xKeys.Values {
		tibble.CheckCombinable(xNames[k], key, m.yKeys.Values[k])
		if alike := calendar.OnOneScale(c, []value.Value{key, m.yKeys.Values[k]}); alike[0] != key || alike[1] != m.yKeys.Values[k] {
			m.xKeys.Values[k], m.yKeys.Values[k] = alike[0], alike[1]
			if name := c.Name(); name != "semi_join" && name != "anti_join" {
				m.x = m.x.WithField(xNames[k], alike[0])
			}
		}
	}
	m.left, m.right = group.Common(c, m.xKeys.Values, m.yKeys.Values, frame.Rows(x), frame.Rows(y))
	if c.Choice("na_matches") == "never" {
		for _, row := range group.Where(frame.Complete(m.xKeys.Values, frame.Rows(x)), false) {
			m.left.IDs[row] = group.None
		}
	}
	return m
}

func filterJoin(c *rt.Call) value.Value {
	m := matchTables(c)
	matched := m.left.Matched(m.right)
	if m.bounds != nil {
		xRows, _ := m.boundedPairs(c, false, "first")
		matched = marked(xRows, len(matched))
	}
	return tibble.TakeRows(c, m.x, group.Where(matched, c.Name() == "semi_join"))
}

// repeatsMatch reports whether a group of g that other shares has several rows.
func repeatsMatch(g, other group.Groups) bool {
	sizes := g.Sizes()
	if !slices.ContainsFunc(sizes, func(size int32) bool { return size > 1 }) {
		return false
	}
	return slices.ContainsFunc(other.Occupied(), func(id int) bool { return sizes[id] > 1 })
}

func (m matching) checkRelationship(c *rt.Call) {
	if c.Arg("relationship").IsNull() {
		if m.xKeys.Len() > 0 && repeatsMatch(m.right, m.left) && repeatsMatch(m.left, m.right) {
			c.Warn("Detected an unexpected many-to-many relationship between `x` and `y`.")
		}
		return
	}
	switch relation := c.Choice("relationship", "one-to-one", "one-to-many", "many-to-one", "many-to-many"); {
	case strings.HasSuffix(relation, "one") && repeatsMatch(m.right, m.left):
		panic(value.Errorf("Each row in `x` must match at most 1 row in `y`."))
	case strings.HasPrefix(relation, "one") && repeatsMatch(m.left, m.right):
		panic(value.Errorf("Each row in `y` must match at most 1 row in `x`."))
	}
}

// pairs returns the rows that match, and if asked those of y that match none. A row of x that is
// kept without a match is paired with -1.
func (m matching) pairs(c *rt.Call, keepX, keepY bool) (xRows, yRows, onlyY []int) {
	multiple := c.Choice("multiple", "all", "any", "first", "last")
	if m.bounds != nil {
		if xRows, yRows = m.boundedPairs(c, keepX, multiple); keepY {
			onlyY = group.Where(marked(yRows, frame.Rows(m.y)), false)
		}
		return xRows, yRows, onlyY
	}
	if multiple == "last" {
		slices.Reverse(m.right.IDs)
		m.right = m.right.OnlyFirsts()
		slices.Reverse(m.right.IDs)
	} else if multiple != "all" {
		m.right = m.right.OnlyFirsts()
	}
	m.checkRelationship(c)
	if xRows, yRows = group.Pairs(m.left, m.right, keepX); keepY {
		onlyY = group.Where(m.right.Matched(m.left), false)
	}
	return xRows, yRows, onlyY
}

func join(c *rt.Call) value.Value {
	m, kind := matchTables(c), strings.TrimSuffix(c.Name(), "_join")
	xRows, yRows, onlyY := m.pairs(c, kind == "left" || kind == "full", kind == "right" || kind == "full")
	fromX, fromY, matched := value.Items{}.Join(m.x.Items()), m.y.Items(), xRows
	if xRows = append(xRows, slices.Repeat([]int{-1}, len(onlyY))...); kind != "left" || len(xRows) > frame.Rows(m.x) {
		fromX = frame.TakeColumns(c, fromX, xRows)
	}
	own := fromX.Names
	if c.Arg("keep").IsNull() || !c.Bool("keep") {
		fromY, own = fromY.Without(m.yKeys.Names...), fromX.Without(m.xKeys.Names...).Names
		for k, name := range m.xKeys.Names {
			if key, other := m.xKeys.Values[k], m.yKeys.Values[k]; len(onlyY) > 0 || key.Kind() != other.Kind() || key.IsFactor() {
				fromX.Values[slices.Index(fromX.Names, name)] = frame.Stack(c, []value.Value{frame.Take(c, key, matched), frame.Take(c, other, onlyY)})
			}
		}
	}
	return tibble.Like(m.x, suffixed(c, fromX, frame.TakeColumns(c, fromY, append(yRows, onlyY...)), own), len(xRows))
}

// suffixed joins the columns of both tables. Of those from x, only the own ones can be renamed.
func suffixed(c *rt.Call, fromX, fromY value.Items, own []string) value.Items {
	suffixes := c.Strings("suffix")
	if len(suffixes) != 2 {
		panic(value.Errorf("`suffix` must be a character vector of length 2."))
	}
	clashes := slices.DeleteFunc(slices.Clone(own), func(name string) bool { return !slices.Contains(fromY.Names, name) })
	fromY.Names = frames.Suffixed(fromY.Names, fromX.Names, suffixes[1])
	fromX.Names = frames.Suffixed(fromX.Names, clashes, suffixes[0])
	return fromX.Join(fromY)
}
