package files

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"

	"mlr/builtins/internal/conn"
	"mlr/builtins/internal/rdata"
	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// maxExpansion is how many elements the compact sequences in one file may have.
const maxExpansion = 1 << 28

var saving = []rt.Builtin{
	{
		Name: "load", Formals: "file, envir = parent.frame(), verbose = FALSE", Flags: rt.Invisible,
		Help:    "Loads the variables in an .rda or .RData file.",
		Example: `x <- 1:3; path <- tempfile(); save(x, file = path); load(path)`,
		Fn:      load,
	},
	{
		Name: "save", Flags: rt.Invisible | rt.Lazy, Unsupported: "eval.promises",
		Formals: `..., list = character(), file = stop("'file' must be specified"), ascii = FALSE, version = NULL, envir = parent.frame(), compress = isTRUE(!ascii), compression_level, eval.promises = TRUE, precheck = TRUE`,
		Help:    "Saves variables in a file that load reads.", Example: `x <- 1:3; save(x, file = tempfile())`,
		Fn: func(c *rt.Call) value.Value {
			names := slices.Concat(c.Strings("list"), c.DotNames())
			if len(names) == 0 && !c.Has("list") {
				c.Warn("nothing specified to be save()d")
			}
			return save(c, names, c.Environment("envir"))
		},
	},
	{
		Name: "save.image", Formals: `file = ".RData", version = NULL, ascii = FALSE, compress = !ascii, safe = TRUE`, Flags: rt.Invisible,
		Help: "Saves every global variable.", Example: "save.image(tempfile())",
		Fn: func(c *rt.Call) value.Value { return save(c, c.Global.Names(), c.Global) },
	},
	{
		Name: "readRDS", Formals: "file, refhook = NULL", Unsupported: "refhook",
		Help: "Reads one value from an .rds file.", Example: "path <- tempfile(); saveRDS(1:3, path); readRDS(path)",
		Fn: readObject,
	},
	{
		Name: "saveRDS", Formals: `object, file = "", ascii = FALSE, version = NULL, compress = TRUE, refhook = NULL`,
		Flags: rt.Invisible, Unsupported: "refhook",
		Help: "Saves one value in a file that readRDS reads.", Example: "saveRDS(1:3, tempfile())",
		Fn: func(c *rt.Call) value.Value { return writePacked(c, encode(c, c.Arg("object"))) },
	},
	{
		Name: "serialize", Formals: "object, connection, ascii = FALSE, xdr = TRUE, version = NULL, refhook = NULL", Unsupported: "xdr refhook",
		Help: "Turns a value into bytes.", Example: "length(serialize(1:3, NULL))",
		Fn: func(c *rt.Call) value.Value {
			data := encode(c, c.Arg("object"))
			if c.Arg("connection").IsNull() {
				return value.Bytes(data)
			}
			conn.Write(c.Interp, c.Arg("connection"), false, string(data))
			return value.Null
		},
	},
	{
		Name: "unserialize", Formals: "connection, refhook = NULL", Unsupported: "refhook",
		Help: "Turns bytes from serialize back into a value.", Example: "unserialize(serialize(1:3, NULL))",
		Fn: readObject,
	},
}

func readObject(c *rt.Call) value.Value {
	if c.At(0).Kind() == value.Raw {
		return decode(c, "the raw vector", c.At(0).Bytes(), 0, "one saved R object")
	}
	con := conn.For(c.Interp, c.At(0), conn.Stdin)
	return decode(c, con.Description, con.Content(), 0, "one saved R object")
}

func decode(c *rt.Call, name string, data []byte, start int, wanted string) value.Value {
	decoder := rdata.Decoder{In: c.Interp, Expansion: maxExpansion, Restore: func(list value.Value) value.Value {
		// R's own family functions call compiled code, so they are made again.
		if name, args, ok := rdata.FamilyCall(list); ok {
			c.Try(func() { list = c.DoWith(name, args) })
		}
		return list
	}}
	v, err := decoder.Decode(data[start:])
	if errors.Is(err, rdata.ErrFormat) {
		panic(userfile.Mismatch(name, data, wanted))
	}
	if err != nil {
		panic(value.Errorf("cannot read '%s': %v", name, err))
	}
	return v
}

func load(c *rt.Call) value.Value {
	const wanted = "a saved R workspace"
	con, env := conn.For(c.Interp, c.Arg("file"), conn.Stdin), c.Environment("envir")
	data := con.Content()
	if !bytes.HasPrefix(data, []byte("RD")) {
		panic(userfile.Mismatch(con.Description, data, wanted))
	}
	saved := decode(c, con.Description, data, bytes.IndexByte(data, '\n')+1, wanted)
	if !saved.IsNull() && (saved.Kind() != value.Pairlist || saved.Names() == nil) {
		panic(value.Errorf("loaded data is not in pair list form"))
	}
	if c.Bool("verbose") {
		c.Print("Loading objects:\n")
	}
	for i, name := range saved.Names() {
		if env.Set(name, saved.At(i)); c.Bool("verbose") {
			c.Print("  " + name + "\n")
		}
	}
	return value.Strs(saved.Names()...)
}

func formatVersion(c *rt.Call) int {
	if c.Arg("version").IsNull() {
		return 3
	}
	if version := c.Int("version"); version == 2 || version == 3 {
		return version
	}
	panic(rt.Invalid("version"))
}

func encode(c *rt.Call, v value.Value) []byte {
	return rdata.Encode(c.Interp, v, formatVersion(c), c.Bool("ascii"))
}

func save(c *rt.Call, names []string, env *rt.Env) value.Value {
	var items value.Items
	for _, name := range names {
		v, ok := env.Lookup(name)
		if !ok {
			panic(value.Errorf("object ‘%s’ not found", name))
		}
		items.Add(name, v)
	}
	data := encode(c, items.Pairlist())
	return writePacked(c, append([]byte("RD"+string(data[:1])+strconv.Itoa(formatVersion(c))+"\n"), data...))
}

// writePacked writes to the argument file, which it compresses if it is a name.
func writePacked(c *rt.Call, data []byte) value.Value {
	con := conn.For(c.Interp, c.Arg("file"), conn.Stdout)
	if c.Arg("file").Kind() == value.Character {
		if c.Str("file") == "" {
			panic(value.Errorf("'file' must be non-empty string"))
		}
		if c.Arg("compress").Kind() == value.Character {
			con.Class = c.Choice("compress", "gzip", "bzip2", "xz")[:2] + "file"
		} else if c.Bool("compress") {
			con.Class = "gzfile"
		}
	}
	con.Send(false, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	return value.Null
}
