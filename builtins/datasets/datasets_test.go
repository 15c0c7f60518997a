package datasets_test

import (
	"testing"

	"mlr/builtins"
	rt "mlr/runtime"
)

func TestEverySetLoads(t *testing.T) {
	in := builtins.NewSession(rt.Config{Quiet: true})
	for entry := range rt.Entries(builtins.Modules) {
		if entry.Datum == nil || entry.Package == "base" {
			continue
		}
		err := in.Guard(func() {
			if entry.Datum.Load(in).Len() == 0 {
				t.Errorf("%s::%s is empty", entry.Package, entry.Name)
			}
		})
		if err != nil {
			t.Errorf("%s::%s: %v", entry.Package, entry.Name, err)
		}
	}
}
