package scene

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"testing"
)

var black, red = Colour{A: 255}, Colour{R: 255, A: 255}

const hostile = `</text><script>&"(\)é`

func samplePage() *Page {
	page := &Page{Width: 40, Height: 40}
	page.ClipTo(Rect{0, 0, 20, 40})
	page.Polygon(Rect{10, 10, 30, 30}.Corners(), red, Stroke{})
	page.ClipTo(page.Bounds())
	page.Line([]Point{{2, 2}, {1e12, 2}, {math.NaN(), 0}, {5, 5}}, Stroke{Colour: black, Width: 2, Dashes: "44", Butt: true})
	page.Scatter([]Point{{30, 20}, {math.Inf(1), 0}}, true, func(int) Mark { return Mark{Symbol: 15, Size: 12, Colour: Colour{B: 255, A: 128}} })
	page.Add(&Raster{Rect{36, 36, 40, 40}, image.NewNRGBA(image.Rect(0, 0, 2, 2))})
	page.Write(Font{Size: 3}.Set(hostile, 0).Place(Point{0, 36}, 0, 0, 0, black))
	return page
}

func TestBitmapClipsDashesAndBlends(t *testing.T) {
	pixels := samplePage().Bitmap(Inch, Colour{})
	for at, want := range map[image.Point]color.RGBA{
		{15, 20}: {R: 255, A: 255}, {22, 20}: {}, {30, 20}: {B: 128, A: 128}, {5, 38}: {A: 255}, {13, 38}: {}, {21, 38}: {A: 255},
	} {
		if got := pixels.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
}

func TestSVGKeepsTextAsText(t *testing.T) {
	var parsed struct {
		Text []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(samplePage().SVG(), &parsed); err != nil || !slices.Equal(parsed.Text, []string{hostile}) {
		t.Errorf("got %q, %v", parsed.Text, err)
	}
}

func TestPDFIsIndexedAndMapsItsText(t *testing.T) {
	file := PDF([]*Page{samplePage(), samplePage()})
	for i, entry := range regexp.MustCompile(`(\d{10}) 00000 n`).FindAllSubmatch(file, -1) {
		if offset, _ := strconv.Atoi(string(entry[1])); !bytes.HasPrefix(file[offset:], fmt.Appendf(nil, "%d 0 obj", i+1)) {
			t.Errorf("object %d is not at %d", i+1, offset)
		}
	}
	for _, part := range []string{"/Count 2", "/FontFile2", "><00E9>"} {
		if !bytes.Contains(file, []byte(part)) {
			t.Errorf("the file lacks %s", part)
		}
	}
	if bytes.Contains(file, []byte("<script")) {
		t.Error("the user's text reached the file's syntax")
	}
}

func TestTextHasHelveticasWidths(t *testing.T) {
	if width := (Font{Size: 1000}).Set("x", 0).Width; width != LargestFont/2 {
		t.Errorf("the largest x is %g wide", width)
	}
	if width := (Font{Size: 100}).Set("Hello\n1", 0).Width; math.Abs(width-227.8) > 0.1 {
		t.Errorf("Hello is %g wide", width)
	}
}

func TestLackingFindsACharacterOutsideTheFont(t *testing.T) {
	page := samplePage()
	page.Write(Font{Size: 9}.Set("μ漢", 0).Place(Point{}, 0, 0, 0, black))
	if r, _ := page.Lacking(); r != '漢' {
		t.Errorf("got %q", r)
	}
}
