package spec

import (
	"github.com/rnggen/rnggen/internal/blueprint"
	"github.com/rnggen/rnggen/spec/internal/engine"
	"github.com/rnggen/rnggen/spec/internal/profile"
)

// catalogue has the default generator first.
var catalogue = []*blueprint.Generator{
	profile.Native("philox4x32-10", "Philox4x32-10, with the words of cuRAND and rocRAND", engine.Philox4x32(10).Block()),
	profile.NvfuserPhilox(),
	profile.RocrandPhilox(),
	profile.TorchMPS210(),
}
