package stata_test

import (
	"os"
	"testing"

	"mlr/builtins/internal/stata"
)

// FuzzRead checks that any bytes give equally long variables or an error.
func FuzzRead(f *testing.F) {
	for _, format := range []string{"110", "115", "118"} {
		data, err := os.ReadFile("../../testdata/data/files/format-" + format + ".dta")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
		f.Add(data[:len(data)/2])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := stata.Read(data)
		if err != nil {
			return
		}
		for _, v := range file.Variables {
			if n := len(v.Numbers) + len(v.Texts); n != file.Rows {
				t.Fatalf("%s has %d of %d rows", v.Name, n, file.Rows)
			}
		}
	})
}
