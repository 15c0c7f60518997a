package system

import (
	"math"
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var attaching = []rt.Builtin{
	{
		Name:    "library",
		Formals: `package, help, pos = 2, lib.loc = NULL, character.only = FALSE, logical.return = FALSE, warn.conflicts, quietly = FALSE, verbose = getOption("verbose"), mask.ok, exclude, include.only, attach.required = missing(include.only)`,
		Flags:   rt.Lazy | rt.Invisible,
		Help:    "Attaches one of the packages built into mlr.", Example: "library(MASS)",
		Fn: func(c *rt.Call) value.Value {
			if found := c.Has("package") && attach(c); c.Bool("logical.return") {
				return value.Bool(found)
			}
			return attachedPackages(c)
		},
	},
	{
		Name:    "require",
		Formals: "package, lib.loc = NULL, quietly = FALSE, warn.conflicts, character.only = FALSE, mask.ok, exclude, include.only, attach.required = missing(include.only)",
		Flags:   rt.Lazy | rt.Invisible,
		Help:    "Attaches a package and tells whether mlr has it.", Example: "require(MASS)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(attach(c)) },
	},
	{
		Name: "requireNamespace", Formals: "package, ..., quietly = FALSE", Flags: rt.Invisible,
		Help: "Tells whether mlr has a package.", Example: `requireNamespace("MASS")`,
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.Package(c.Str("package")) != nil) },
	},
	{
		Name: "asNamespace", Aliases: "getNamespace loadNamespace", Formals: "ns, ...",
		Help: "Gives the environment of a package.", Example: `asNamespace("stats")`,
		Fn: func(c *rt.Call) value.Value { return mustPackage(c, rt.NameOf(c.At(0))).Value() },
	},
	{
		Name: "::", Aliases: ":::", Formals: "pkg, name", Flags: rt.Primitive | rt.Lazy,
		Help: "Gives a function or data set of a package without attaching it.", Example: "stats::setNames(1, 'a')",
		Fn: func(c *rt.Call) value.Value {
			pkg, name := rt.NameOf(c.Expr("pkg")), rt.NameOf(c.Expr("name"))
			if v, found := mustPackage(c, pkg).Get(name); found {
				return v
			}
			if others := c.PackagesWith(name); slices.ContainsFunc(others, func(other string) bool { return bringsAlong(c, pkg, other) }) {
				return c.Provided(name)
			}
			panic(value.Errorf("'%s' is not an exported object from 'namespace:%s'", name, pkg).
				WithHint("mlr has only part of %s; `mlr help %s` lists it", pkg, pkg))
		},
	},
	{
		Name: "search", Formals: "",
		Help: "Lists the attached packages and data.", Example: "search()",
		Fn: func(c *rt.Call) value.Value {
			names := value.Map(c.SearchPath(), (*rt.Env).Name)
			return value.Strings(slices.Insert(names, len(names)-1, "Autoloads"))
		},
	},
	{
		Name: "loadedNamespaces", Formals: "",
		Help: "Lists the attached packages.", Example: "loadedNamespaces()",
		Fn: attachedPackages,
	},
	{
		Name: ".libPaths", Formals: "new, include.site = TRUE",
		Help: "Lists the folders of packages, of which mlr has none.", Example: ".libPaths()",
		Fn: func(*rt.Call) value.Value { return value.Strs() },
	},
	{
		Name: ".packages", Formals: "all.available = FALSE, lib.loc = NULL", Flags: rt.Invisible,
		Help: "Lists the attached packages, or all that mlr has.", Example: "print(.packages())",
		Fn: func(c *rt.Call) value.Value {
			if c.Bool("all.available") {
				return value.Strings(c.PackageNames())
			}
			return attachedPackages(c)
		},
	},
	{
		Name: "isNamespaceLoaded", Formals: "name", Help: "Tells whether a package is attached.", Example: `isNamespaceLoaded("stats")`,
		Fn: func(c *rt.Call) value.Value {
			return value.Bool(slices.Contains(attachedPackages(c).Strings(), c.Str("name")))
		},
	},
}

var installing = []rt.Builtin{
	{
		Name: "install.packages", Aliases: "update.packages remove.packages", Formals: "pkgs, lib, repos, ...", Flags: rt.Lazy | rt.Invisible,
		Help: "Does nothing, since mlr's packages are built in.", Example: `install.packages("MASS")`,
		Fn: func(c *rt.Call) value.Value {
			c.Note("%s() does nothing: mlr's packages are built in", c.Name())
			return value.Null
		},
	},
	{
		Name: "installed.packages", Formals: "lib.loc = NULL, ...",
		Help: "Lists the packages that mlr has.", Example: "rownames(installed.packages())",
		Fn: func(c *rt.Call) value.Value {
			names := c.PackageNames()
			return value.Strs(names...).WithDim(len(names), 1).WithDimNames(names, []string{"Package"})
		},
	},
	{
		Name: "packageVersion", Formals: "pkg, lib.loc = NULL",
		Help: "Gives the version of a package that mlr follows.", Example: `packageVersion("stats")`,
		Fn: func(c *rt.Call) value.Value {
			name, version := c.Str("pkg"), c.Do("getRversion")
			if mustPackage(c, name); !slices.Contains(rt.DefaultPackages, name) {
				_, rest, found := strings.Cut(followedVersions, " "+name+"=")
				if !found {
					panic(value.Errorf("mlr follows no one version of %s", name))
				}
				version = asVersions(c, value.Str(strings.Fields(rest)[0]))
			}
			return version.WithClass("package_version", "numeric_version")
		},
	},
	{
		Name: "citation", Formals: `package = "base", lib.loc = NULL, auto = NULL`, Unsupported: "package",
		Help: "Gives the reference for the version of R that mlr follows.", Example: "citation()",
		Fn: func(*rt.Call) value.Value { return value.Str(citationOfR).WithClass("citation", "bibentry") },
	},
	{
		Name: "print.citation", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints a reference.",
		Fn: func(c *rt.Call) value.Value {
			c.Print(c.Str("x"))
			return c.Arg("x")
		},
	},
	{
		Name: "memory.limit", Formals: "size = NA", Help: "Gives Inf, as R does outside Windows; see mem.maxVSize.", Example: "memory.limit()",
		Fn: func(c *rt.Call) value.Value {
			c.Warn("'memory.limit()' is Windows-specific")
			return value.Float(math.Inf(1))
		},
	},
	{
		Name: "compareVersion", Formals: "a, b",
		Help: "Gives -1, 0 or 1 as one version is before, equal to or after another.", Example: `compareVersion("1.9", "1.10")`,
		Fn: func(c *rt.Call) value.Value {
			parts := func(name string) []int32 { return asVersions(c, value.Str(c.Str(name))).At(0).Ints() }
			return value.Float(float64(slices.Compare(parts("a"), parts("b"))))
		},
	},
	{
		Name: "sessionInfo", Formals: "package = NULL",
		Help: "Gives the version and the attached packages.", Example: "sessionInfo()",
		Fn: func(c *rt.Call) value.Value {
			return value.Named("R.version", c.Provided("R.version")).With("attached", attachedPackages(c)).List().WithClass("sessionInfo")
		},
	},
	{
		Name: "print.sessionInfo", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints the version and the attached packages.",
		Fn: func(c *rt.Call) value.Value {
			c.Printf("mlr, following %s\n\nattached packages:\n", versionString)
			c.Do("print", c.At(0).Field("attached"))
			return c.At(0)
		},
	},
}

func attach(c *rt.Call) bool {
	name := rt.NameOf(c.Expr("package"))
	if c.Bool("character.only") || name == "" {
		name = rt.NameOf(vec.As(c, c.Arg("package"), value.Character))
	}
	if name == "" {
		panic(value.Errorf("'package' must be of length 1"))
	}
	found := c.AttachPackage(name, leftOut(c, name)...)
	if !found {
		guess := ""
		if near := rt.Nearest(name, c.PackageNames()); near != "" {
			guess = " (did you mean " + near + "?)"
		}
		c.Note("mlr does not have the package %s%s; going on without it", name, guess)
	}
	return found
}

// leftOut returns the names of a package that are not to be attached.
func leftOut(c *rt.Call, pkg string) []string {
	if env := c.Package(pkg); env != nil && c.Has("include.only") {
		wanted := c.Strings("include.only")
		return slices.DeleteFunc(env.Names(), func(name string) bool { return slices.Contains(wanted, name) })
	}
	return slices.Clone(c.AsStrings(c.Opt("exclude")))
}

func attachedPackages(c *rt.Call) value.Value {
	var names []string
	for _, env := range c.SearchPath() {
		if name, ok := strings.CutPrefix(env.Name(), "package:"); ok {
			names = append(names, name)
		}
	}
	return value.Strings(names)
}

func mustPackage(c *rt.Call, name string) *rt.Env {
	env := c.Package(name)
	if env == nil {
		panic(&value.Fault{
			Message: "there is no package called ‘" + name + "’", Class: "packageNotFoundError",
			Hint: "mlr does not have this package; `mlr help` lists those it has",
		})
	}
	return env
}

// bringsAlong reports whether attaching pkg attaches other, whose names it then offers too.
func bringsAlong(c *rt.Call, pkg, other string) bool {
	return slices.ContainsFunc(c.Modules(), func(m *rt.Module) bool { return m.Package == pkg && slices.Contains(m.Attaches, other) })
}
