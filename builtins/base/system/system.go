// Package system has the functions that concern the session: options, packages, help, time and
// the process.
package system

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// The parts of R's packages that are here.
var (
	Module  = rt.Module{Package: "base", Builtins: [][]rt.Builtin{session, options, timing, attaching, versions, debugging}, Data: versionData}
	Utils   = rt.Module{Package: "utils", Builtins: [][]rt.Builtin{installing, profiling}}
	Methods = rt.Module{Package: "methods", Builtins: [][]rt.Builtin{methods}}

	Compiler = rt.Module{Package: "compiler", Builtins: [][]rt.Builtin{compiling}}
	Parallel = rt.Module{Package: "parallel", Builtins: [][]rt.Builtin{multicore}}
)

var session = []rt.Builtin{
	{
		Name: "commandArgs", Formals: "trailingOnly = FALSE",
		Help: "Gives the arguments that the script was started with.", Example: "commandArgs(trailingOnly = TRUE)",
		Fn: func(c *rt.Call) value.Value {
			if c.Bool("trailingOnly") {
				return value.Strs(c.Args...)
			}
			return value.Strings(append([]string{"mlr", "--file=" + c.Script, "--args"}, c.Args...))
		},
	},
	{
		Name: "interactive", Formals: "", Flags: rt.Primitive,
		Help: "Tells whether a person is typing at the console.", Example: "interactive()",
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.Interactive) },
	},
	{
		Name: "quit", Aliases: "q", Formals: `save = "default", status = 0, runLast = TRUE`,
		Help: "Ends the session.", Example: "if (FALSE) quit()",
		Fn: func(c *rt.Call) value.Value {
			if c.Str("save") == "yes" {
				c.Do("save.image")
			}
			c.Quit(c.Int("status"))
			return value.Null
		},
	},
	{
		Name: "Sys.getenv", Formals: `x = NULL, unset = "", names = NA`,
		Help: "Gives environment variables.", Example: `Sys.getenv("NO_SUCH_VARIABLE", "none")`,
		Fn: getEnvironment,
	},
	{
		Name: "Sys.setenv", Formals: "...", Flags: rt.Invisible,
		Help: "Sets environment variables for this session.", Example: `Sys.setenv(LAB = "3")`,
		Fn: func(c *rt.Call) value.Value {
			given := c.Dots()
			if given.Len() != len(given.Names) {
				panic(value.Errorf("all arguments must be named"))
			}
			for i, name := range given.Names {
				rt.State[overrides](c.Interp).Add(name, value.Strs(c.AsStrings(given.Values[i])...).Share())
			}
			return value.FromBools(value.Map(given.Names, func(string) bool { return true }))
		},
	},
	{
		Name: "Sys.getpid", Formals: "",
		Help: "Gives the number of the process.", Example: "Sys.getpid() > 0",
		Fn: func(*rt.Call) value.Value { return value.Int(os.Getpid()) },
	},
	{
		Name: "nullfile", Formals: "",
		Help: "Names the file that discards what is written to it.", Example: "nullfile()",
		Fn: func(*rt.Call) value.Value { return value.Str(os.DevNull) },
	},
	{
		Name: "Sys.getlocale", Formals: `category = "LC_ALL"`,
		Help: "Gives the locale, which in mlr is always English with UTF-8.", Example: "Sys.getlocale()",
		Fn: func(*rt.Call) value.Value { return value.Str("en_US.UTF-8") },
	},
	{
		Name: "Sys.setlocale", Formals: `category = "LC_ALL", locale = ""`,
		Help: "Asks for another locale, which mlr declines unless it is C for times.", Example: `Sys.setlocale("LC_ALL", "en_US.UTF-8")`,
		Fn: func(c *rt.Call) value.Value {
			if locale := c.Str("locale"); c.Str("category") == "LC_TIME" && (locale == "C" || locale == "POSIX") {
				return value.Str("C") // whose names of days and months are the English ones
			}
			c.Warn("OS reports request to set locale to \"%s\" cannot be honored", c.Str("locale"))
			return value.Str("")
		},
	},
	{
		Name: "Sys.info", Formals: "",
		Help: "Names the operating system and processor.", Example: `Sys.info()[["sysname"]]`,
		Fn: func(*rt.Call) value.Value {
			system := map[string]string{"linux": "Linux", "darwin": "Darwin", "windows": "Windows"}[runtime.GOOS]
			return value.Strs(system, runtime.GOARCH).WithNames([]string{"sysname", "machine"})
		},
	},
	{
		Name: "R.Version", Formals: "",
		Help: "Gives the version of R that mlr follows, in parts.", Example: "R.Version()$major",
		Fn: func(c *rt.Call) value.Value { return version(c.Interp) },
	},
	{
		Name: "gc", Formals: `verbose = getOption("verbose"), reset = FALSE, full = TRUE`, Flags: rt.Invisible,
		Help: "Frees unused memory.", Example: "gc()",
		Fn: func(*rt.Call) value.Value {
			runtime.GC()
			return value.Null
		},
	},
	{
		Name: "mem.maxVSize", Formals: "vsize = 0",
		Help: "Gives the limit on memory in megabytes, after changing it to vsize if that is more than is in use.", Example: "mem.maxVSize()",
		Fn: func(c *rt.Call) value.Value {
			if wanted := c.Float("vsize") * (1 << 20); wanted > 0 {
				heap.SetLimit(int64(min(wanted, 1<<60)))
			}
			return value.Float(float64(heap.Limit()) / (1 << 20))
		},
	},
	{
		Name: "Sys.sleep", Formals: "time", Flags: rt.Invisible,
		Help: "Waits for a number of seconds.", Example: "Sys.sleep(0)",
		Fn: func(c *rt.Call) value.Value {
			c.Flush()
			for left, start := c.Float("time"), time.Now(); time.Since(start).Seconds() < left; c.Poll() {
				time.Sleep(time.Duration(min(0.05, left-time.Since(start).Seconds()) * float64(time.Second)))
			}
			return value.Null
		},
	},
}

// overrides are the environment variables that this session has set, latest last.
type overrides struct{ value.Items }

func getEnvironment(c *rt.Call) value.Value {
	names, set := c.Strings("x"), rt.State[overrides](c.Interp)
	if c.Arg("x").IsNull() {
		names = append(value.Map(os.Environ(), func(pair string) string { return strings.SplitN(pair, "=", 2)[0] }), set.Names...)
		vec.SortStrings(names)
		names = slices.Compact(names)
	}
	out := value.Strings(value.Map(names, func(name string) string {
		text, found := os.LookupEnv(name)
		for i := range set.Names {
			if set.Names[i] == name {
				text, found = rt.NameOf(set.Values[i]), true
			}
		}
		if !found {
			return append(c.Strings("unset"), "")[0]
		}
		return text
	}))
	if c.Arg("names") == value.True || len(names) > 1 && c.Arg("names") != value.False {
		return out.WithNames(value.Strs(names...).Strings())
	}
	return out
}

const versionString = "R version 4.5.3 (2026-03-11)"

func version(*rt.Interp) value.Value {
	return value.Named("major", value.Str("4")).With("minor", value.Str("5.3")).With("language", value.Str("R")).
		With("version.string", value.Str(versionString)).With("engine", value.Str("mlr")).List()
}

var versionData = []rt.Datum{
	{Name: "R.version.string", Help: "The version of R that mlr follows.", Load: func(*rt.Interp) value.Value { return value.Str(versionString) }},
	{Name: "R.version", Help: "The version of R that mlr follows, in parts.", Load: version},
	{Name: "version", Help: "The version of R that mlr follows, in parts.", Load: version},
	{Name: ".Platform", Help: "The kind of operating system, and its separators.", Load: func(*rt.Interp) value.Value {
		kind := "unix"
		if runtime.GOOS == "windows" {
			kind = "windows"
		}
		return value.Named("OS.type", value.Str(kind)).With("file.sep", value.Str("/")).
			With("GUI", value.Str("unknown")).With("path.sep", value.Str(string(os.PathListSeparator))).List()
	}},
}
