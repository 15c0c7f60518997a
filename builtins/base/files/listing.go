package files

import (
	"os"
	"path"
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var listing = []rt.Builtin{
	{
		Name: "list.files", Aliases: "dir",
		Formals: `path = ".", pattern = NULL, all.files = FALSE, full.names = FALSE, recursive = FALSE, ignore.case = FALSE, include.dirs = FALSE, no.. = FALSE`,
		Help:    "Lists the files in a folder.", Example: `list.files(pattern = "csv$")`,
		Fn: listFiles,
	},
	{
		Name: "list.dirs", Formals: `path = ".", full.names = TRUE, recursive = TRUE`,
		Help: "Lists the folders in a folder.", Example: "list.dirs(tempdir(), recursive = FALSE)",
		Fn: listFolders,
	},
	{
		Name: "Sys.glob", Formals: "paths, dirmark = FALSE", Unsupported: "dirmark",
		Help: "Lists the files that match wildcards.", Example: `Sys.glob("*.csv")`,
		Fn: func(c *rt.Call) value.Value {
			return value.Strings(slices.Concat(value.Map(c.Strings("paths"), func(pattern string) []string { return glob(c, pattern) })...))
		},
	},
}

// walk visits what is in a folder, with names relative to it. It enters a subfolder if visit says so.
func walk(c *rt.Call, folder, prefix string, visit func(name string, isFolder bool) bool) {
	c.Poll()
	entries, _ := os.ReadDir(c.Path(path.Join(folder, prefix))) // an unreadable folder is empty, as in R
	for _, entry := range entries {
		name := prefix + entry.Name()
		if inner := isFolder(c, path.Join(folder, name)); visit(name, inner) && inner {
			walk(c, folder, name+"/", visit)
		}
	}
}

func listFiles(c *rt.Call) value.Value {
	var found []string
	all, recursive := c.Bool("all.files"), c.Bool("recursive")
	for _, folder := range c.Strings("path") {
		var names []string
		if all && !recursive && !c.Bool("no..") && isFolder(c, folder) {
			names = []string{".", ".."}
		}
		walk(c, folder, "", func(name string, isFolder bool) bool {
			visible := all || !strings.HasPrefix(path.Base(name), ".")
			if visible && (!isFolder || !recursive || c.Bool("include.dirs")) {
				names = append(names, name)
			}
			return visible && recursive
		})
		found = append(found, inFolder(c, folder, matching(c, names))...)
	}
	vec.SortStrings(found)
	return value.Strings(found)
}

func matching(c *rt.Call, names []string) []string {
	if c.Arg("pattern").IsNull() {
		return names
	}
	args := value.Of(c.Arg("pattern"), value.Strings(value.Map(names, path.Base))).With("ignore.case", c.Arg("ignore.case"))
	return value.Map(c.DoWith("grep", args).Ints(), func(i int32) string { return names[i-1] })
}

func inFolder(c *rt.Call, folder string, names []string) []string {
	if !c.Bool("full.names") {
		return names
	}
	return value.Map(names, func(name string) string { return strings.TrimSuffix(expand(c, folder)+"/"+name, "/") })
}

func listFolders(c *rt.Call) value.Value {
	if c.Arg("path").Kind() != value.Character {
		panic(value.Errorf("invalid 'directory' argument"))
	}
	var found []string
	for _, folder := range c.Strings("path") {
		var names []string
		if c.Bool("recursive") && isFolder(c, folder) {
			names = []string{""}
		}
		walk(c, folder, "", func(name string, isFolder bool) bool {
			if isFolder {
				names = append(names, name)
			}
			return c.Bool("recursive")
		})
		found = append(found, inFolder(c, folder, names)...)
	}
	vec.SortStrings(found)
	return value.Strings(found)
}

// glob returns the names that match wildcards, which as in a shell pass over hidden files.
func glob(c *rt.Call, pattern string) []string {
	folder, last := path.Split(expand(c, pattern))
	if !strings.ContainsAny(pattern, "*?[") {
		if _, err := os.Lstat(c.Path(pattern)); err != nil || pattern == "" {
			return nil
		}
		return []string{folder + last}
	}
	folders := []string{folder}
	if strings.ContainsAny(folder, "*?[") {
		folders = value.Map(glob(c, strings.TrimSuffix(folder, "/")), func(name string) string { return name + "/" })
	}
	var names []string
	for _, folder := range folders {
		walk(c, folder+".", "", func(name string, _ bool) bool {
			if matches, _ := path.Match(last, name); matches && (name[0] != '.' || last[0] == '.') {
				names = append(names, folder+name)
			}
			return false
		})
	}
	return names
}
