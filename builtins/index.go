// Package builtins is the index of every function and data set that mlr provides.
package builtins

import (
	"mlr/builtins/base/apply"
	"mlr/builtins/base/factors"
	"mlr/builtins/base/files"
	"mlr/builtins/base/formatting"
	"mlr/builtins/base/frames"
	"mlr/builtins/base/grouping"
	"mlr/builtins/base/language"
	"mlr/builtins/base/maths"
	"mlr/builtins/base/matrix"
	"mlr/builtins/base/printing"
	"mlr/builtins/base/qr"
	"mlr/builtins/base/summary"
	"mlr/builtins/base/system"
	"mlr/builtins/base/tables"
	"mlr/builtins/base/text"
	"mlr/builtins/base/types"
	"mlr/builtins/base/vectors"
	"mlr/builtins/datasets"
	"mlr/builtins/graphics/charts"
	"mlr/builtins/graphics/colours"
	"mlr/builtins/graphics/devices"
	"mlr/builtins/graphics/drawing"
	"mlr/builtins/packages/plyr"
	"mlr/builtins/packages/resourceselection"
	"mlr/builtins/stats/aov"
	"mlr/builtins/stats/basis"
	"mlr/builtins/stats/describe"
	"mlr/builtins/stats/distributions"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/glm"
	"mlr/builtins/stats/htest"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	"mlr/builtins/stats/optimise"
	"mlr/builtins/stats/selection"
	"mlr/builtins/utils/textdata"
	rt "mlr/runtime"
)

// Modules lists the parts of every package.
var Modules = []*rt.Module{
	&basis.SplinesModule,
	&basis.Module,
	&aov.Module,
	&selection.Module,
	&glm.Module,
	&linear.Module,
	&model.Module,
	&formula.BaseModule,
	&formula.Module,
	&qr.Module,
	&language.Module,
	&types.Module,
	&apply.Module,
	&colours.Brewer,
	&colours.Module,
	&devices.Module,
	&drawing.Module,
	&charts.Base,
	&charts.Devices,
	&charts.Module,
	&datasets.DplyrModule,
	&datasets.TidyrModule,
	&datasets.ReshapeModule,
	&datasets.GgplotModule,
	&datasets.CarModule,
	&datasets.BootModule,
	&datasets.MassModule,
	&datasets.UtilsModule,
	&datasets.Module,
	&plyr.Module,
	&vectors.Module,
	&vectors.Utils,
	&vectors.Stats,
	&maths.Module,
	&matrix.Module,
	&system.Module,
	&system.Utils,
	&system.Methods,
	&summary.Module,
	&grouping.StatsModule,
	&grouping.Module,
	&tables.StatsModule,
	&tables.Module,
	&frames.UtilsModule,
	&frames.StatsModule,
	&frames.Module,
	&factors.StatsModule,
	&factors.Module,
	&printing.Module,
	&textdata.Base,
	&textdata.Module,
	&formatting.Stats,
	&text.Tools,
	&text.Utils,
	&files.Tools,
	&files.Utils,
	&files.Module,
	&formatting.Module,
	&text.Module,
	&distributions.Module,
	&distributions.BaseModule,
	&optimise.Module,
	&describe.Module,
	&describe.BaseModule,
	&htest.Module,
	&resourceselection.Module,
}

// NewSession returns an interpreter with every builtin.
func NewSession(config rt.Config) *rt.Interp { return rt.New(config, Modules) }
