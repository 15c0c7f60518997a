package files

import (
	"archive/zip"
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"mlr/builtins/internal/conn"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var changes = []rt.Builtin{
	{
		Name: "file.create", Formals: "..., showWarnings = TRUE", Help: "Makes empty files.", Example: "file.create(tempfile())",
		Fn: func(c *rt.Call) value.Value {
			return value.FromBools(value.Map(fileNames(c), func(name string) bool {
				if !isFolder(c, folderOf(name)) {
					return warnUnless(c, syscall.ENOENT, "cannot create file '%s'", name)
				}
				userfile.Write(c.Interp, name, nil)
				return true
			}))
		},
	},
	{
		Name: "dir.create", Formals: `path, showWarnings = TRUE, recursive = FALSE, mode = "0777"`, Flags: rt.Invisible, Unsupported: "mode",
		Help: "Makes a folder.", Example: "dir.create(tempfile())",
		Fn: func(c *rt.Call) value.Value {
			name := c.Str("path")
			if stat(c, name) == nil {
				return value.Bool(warnUnless(c, makeFolder(c, name, c.Bool("recursive")), "cannot create dir '%s'", name))
			}
			if c.Bool("showWarnings") {
				c.Warn("'%s' already exists", name)
			}
			return value.False
		},
	},
	{
		Name: "file.remove", Formals: "...", Help: "Deletes files.", Example: "path <- tempfile(); file.create(path); file.remove(path)",
		Fn: func(c *rt.Call) value.Value {
			names := fileNames(c)
			claimAll(c, names)
			return value.FromBools(value.Map(names, func(name string) bool {
				return name != "" && warnUnless(c, os.Remove(c.Path(name)), "cannot remove file '%s'", name)
			}))
		},
	},
	{
		Name: "unlink", Formals: "x, recursive = FALSE, force = FALSE, expand = TRUE", Flags: rt.Invisible,
		Help: "Deletes files, and with recursive = TRUE folders.", Example: "unlink(tempfile())",
		Fn: unlink,
	},
	{
		Name: "file.rename", Formals: "from, to", Help: "Moves files.", Example: "path <- tempfile(); file.create(path); file.rename(path, tempfile())",
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("from").Len() != c.Arg("to").Len() {
				panic(value.Errorf("'from' and 'to' are of different lengths"))
			}
			return eachPair(pathsIn(c, "from"), pathsIn(c, "to"), func(from, to string) bool {
				claimAll(c, []string{from, to})
				return warnUnless(c, os.Rename(c.Path(from), c.Path(to)), "cannot rename file '%s' to '%s'", from, to)
			})
		},
	},
	{
		Name: "file.copy", Formals: "from, to, overwrite = recursive, recursive = FALSE, copy.mode = TRUE, copy.date = FALSE", Unsupported: "copy.date",
		Help: "Copies files.", Example: "path <- tempfile(); file.create(path); file.copy(path, tempfile())",
		Fn: func(c *rt.Call) value.Value {
			sources, targets := pathsIn(c, "from"), pathsIn(c, "to")
			if len(targets) == 1 && isFolder(c, targets[0]) {
				targets = value.Map(sources, func(name string) string { return path.Join(c.Str("to"), path.Base(name)) })
			} else if len(sources) > len(targets) {
				panic(value.Errorf("more 'from' files than 'to' files"))
			}
			return eachPair(sources, targets, func(from, to string) bool { return copyFile(c, from, to) })
		},
	},
	{
		Name: "file.append", Formals: "file1, file2", Help: "Adds the content of one file to another.", Example: "file.append(tempfile(), tempfile())",
		Fn: func(c *rt.Call) value.Value {
			return eachPair(pathsIn(c, "file1"), pathsIn(c, "file2"), func(to, from string) bool {
				if stat(c, from) == nil {
					return false
				}
				conn.Write(c.Interp, value.Str(to), true, string(userfile.ReadRaw(c.Interp, from)))
				return true
			})
		},
	},
}

var transfers = []rt.Builtin{
	{
		Name: "download.file", Flags: rt.Invisible, Unsupported: "headers",
		Formals: `url, destfile, method, quiet = FALSE, mode = "w", cacheOK = TRUE, extra = getOption("download.file.extra"), headers = NULL, ...`,
		Help:    "Copies a file from the web.",
		Example: `path <- tempfile(); file.create(path); download.file(paste0("file://", path), tempfile())`,
		Fn: func(c *rt.Call) value.Value {
			conn.Write(c.Interp, c.Arg("destfile"), strings.HasPrefix(c.Str("mode"), "a"), string(userfile.ReadRaw(c.Interp, c.Str("url"))))
			return value.Int(0)
		},
	},
	{
		Name: "unzip", Unsupported: "setTimes",
		Formals: `zipfile, files = NULL, list = FALSE, overwrite = TRUE, junkpaths = FALSE, exdir = ".", unzip = "internal", setTimes = FALSE`,
		Help:    "Unpacks or lists a zip archive.", Example: `if (file.exists("data.zip")) unzip("data.zip")`,
		Fn: unzip,
	},
}

// warnUnless reports whether err is nil, and otherwise warns of it.
func warnUnless(c *rt.Call, err error, layout string, args ...any) bool {
	if err != nil && (!c.HasFormal("showWarnings") || c.Bool("showWarnings")) {
		c.Warn(layout+", reason '%s'", append(args, userfile.Reason(err))...)
	}
	return err == nil
}

func claimAll(c *rt.Call, names []string) {
	for _, name := range names {
		userfile.Claim(c.Interp, name)
	}
}

// pathsIn refuses anything but text. A formula would become "~", which is the home folder.
func pathsIn(c *rt.Call, formal string) []string {
	if c.Arg(formal).Kind() != value.Character {
		panic(rt.Invalid(formal))
	}
	return c.Arg(formal).Strings()
}

// eachPair calls f with the names and the others, both recycled.
func eachPair(names, others []string, f func(a, b string) bool) value.Value {
	var results []bool
	if len(names) > 0 && len(others) > 0 {
		for i := range max(len(names), len(others)) {
			results = append(results, f(names[i%len(names)], others[i%len(others)]))
		}
	}
	return value.FromBools(results)
}

func makeFolder(c *rt.Call, name string, parents bool) error {
	if isFolder(c, name) {
		return nil
	}
	if parent := folderOf(name); parents && parent != name {
		if err := makeFolder(c, parent, true); err != nil {
			return err
		}
	}
	userfile.Claim(c.Interp, name)
	return os.Mkdir(c.Path(name), 0o777) //nolint:gosec // the umask decides, as in R
}

func unlink(c *rt.Call) value.Value {
	names, remove, failed := c.Strings("x"), os.Remove, false
	if c.Bool("expand") {
		names = slices.Concat(value.Map(names, func(pattern string) []string { return glob(c, pattern) })...)
	}
	if c.Bool("recursive") {
		remove = os.RemoveAll
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		// R will not remove the home folder, the working directory or its parent by those names.
		last := path.Base(name)
		kept := last == "." || last == ".." || isFolder(c, name) && (!c.Bool("recursive") || path.Clean(c.Path(name)) == c.Path("~"))
		failed = failed || kept
		return kept
	})
	claimAll(c, names)
	for _, name := range names {
		if err := remove(c.Path(name)); err != nil && !os.IsNotExist(err) {
			failed = true
		}
	}
	return value.Int32(value.BoolToInt(failed))
}

func copyFile(c *rt.Call, from, to string) bool {
	source, target := stat(c, from), stat(c, to)
	switch {
	case source == nil || !isFolder(c, folderOf(to)):
		return false
	case source.IsDir():
		var names []string
		walk(c, from, "", func(name string, _ bool) bool { names = append(names, name); return false })
		if !c.Bool("recursive") || strings.HasPrefix(absolute(c, folderOf(to))+"/", absolute(c, from)+"/") || makeFolder(c, to, false) != nil {
			return false
		}
		return !slices.Contains(value.Map(names, func(name string) bool { return copyFile(c, from+"/"+name, to+"/"+name) }), false)
	case target != nil && !c.Bool("overwrite"):
		return false
	}
	userfile.Write(c.Interp, to, userfile.ReadRaw(c.Interp, from))
	return true
}

func openZip(in *rt.Interp, name string) *zip.Reader {
	data := userfile.ReadRaw(in, name)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		panic(userfile.Mismatch(name, data, "a whole zip archive"))
	}
	return archive
}

func zipMember(in *rt.Interp, archive, member string) []byte {
	return userfile.Unzip(openZip(in, archive), archive, member)
}

func unzip(c *rt.Call) value.Value {
	archive, wanted := openZip(c.Interp, c.Str("zipfile")), c.Strings("files")
	if c.Bool("list") {
		columns := value.Named("Name", value.Strings(value.Map(archive.File, func(f *zip.File) string { return f.Name }))).
			With("Length", value.Floats(value.Map(archive.File, func(f *zip.File) float64 { return float64(f.UncompressedSize64) }))).
			With("Date", value.Floats(value.Map(archive.File, func(f *zip.File) float64 { return float64(f.Modified.Unix() / 60 * 60) })).
				WithClass("POSIXct", "POSIXt").WithAttr("tzone", value.Str("UTC")))
		return frame.New(columns)
	}
	var written []string
	for _, member := range archive.File {
		name := member.Name
		if member.FileInfo().IsDir() || wanted != nil && !slices.Contains(wanted, name) {
			continue
		}
		if c.Bool("junkpaths") {
			name = path.Base(name)
		}
		if !filepath.IsLocal(name) {
			panic(value.Errorf("'%s' holds '%s', which would be written outside the folder", c.Str("zipfile"), name))
		}
		if name = c.Str("exdir") + "/" + name; stat(c, name) != nil && !c.Bool("overwrite") {
			c.Warn(" not overwriting file '%s", name)
		} else if warnUnless(c, makeFolder(c, folderOf(name), true), "cannot create dir '%s'", folderOf(name)) {
			userfile.Write(c.Interp, name, userfile.Unzip(archive, c.Str("zipfile"), member.Name))
			written = append(written, name)
		}
	}
	return c.Invisible(value.Strings(written))
}
