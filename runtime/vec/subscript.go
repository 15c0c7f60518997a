package vec

import (
	"math"
	"slices"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// NAPosition stands in a list of positions for an NA subscript or an unknown name.
const NAPosition = -1

// OutOfBounds returns R's error for a subscript past the end.
func OutOfBounds() *value.Fault {
	return &value.Fault{Message: "subscript out of bounds", Class: "subscriptOutOfBoundsError"}
}

// Resolve turns one subscript of a vector with n elements into 0-based positions. Positions may
// be past the end.
func Resolve(index value.Value, n int, names []string) []int {
	switch index.Kind() {
	case value.Nil:
		return nil
	case value.Logical:
		return maskPositions(index.Ints(), n)
	case value.Integer:
		return numberPositions(index.Ints(), n)
	case value.Double:
		if positions, ok := positivePositions(index.Floats()); ok {
			return positions
		}
		return numberPositions(value.Map(index.Floats(), wholeSubscript), n)
	case value.Character:
		return MatchNames(index.Strings(), names)
	default:
		if index.IsMissing() {
			return Positions(n)
		}
		panic(value.Errorf("invalid subscript type '%s'", index.Kind()))
	}
}

// positivePositions is the common case of numbers that are all plain subscripts.
func positivePositions(numbers []float64) ([]int, bool) {
	positions := heap.Unset[int](len(numbers))
	for i, x := range numbers {
		if !(x >= 1 && x < value.MaxLength) {
			return nil, false
		}
		positions[i] = int(x) - 1
	}
	return positions, true
}

// wholeSubscript truncates x. A finite number too large for an integer is past any end.
func wholeSubscript(x float64) int32 {
	if math.Abs(x) >= math.MaxInt32 && !math.IsInf(x, 0) {
		return int32(math.Copysign(math.MaxInt32, x))
	}
	return value.FloatToInt(x)
}

func maskPositions(mask []int32, n int) []int {
	if len(mask) == 0 {
		return nil
	}
	if len(mask) < n {
		mask = Recycle(value.Logicals(mask), n).Ints()
	}
	count, hasNA := rmath.Tally(mask)
	for i := 0; hasNA && i < len(mask); i++ {
		count += rmath.Bit(mask[i] < 0)
	}
	// Every position is written and only those kept are passed, which avoids a branch.
	positions, next := heap.Unset[int](count+1), 0
	isSparse := count < len(mask)/32
	for from := 0; from < len(mask); {
		part := mask[from:]
		if isSparse && len(part) >= 8 {
			if part = part[:8]; part[0]|part[1]|part[2]|part[3]|part[4]|part[5]|part[6]|part[7] == 0 {
				from += 8
				continue
			}
		}
		for i, keep := range part {
			positions[next] = (from + i) | int(keep>>31)
			next += rmath.Bit(keep != 0)
		}
		from += len(part)
	}
	return positions[:count]
}

func numberPositions(numbers []int32, n int) []int {
	positions := heap.Unset[int](len(numbers))[:0]
	for _, i := range numbers {
		switch {
		case i > 0:
			positions = append(positions, int(i)-1)
		case i == value.NAInt:
			positions = append(positions, NAPosition)
		case i < 0:
			return maskPositions(allBut(numbers, n), n)
		}
	}
	return positions
}

// allBut returns the mask for negative subscripts.
func allBut(numbers []int32, n int) []int32 {
	keep := slices.Repeat([]int32{1}, n)
	for _, i := range numbers {
		switch {
		case i == value.NAInt || i > 0:
			panic(value.Errorf("only 0's may be mixed with negative subscripts"))
		case i < 0 && int(-i) <= n:
			keep[-i-1] = 0
		}
	}
	return keep
}

// MatchNames returns the position of each wanted name. Empty and missing names match nothing.
func MatchNames(wanted, names []string) []int {
	if len(wanted) <= 8 || len(names) <= 8 {
		return value.Map(wanted, func(name string) int { return NamedPosition(names, name) })
	}
	index := make(map[string]int, len(names))
	for i, name := range slices.Backward(names) {
		index[name] = i + 1
	}
	delete(index, value.NAString)
	var recent [128]struct { // by a hash that is cheaper than the map's, since subscripts often repeat
		name string
		at   int
	}
	return value.Map(wanted, func(name string) int {
		if name == "" {
			return NAPosition
		}
		seen := &recent[(7*len(name)+2*int(name[0])+int(name[len(name)-1]))%len(recent)]
		if seen.name != name {
			seen.name, seen.at = name, index[name]-1
		}
		return seen.at
	})
}

// PartialMatch returns the position of name, or else of the only name that starts with it, or -1.
func PartialMatch(name string, names []string) int {
	found := slices.Index(names, name)
	if found >= 0 || name == "" {
		return found
	}
	for i, candidate := range names {
		if len(candidate) > len(name) && candidate[:len(name)] == name {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// ResolveAxis resolves a subscript along one axis of an array, where none may be past the end.
func ResolveAxis(index value.Value, extent int, names []string) []int {
	if index.Kind() == value.Logical && index.Len() > extent {
		panic(value.Errorf("(subscript) logical subscript too long"))
	}
	positions := Resolve(index, extent, names)
	byName := index.Kind() == value.Character
	for _, p := range positions {
		if p >= extent || p < 0 && byName {
			panic(OutOfBounds())
		}
	}
	return positions
}

func resolveAxisOf(x value.Value, axis int, index value.Value, extent int) []int {
	if index.Kind() == value.Character && index.Len() > 0 && x.Attr("dimnames").IsNull() {
		panic(value.Errorf("no 'dimnames' attribute for array").WithHint("its rows and columns have no names: pick them by number"))
	}
	return ResolveAxis(index, extent, x.DimNames(axis))
}

// resolveFlat resolves the only subscript of x, which may be a matrix with a row for each cell.
func resolveFlat(x, index value.Value) []int {
	if index.IsMatrix() && index.Kind() != value.Logical && index.Dim()[1] == x.Attr("dim").Len() {
		return cellPositions(x, index)
	}
	return Resolve(index, x.Len(), x.Names())
}

// plainCells is the common case of a matrix of numbers that all pick cells of a matrix.
func plainCells(dim []int32, cells value.Value) ([]int, bool) {
	switch {
	case len(dim) != 2:
	case cells.Kind() == value.Double:
		return pairedPositions(cells.Floats(), dim[0], dim[1])
	case cells.Kind() == value.Integer:
		return pairedPositions(cells.Ints(), dim[0], dim[1])
	}
	return nil, false
}

func pairedPositions[T int32 | float64](cells []T, height, width int32) ([]int, bool) {
	positions := heap.Unset[int](len(cells) / 2)
	for k, j := range cells[len(positions):] {
		i := cells[k]
		if isInside := i >= 1 && i <= T(height) && j >= 1 && j <= T(width); !isInside {
			return nil, false
		}
		positions[k] = int(i) - 1 + (int(j)-1)*int(height)
	}
	return positions, true
}

func cellPositions(x, cells value.Value) []int {
	if positions, ok := plainCells(x.Attr("dim").Ints(), cells); ok {
		return positions
	}
	rows, stride := cells.Dim()[0], 1
	positions, dropped := make([]int, rows), math.MinInt
	for axis, extent := range x.Dim() {
		column := cells.Slice(axis*rows, (axis+1)*rows)
		if column.Kind() == value.Character {
			column = value.FromInts(resolveAxisOf(x, axis, column, extent), 1)
		}
		for row, i := range column.Ints() {
			switch {
			case positions[row] < 0:
			case i == value.NAInt:
				positions[row] = NAPosition
			case i == 0:
				positions[row] = dropped
			case i < 0:
				panic(value.Errorf("negative values are not allowed in a matrix subscript"))
			case int(i) > extent:
				panic(OutOfBounds())
			default:
				positions[row] += int(i-1) * stride
			}
		}
		stride *= extent
	}
	return slices.DeleteFunc(positions, func(p int) bool { return p == dropped })
}

// resolveAxes resolves one subscript for each axis of x.
func resolveAxes(x value.Value, dim []int, indices []value.Value) [][]int {
	axes := make([][]int, len(dim))
	for axis, extent := range dim {
		axes[axis] = resolveAxisOf(x, axis, indices[axis], extent)
	}
	return axes
}

// GridPositions returns the position of each cell in a block of an array, first axis fastest.
func GridPositions(dim []int, axes [][]int) []int {
	positions, stride := axes[0], 1
	for axis := 1; axis < len(axes); axis++ {
		stride *= dim[axis-1]
		grid := value.AllocUnset[int](len(positions) * len(axes[axis]))
		for j, p := range axes[axis] {
			block := grid[j*len(positions):]
			for i, inner := range positions {
				block[i] = (inner + p*stride) | (inner|p)>>63 // NAPosition if either is
			}
		}
		positions = grid
	}
	return positions
}

// resolveOne resolves a subscript of [[. An unknown name gives NAPosition.
func resolveOne(index value.Value, n int, names []string, exact bool) int {
	switch {
	case index.IsMissing():
		panic(value.Errorf("missing subscript"))
	case !index.IsNumber() && index.Kind() != value.Character && !index.IsNull():
		panic(value.Errorf("invalid subscript type '%s'", index.Kind()))
	case index.Len() == 0:
		panic(value.Errorf("attempt to select less than one element"))
	case index.Len() > 1:
		panic(value.Errorf("attempt to select more than one element"))
	case index.Kind() == value.Character && exact:
		return MatchNames(index.Strings(), names)[0]
	case index.Kind() == value.Character:
		return PartialMatch(index.Strings()[0], names)
	}
	switch i := wholeSubscript(index.FloatAt(0)); {
	case i == value.NAInt:
		return NAPosition
	case i > 0:
		return int(i) - 1
	case i == 0:
		panic(value.Errorf("attempt to select less than one element"))
	case n == 2 && i >= -2:
		return 2 + int(i)
	}
	panic(value.Errorf("invalid negative subscript"))
}

// resolveCell resolves the subscripts of [[ on an array.
func resolveCell(x value.Value, indices []value.Value) int {
	position, stride := 0, 1
	for axis, extent := range x.Dim() {
		p := resolveOne(indices[axis], extent, x.DimNames(axis), true)
		if p < 0 || p >= extent {
			panic(OutOfBounds())
		}
		position, stride = position+p*stride, stride*extent
	}
	return position
}
