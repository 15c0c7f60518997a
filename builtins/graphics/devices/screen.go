package devices

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/userfile"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// screenResolution is the pixels to the inch of the PNG files of the default device.
const screenResolution = 120

// screen collects the pages of every default device of a session, so that closing one loses none.
type screen struct {
	width, height float64 // in inches; zero for the default
	folder        string  // for PNG files; "" for Rplots.pdf
	isCaptured    bool
	isDue         bool // the files will be written at the end of the session
	pages         []*screenPage
}

type screenPage struct {
	*scene.Page
	device *Device
	taken  int // the number of items when it was last taken
}

// SaveTo sends the pages of the default device to numbered PNG files in dir, in place of Rplots.pdf.
func SaveTo(in *rt.Interp, dir string) { sessionOf(in).screen.folder, _ = filepath.Abs(in.Path(dir)) }

// Capture keeps the pages of the default device for TakePages, and writes no file. The size is in
// inches. It may be called again, to change the size of later pages.
func Capture(in *rt.Interp, width, height float64) {
	s := sessionOf(in)
	s.screen.isCaptured, s.screen.width, s.screen.height = true, width, height
	for _, d := range s.open {
		if d.isScreen {
			d.Width, d.Height = width*scene.Inch, height*scene.Inch
		}
	}
}

// Page is a captured plot, as it stood when it was taken.
type Page struct {
	// IsUpdate says that the page was taken before, and has been added to since.
	IsUpdate bool
	drawing  scene.Page
}

// PNG renders the page with the given number of pixels to the inch.
func (p Page) PNG(resolution float64) []byte { return p.drawing.PNG(resolution) }

// SVG renders the page as an element that can stand alone or inside HTML.
func (p Page) SVG() []byte { return p.drawing.SVG() }

// Outline describes what is on the page, for tests.
func (p Page) Outline() string { return p.drawing.Outline() }

// TakePages returns the captured pages that were drawn or changed since the last call.
func TakePages(in *rt.Interp) []Page {
	s := &sessionOf(in).screen
	if !s.isCaptured {
		return nil
	}
	var changed []Page
	var live []*screenPage
	for _, page := range s.pages {
		if len(page.Items) > page.taken {
			changed = append(changed, Page{page.taken > 0, onPaper(page.Page)})
			page.taken = len(page.Items)
		}
		if page.device.page == page.Page {
			live = append(live, page)
		}
	}
	s.pages = live
	return changed
}

// onPaper returns the page with a white background in place of none.
func onPaper(page *scene.Page) scene.Page {
	copied := *page
	if copied.Background.A == 0 {
		copied.Background = scene.Colour{R: 255, G: 255, B: 255, A: 255}
	}
	return copied
}

func (s *screen) newDevice(in *rt.Interp) *Device {
	if !s.isDue {
		s.isDue = true
		path, _ := filepath.Abs(in.Path("Rplots.pdf"))
		in.AtClose(func() { s.write(in, path) })
	}
	d := &Device{
		Width: cmp.Or(s.width, 7) * scene.Inch, Height: cmp.Or(s.height, 7) * scene.Inch, PointSize: 12,
		name: "pdf", isScreen: true, onClose: func() {},
	}
	d.onStart = func(page *scene.Page) { s.pages = append(s.pages, &screenPage{Page: page, device: d}) }
	return d
}

func (s *screen) write(in *rt.Interp, path string) {
	switch n := len(s.pages); {
	case n == 0 || s.isCaptured:
	case s.folder == "":
		save(path, File{Format: "pdf"}.render(in, value.Map(s.pages, func(p *screenPage) *scene.Page { return p.Page })))
		in.Note("%d page%s of plots saved in %s", n, format.Plural(n), path)
	default:
		if err := os.MkdirAll(s.folder, 0o777); err != nil {
			panic(value.Errorf("cannot save the plots: %v", err))
		}
		for i, page := range s.pages {
			paper := onPaper(page.Page)
			save(filepath.Join(s.folder, fmt.Sprintf("plot%03d.png", i+1)), File{Format: "png", Resolution: screenResolution}.render(in, []*scene.Page{&paper}))
		}
		in.Note("%d plot%s saved in %s", n, format.Plural(n), s.folder)
	}
}

// save writes a file of mlr's own naming, which every run replaces.
func save(path string, content []byte) {
	if err := os.WriteFile(path, content, 0o666); err != nil {
		panic(value.Errorf("cannot open file '%s'", path).WithHint("%s", userfile.Reason(err)))
	}
}
