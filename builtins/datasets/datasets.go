// Package datasets has the teaching data of R's datasets package and of the packages that courses
// attach. Each set is one file under data, as saveRDS wrote it, and is decoded when first used.
package datasets

import (
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"embed"
	"io"
	"path"
	"slices"
	"strings"

	"mlr/builtins/internal/rdata"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

//go:embed data
var files embed.FS

// set returns the record of the data set stored as package/name.
func set(file, help string) rt.Datum {
	return rt.Datum{Name: path.Base(file), Help: help, Load: loader(file)}
}

func loader(file string) func(*rt.Interp) value.Value {
	return func(in *rt.Interp) value.Value {
		v, err := decode(in, "data/"+file+".rds")
		if err != nil {
			panic(value.Errorf("cannot read the data set %s: %v", file, err))
		}
		return v
	}
}

// decode reads one file. Small sets are in gzip, which starts quickest, and large ones in bzip2.
func decode(in *rt.Interp, file string) (value.Value, error) {
	stored, err := files.ReadFile(file)
	if err != nil {
		return value.Null, err
	}
	var stream io.Reader
	if bytes.HasPrefix(stored, []byte("BZh")) {
		stream = bzip2.NewReader(bytes.NewReader(stored))
	} else if stream, err = gzip.NewReader(bytes.NewReader(stored)); err != nil {
		return value.Null, err
	}
	plain, err := io.ReadAll(stream)
	if err != nil {
		return value.Null, err
	}
	return (&rdata.Decoder{In: in}).Decode(plain)
}

// UtilsModule is this part of R's utils package.
var UtilsModule = rt.Module{Package: "utils", Builtins: [][]rt.Builtin{{{
	Name:    "data",
	Formals: `..., list = character(), package = NULL, lib.loc = NULL, verbose = getOption("verbose"), envir = .GlobalEnv, overwrite = TRUE`,
	Flags:   rt.Lazy | rt.Invisible, Unsupported: "overwrite",
	Help:    "Copies data sets into the workspace, or lists those that there are.",
	Example: "data(cars)",
	Fn:      data,
}}}}

// members returns the data sets that are loaded under one name.
func members(name string) []string {
	switch name {
	case "state":
		return []string{"state.abb", "state.area", "state.center", "state.division", "state.name", "state.region", "state.x77"}
	case "beavers":
		return []string{"beaver1", "beaver2"}
	case "stackloss":
		return []string{name, "stack.x", "stack.loss"}
	case "UKLungDeaths":
		return []string{"ldeaths", "mdeaths", "fdeaths"}
	}
	return []string{name}
}

// searchedPackages returns the packages that were asked for, or else those attached.
func searchedPackages(c *rt.Call) []string {
	packages := c.Strings("package")
	for _, name := range packages {
		if c.Package(name) == nil {
			panic(value.Errorf("there is no package called ‘%s’", name))
		}
	}
	if len(packages) > 0 {
		return packages
	}
	for _, env := range c.SearchPath() {
		if name, isPackage := strings.CutPrefix(env.Name(), "package:"); isPackage {
			packages = append(packages, name)
		}
	}
	return packages
}

func data(c *rt.Call) value.Value {
	packages, names := searchedPackages(c), slices.Concat(c.Strings("list"), c.DotNames())
	if len(names) == 0 {
		listSets(c, packages)
	}
	for _, name := range names {
		for _, member := range members(name) {
			copySet(c, member, packages)
		}
	}
	return value.Strings(names)
}

func copySet(c *rt.Call, name string, packages []string) {
	owners := c.PackagesWith(name)
	for _, owner := range packages {
		if slices.Contains(owners, owner) {
			c.Environment("envir").Set(name, c.Provided(owner+"::"+name))
			return
		}
	}
	c.Warn("data set ‘%s’ not found", name)
	if len(owners) > 0 {
		c.Note("it is in a package: data(%s, package = \"%s\")", name, owners[0])
	}
}

// listSets writes to standard error, because R shows its list in a pager and not in a script's output.
func listSets(c *rt.Call, packages []string) {
	for entry := range rt.Entries(c.Modules()) {
		if entry.Datum != nil && entry.Package != "base" && slices.Contains(packages, entry.Package) {
			c.PrintErr(format.PadRight(entry.Name, 22) + " " + entry.Datum.Help + "\n")
		}
	}
}
