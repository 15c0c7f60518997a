package files

import (
	"os"
	"path/filepath"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Here is R's here package.
var Here = rt.Module{Package: "here", Builtins: [][]rt.Builtin{{{
	Name: "here", Formals: "...", Help: "Builds a path from the root of the project, or else from the working directory.", Example: `here("data", "a.csv")`,
	Fn: func(c *rt.Call) value.Value {
		return c.DoWith("file.path", value.Of(value.Str(projectRoot(c.Do("getwd").Strings()[0]))).Join(c.Dots()))
	},
}}}}

// projectRoot returns the nearest folder upwards that is marked as a project's, or else start.
func projectRoot(start string) string {
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir)
		if slices.ContainsFunc(entries, func(e os.DirEntry) bool {
			return slices.Contains([]string{".here", ".git", ".Rproj"}, filepath.Ext(e.Name()))
		}) {
			return filepath.ToSlash(dir)
		}
	}
	return start
}
