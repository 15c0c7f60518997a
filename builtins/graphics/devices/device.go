// Package devices keeps a session's graphics devices. A device only records pages; nothing is
// rendered until a file is due.
package devices

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Device is an open graphics device.
type Device struct {
	Width, Height float64 // in points
	PointSize     float64
	Background    scene.Colour
	Serial        int // no two devices of a session have the same

	name     string
	number   int
	isScreen bool
	page     *scene.Page
	onStart  func(*scene.Page) // told of each new page
	onClose  func()
}

// Page returns the page being drawn, or nil before the first.
func (d *Device) Page() *scene.Page { return d.page }

// NewPage starts a page.
func (d *Device) NewPage(background scene.Colour) *scene.Page {
	d.page = &scene.Page{Width: d.Width, Height: d.Height, Background: background}
	d.onStart(d.page)
	return d.page
}

// session is the devices of one interpreter.
type session struct {
	open    []*Device // by number
	current *Device
	opened  int
	screen  screen
}

func sessionOf(in *rt.Interp) *session { return rt.State[session](in) }

// Current returns the device to draw on, which it opens if there is none.
func Current(in *rt.Interp) *Device {
	s := sessionOf(in)
	if s.current == nil {
		s.add(in, s.screen.newDevice(in))
	}
	return s.current
}

func (s *session) add(in *rt.Interp, d *Device) {
	const most = 63
	if len(s.open) == most {
		panic(value.Errorf("too many open devices").WithHint("close each with dev.off()"))
	}
	at := 0
	for at < len(s.open) && s.open[at].number == at+2 {
		at++
	}
	s.opened++
	d.number, d.Serial = at+2, s.opened
	s.open, s.current = slices.Insert(s.open, at, d), d
	in.AtClose(func() { s.close(d) })
}

// from returns the first device with at least this number, going round; nil if none is open.
func (s *session) from(number int) *Device {
	if len(s.open) == 0 {
		return nil
	}
	return s.open[max(0, slices.IndexFunc(s.open, func(d *Device) bool { return d.number >= number }))]
}

func (s *session) close(d *Device) {
	at := slices.Index(s.open, d)
	if at < 0 {
		return
	}
	if s.open = slices.Delete(s.open, at, at+1); s.current == d {
		s.current = s.from(d.number)
	}
	finish := d.onClose
	*d = Device{}
	finish()
}

// File describes where a device writes and how large its pages are.
type File struct {
	Format        string // "pdf", "postscript", "svg", "png", "jpeg", "tiff" or "bmp"
	Name          string // may hold a format for the page number, such as %03d; "" writes nothing
	Width, Height float64
	Resolution    float64 // pixels to the inch
	Quality       int     // of a JPEG
	OneFile       bool    // a PDF holds all the pages
	PointSize     float64
	Background    scene.Colour
}

func (f File) isBitmap() bool {
	return f.Format != "pdf" && f.Format != "svg" && f.Format != "postscript"
}

func (f File) check(in *rt.Interp) {
	const mostPoints, mostPixels = 200 * scene.Inch, 1e8
	if !(f.Width > 0 && f.Height > 0 && f.Resolution > 0 && f.PointSize > 0) {
		panic(value.Errorf("invalid width, height, resolution or point size"))
	}
	pixels := f.Width * f.Height * f.Resolution * f.Resolution / (scene.Inch * scene.Inch)
	if f.isBitmap() && pixels > mostPixels || max(f.Width, f.Height) > 10*mostPoints {
		panic(value.Errorf("unable to start %s() device", f.Format).WithHint("a page may have 100 million pixels, and sides of 2000 inches"))
	}
	if info, err := os.Stat(filepath.Dir(in.Path(f.Name))); f.Name != "" && (err != nil || !info.IsDir()) {
		panic(value.Errorf("cannot open file '%s'", f.Name).WithHint("there is no folder '%s'", filepath.Dir(f.Name)))
	}
}

func (f File) render(in *rt.Interp, pages []*scene.Page) []byte {
	for _, page := range pages {
		if r, ok := page.Lacking(); ok && f.Format != "svg" {
			in.Note("the font of plots lacks '%c', which is drawn as a box; an SVG file can show it", r)
			break
		}
	}
	switch f.Format {
	case "png":
		return pages[0].PNG(f.Resolution)
	case "jpeg":
		return pages[0].JPEG(f.Resolution, f.Quality)
	case "tiff":
		return pages[0].TIFF(f.Resolution)
	case "bmp":
		return pages[0].BMP(f.Resolution)
	case "postscript":
		return scene.PostScript(pages)
	case "svg":
		return pages[0].SVG()
	}
	return scene.PDF(pages)
}

// numbered puts a page's number into a file name that asks for it.
func numbered(name string, number int) string {
	if !strings.Contains(name, "%") {
		return name
	}
	return regexp.MustCompile(`%%|%0?\d?d`).ReplaceAllStringFunc(name, func(verb string) string {
		if verb == "%%" {
			return "%"
		}
		return fmt.Sprintf(verb, number)
	})
}

func (f File) newDevice(in *rt.Interp) *Device {
	var pending []*scene.Page
	folder, written := in.Path(filepath.Dir(f.Name)), 0
	folder, _ = filepath.Abs(folder) // the script may change its working directory
	flush := func() {
		pages := pending
		if pending = nil; f.Name != "" && (len(pages) > 0 || f.Format == "pdf" && written == 0) {
			if written++; len(pages) == 0 {
				pages = []*scene.Page{{Width: f.Width, Height: f.Height}}
			}
			userfile.Write(in, filepath.Join(folder, numbered(filepath.Base(f.Name), written)), f.render(in, pages))
		}
	}
	start := func(page *scene.Page) {
		if len(pending) > 0 && (!f.OneFile || f.Name == "") {
			flush()
		}
		pending = append(pending, page)
	}
	return &Device{Width: f.Width, Height: f.Height, PointSize: f.PointSize, Background: f.Background, name: f.Format, onStart: start, onClose: flush}
}

// Write draws one page straight into a file, and leaves the open devices as they are.
func Write(in *rt.Interp, f File, draw func(*scene.Page)) {
	f.check(in)
	d := f.newDevice(in)
	draw(d.NewPage(f.Background))
	d.onClose()
}
