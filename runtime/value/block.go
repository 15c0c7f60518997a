package value

// Axis is the 0-based positions picked along one side of a matrix: a run from Start, or else a
// list. All are in range.
type Axis struct {
	Start, Len int
	Positions  []int
}

// At returns position i.
func (a *Axis) At(i int) int {
	if a.Positions != nil {
		return a.Positions[i]
	}
	return a.Start + i
}

// Block is some rows and columns of a matrix of the given height.
type Block struct {
	Rows, Cols Axis
	Height     int
}

// Len returns the number of cells.
func (b *Block) Len() int { return b.Rows.Len * b.Cols.Len }

// TakeBlock copies cells of a matrix to a vector of the same kind that the caller may change.
func (v Value) TakeBlock(b *Block, dst Value) {
	switch v.Kind() {
	case Double:
		takeBlock(Data[float64](dst), Data[float64](v), b)
	case Character:
		takeBlock(Data[string](dst), Data[string](v), b)
	default:
		takeBlock(dst.Ints(), v.Ints(), b)
	}
}

// PutBlock stores src, which has one element or one for each cell, in a matrix of the same kind
// that the caller may change.
func (v Value) PutBlock(b *Block, src Value) {
	switch v.Kind() {
	case Double:
		putBlock(Data[float64](v), src.Floats(), b)
	case Character:
		putBlock(Data[string](v), src.Strings(), b)
	default:
		putBlock(v.Ints(), src.Ints(), b)
	}
}

// HasBlocks reports whether v is of a kind that TakeBlock and PutBlock accept.
func (v Value) HasBlocks() bool { return v.IsNumber() || v.Kind() == Character }

func takeBlock[T Element](dst, matrix []T, b *Block) {
	rows := b.Rows.Len
	for j := range b.Cols.Len {
		out, column := dst[j*rows:][:rows], matrix[b.Cols.At(j)*b.Height:]
		switch {
		case b.Rows.Positions != nil:
			for i, row := range b.Rows.Positions {
				out[i] = column[row]
			}
		case rows == 1:
			out[0] = column[b.Rows.Start]
		default:
			copy(out, column[b.Rows.Start:])
		}
	}
}

func putBlock[T Element](matrix, src []T, b *Block) {
	next, step := 0, min(len(src)-1, 1)
	if b.Rows.Len == 1 && b.Cols.Positions == nil && b.Cols.Len > 0 {
		row := matrix[b.Rows.At(0):]
		for j := range b.Cols.Len {
			row[(b.Cols.Start+j)*b.Height] = src[j*step]
		}
		return
	}
	for j := range b.Cols.Len {
		column := matrix[b.Cols.At(j)*b.Height:]
		if b.Rows.Positions == nil && b.Rows.Len > 1 && step > 0 {
			next += copy(column[b.Rows.Start:][:b.Rows.Len], src[next:])
			continue
		}
		for i := range b.Rows.Len {
			column[b.Rows.At(i)], next = src[next], next+step
		}
	}
}
