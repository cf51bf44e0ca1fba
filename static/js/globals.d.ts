// The types that many scripts use, beside those in types.js. Declaring them here spares each script its imports.

type Scene = import("lab/model/scene.js").Scene
type Sketch = import("lab/drawing/sketch.js").Sketch
type Path = import("lab/drawing/sketch.js").Path
type Box = import("lab/drawing/sketch.js").Box
type Viewport = import("lab/picture/viewport.js").Viewport
type PointSet = import("lab/model/network.js").PointSet
type Network = import("lab/model/network.js").Network
type Words = import("lab/wording/card-words.js").Words
type FrameBuffer = import("lab/playback/frames.js").FrameBuffer
type Lab = import("lab/state/lab.js").Lab
type Connection = import("lab/state/connection.js").Connection
type Watcher = import("lab/state/connection.js").Watcher
type Run = import("lab/playback/run.js").Run
type Head = import("lab/model/heads.js").Head
type Unit = import("lab/model/unit-names.js").Unit
type Marks = import("lab/drawing/sketch.js").Marks
type Label = import("lab/drawing/sketch.js").Label
type Chart = import("lab/drawing/chart.js").Chart
type Field = import("lab/picture/field.js").Field
type Stage = import("lab/picture/stage.js").Stage
type Drawing = import("lab/picture/kinds/kinds.js").Drawing
type FigureView = import("lab/figures/registry.js").View
