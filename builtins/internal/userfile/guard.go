package userfile

import (
	"os"
	"path/filepath"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

// session is what a run knows about the files that it has touched.
type session struct {
	missingFolder string          // that setwd could not enter; "" while the guard is down
	created       map[string]bool // files and folders that were not there before this run
	scratch       string
}

// Guard refuses, from now on, to change or delete what was there before the run: the script meant
// to work in a folder that does not exist.
func Guard(in *rt.Interp, missingFolder string) { rt.State[session](in).missingFolder = missingFolder }

// Claim must come before the named file or folder is made, changed in place, moved or deleted. It
// raises an R error if the guard protects it.
func Claim(in *rt.Interp, name string) {
	path := resolveFolder(in.Path(name))
	if isProtected(in, path) || isProtected(in, resolve(path)) {
		panic(refusal(in, name))
	}
	noteIfNew(in, path)
}

// TempDir returns the session's scratch folder, which is removed when the session ends.
func TempDir(in *rt.Interp) string {
	s := rt.State[session](in)
	if s.scratch == "" {
		dir, err := os.MkdirTemp("", "Rtmp")
		if err != nil {
			panic(value.Errorf("cannot create a temporary folder: %s", Reason(err)))
		}
		s.scratch = resolve(dir)
		in.AtClose(func() { _ = os.RemoveAll(dir) })
	}
	return s.scratch
}

func noteIfNew(in *rt.Interp, path string) {
	if _, err := os.Lstat(path); err != nil {
		s := rt.State[session](in)
		if s.created == nil {
			s.created = map[string]bool{}
		}
		s.created[path] = true
	}
}

func isProtected(in *rt.Interp, path string) bool {
	s := rt.State[session](in)
	if s.missingFolder == "" || s.created[path] || s.scratch != "" && strings.HasPrefix(path, s.scratch+string(filepath.Separator)) {
		return false
	}
	_, err := os.Lstat(path)
	return err == nil
}

func refusal(in *rt.Interp, name string) *value.Fault {
	return value.Errorf("will not change or delete '%s': setwd(\"%s\") failed, so this is not the folder that the script meant; fix the setwd line",
		name, rt.State[session](in).missingFolder)
}

// resolve returns the one absolute name of a file, which need not exist, through any links.
func resolve(path string) string {
	path = resolveFolder(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// resolveFolder is resolve for all but the last part of a path.
func resolveFolder(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// ScriptFolder returns the folder of the running script, or else the working directory.
func ScriptFolder(in *rt.Interp) string {
	if in.Script == "" {
		return resolve(in.Path("."))
	}
	return resolve(filepath.Dir(in.Script))
}
