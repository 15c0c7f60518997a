package files

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var paths = []rt.Builtin{
	{
		Name: "getwd", Help: "Returns the working directory.", Example: "is.character(getwd())",
		Fn: func(c *rt.Call) value.Value { return value.Str(absolute(c, ".")) },
	},
	{
		Name: "setwd", Formals: "dir", Flags: rt.Invisible,
		Help: "Changes the working directory, to the script's folder if the one given does not exist.", Example: "setwd(getwd())",
		Fn: setwd,
	},
	{
		Name: "file.path", Formals: "..., fsep = .Platform$file.sep",
		Help: "Joins the parts of a path.", Example: `file.path("data", "kicks.csv")`,
		Fn: func(c *rt.Call) value.Value {
			separator := value.Str("/")
			if c.Has("fsep") {
				separator = c.Arg("fsep")
			}
			return c.DoWith("paste", value.Of(c.Dots().Values...).With("sep", separator).With("recycle0", value.True))
		},
	},
	{
		Name: "basename", Formals: "path", Help: "Returns the last part of each path.", Example: `basename("data/kicks.csv")`,
		Fn: func(c *rt.Call) value.Value {
			return mapPaths(c, func(name string) string {
				_, last := path.Split(strings.TrimRight(expand(c, name), "/"))
				return last
			})
		},
	},
	{
		Name: "dirname", Formals: "path", Help: "Returns all but the last part of each path.", Example: `dirname("data/kicks.csv")`,
		Fn: func(c *rt.Call) value.Value {
			return mapPaths(c, func(name string) string { return folderOf(expand(c, name)) })
		},
	},
	{
		Name: "path.expand", Formals: "path", Help: "Replaces a leading ~ by the home folder.", Example: `path.expand("data")`,
		Fn: func(c *rt.Call) value.Value { return mapPaths(c, func(name string) string { return expand(c, name) }) },
	},
	{
		Name: "normalizePath", Formals: `path, winslash = "\\", mustWork = NA`,
		Help: "Returns the full name of each file.", Example: `is.character(normalizePath("."))`,
		Fn: normalizePath,
	},
	{
		Name: "tempdir", Formals: "check = FALSE", Help: "Returns the session's scratch folder.", Example: "dir.exists(tempdir())",
		Fn: func(c *rt.Call) value.Value { return value.Str(userfile.TempDir(c.Interp)) },
	},
	{
		Name: "tempfile", Formals: `pattern = "file", tmpdir = tempdir(), fileext = ""`,
		Help: "Returns the name of a scratch file that does not exist yet.", Example: "file.exists(tempfile())",
		Fn: func(c *rt.Call) value.Value {
			stems := c.Do("paste0", c.Arg("tmpdir"), value.Str("/"), c.Arg("pattern")).Strings()
			ends := c.Strings("fileext")
			names := make([]string, max(len(stems), len(ends)))
			if len(ends) == 0 {
				panic(value.Errorf("no 'fileext'"))
			}
			return value.Strings(vec.Zip(names, stems, ends, func(stem, end string) string {
				return stem + strings.ToLower(rand.Text()[:12]) + end
			}))
		},
	},
	{
		Name: "file.exists", Formals: "...", Help: "Tells whether each file exists.", Example: `file.exists("kicks.csv")`,
		Fn: func(c *rt.Call) value.Value {
			return value.FromBools(value.Map(fileNames(c), func(name string) bool { return stat(c, name) != nil }))
		},
	},
	{
		Name: "dir.exists", Formals: "paths", Help: "Tells whether each folder exists.", Example: `dir.exists(".")`,
		Fn: func(c *rt.Call) value.Value {
			return value.FromBools(value.Map(c.Strings("paths"), func(name string) bool { return isFolder(c, name) }))
		},
	},
	{
		Name: "file.size", Aliases: "file.mtime", Formals: "...", Help: "Returns the size of each file in bytes, or when it last changed.", Example: `file.size("kicks.csv")`,
		Fn: func(c *rt.Call) value.Value { return fileInfo(c).Field(strings.TrimPrefix(c.Name(), "file.")) },
	},
	{
		Name: "file.info", Formals: "..., extra_cols = TRUE",
		Help: "Returns the size, kind, mode and time of last change of each file.", Example: `file.info(".")$isdir`,
		Fn: fileInfo,
	},
	{
		Name: "file.choose", Formals: "new = FALSE",
		Help: "Asks the person at the console for the name of a file.", Example: "if (interactive()) file.choose()",
		Fn: func(c *rt.Call) value.Value {
			if !c.Interactive {
				panic(value.Errorf("file choice cancelled").WithHint("A script cannot ask for a file. Put the file's path, in quotes, in place of file.choose()."))
			}
			return c.Do("readline", value.Str("Enter file name: "))
		},
	},
}

var extensions = []rt.Builtin{
	{
		Name: "file_ext", Formals: "x", Help: "Returns the extension of each file name.", Example: `tools::file_ext("kicks.csv")`,
		Fn: func(c *rt.Call) value.Value {
			return mapPaths(c, func(name string) string { return strings.TrimPrefix(extension(name), ".") })
		},
	},
	{
		Name: "file_path_sans_ext", Formals: "x, compression = FALSE",
		Help: "Removes the extension from each file name.", Example: `tools::file_path_sans_ext("kicks.csv")`,
		Fn: func(c *rt.Call) value.Value {
			return mapPaths(c, func(name string) string {
				if end := extension(name); c.Bool("compression") && slices.Contains([]string{".gz", ".bz2", ".xz"}, end) {
					name = strings.TrimSuffix(name, end)
				}
				if stem := strings.TrimSuffix(name, extension(name)); stem != "" {
					return stem
				}
				return name
			})
		},
	},
}

func extension(name string) string {
	end := path.Ext(name)
	if len(end) < 2 || strings.ContainsFunc(end[1:], func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		return ""
	}
	return end
}

func mapPaths(c *rt.Call, f func(string) string) value.Value {
	if c.At(0).Kind() != value.Character {
		panic(value.Errorf("a character vector argument expected"))
	}
	return value.Strings(value.Map(c.At(0).Strings(), func(name string) string {
		if name == value.NAString {
			return name
		}
		return f(name)
	}))
}

func folderOf(name string) string {
	folder, _ := path.Split(strings.TrimRight(name, "/"))
	switch folder = strings.TrimRight(folder, "/"); {
	case folder != "" || name == "":
		return folder
	case name[0] == '/':
		return "/"
	}
	return "."
}

func expand(c *rt.Call, name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return c.Path(name)
	}
	return name
}

func absolute(c *rt.Call, name string) string {
	full, err := filepath.Abs(c.Path(name))
	if err == nil {
		full, err = filepath.EvalSymlinks(full)
	}
	if err != nil {
		panic(value.Errorf("cannot find '%s': %s", name, userfile.Reason(err)))
	}
	return filepath.ToSlash(full)
}

// stat describes a file, or returns nil if there is none.
func stat(c *rt.Call, name string) fs.FileInfo {
	if info, err := os.Stat(c.Path(name)); err == nil && name != "" {
		return info
	}
	return nil
}

func isFolder(c *rt.Call, name string) bool {
	info := stat(c, name)
	return info != nil && info.IsDir()
}

func fileNames(c *rt.Call) []string {
	names := vec.Concat(c, c.Dots().Values)
	if names.Kind() != value.Character {
		panic(rt.Invalid("file"))
	}
	return names.Strings()
}

func setwd(c *rt.Call) value.Value {
	if c.Arg("dir").Kind() != value.Character || c.Arg("dir").Len() != 1 {
		panic(value.Errorf("character argument expected"))
	}
	old, name := absolute(c, "."), c.Str("dir")
	if isFolder(c, name) {
		c.Dir = absolute(c, name)
		return value.Str(old)
	}
	if c.Interactive || name == "" || name == value.NAString {
		panic(value.Errorf("cannot change working directory").WithHint("There is no folder '%s'. The working directory is %s.", format.ShowNA(name, "NA"), old))
	}
	c.Dir = userfile.ScriptFolder(c.Interp)
	userfile.Guard(c.Interp, name)
	c.Note("There is no folder '%s', so mlr works in %s, and will not change or delete the files that are there.", name, c.Dir)
	return value.Str(old)
}

func normalizePath(c *rt.Call) value.Value {
	i := 0
	return mapPaths(c, func(name string) string {
		if i++; stat(c, name) != nil {
			return absolute(c, name)
		}
		switch message := fmt.Sprintf("path[%d]=\"%s\": No such file or directory", i, name); {
		case math.IsNaN(c.Float("mustWork")):
			c.Warn("%s", message)
		case c.Bool("mustWork"):
			panic(value.Errorf("%s", message))
		}
		return expand(c, name)
	})
}

func fileInfo(c *rt.Call) value.Value {
	names := fileNames(c)
	size, changed := value.NewNA(value.Double, len(names)), value.NewNA(value.Double, len(names))
	folder, mode := value.NewNA(value.Logical, len(names)), value.NewNA(value.Integer, len(names))
	for i, name := range names {
		if info := stat(c, name); info != nil {
			size.SetScalar(i, value.Float(float64(info.Size())))
			changed.SetScalar(i, value.Float(float64(info.ModTime().UnixMicro())/1e6))
			folder.SetScalar(i, value.Bool(info.IsDir()))
			mode.SetScalar(i, value.Int(int(info.Mode().Perm())))
		}
	}
	columns := value.Named("size", size).With("isdir", folder).With("mode", mode.WithClass("octmode")).With("mtime", changed.WithClass("POSIXct", "POSIXt"))
	return frame.New(columns).WithAttr("row.names", value.Strs(names...))
}
