# Every node type of format 1 with all its inputs, and a node from a plugin that is not installed.
keyloom: 1
nodes:
  smooth-float: {type: smooth.float}
  smooth-vec4: {type: smooth.vec4}
  smooth-floats: {type: smooth.floats}
  smooth-color: {type: smooth.color}
  smooth-quat: {type: smooth.quat}
  smooth-bool: {type: smooth.bool}
  smooth-int: {type: smooth.int}
  smooth-vec2: {type: smooth.vec2, spatial: true}
  smooth-vec3: {type: smooth.vec3, spatial: true}
  smooth-transform: {type: smooth.transform, spatial: true}
  smooth-matrix: {type: smooth.matrix, spatial: true}
  step-float: {type: step.float}
  step-vec2: {type: step.vec2}
  step-vec3: {type: step.vec3}
  step-vec4: {type: step.vec4}
  step-floats: {type: step.floats}
  step-color: {type: step.color}
  step-quat: {type: step.quat}
  step-transform: {type: step.transform}
  step-matrix: {type: step.matrix}
  step-bool: {type: step.bool}
  step-int: {type: step.int}
  step-string: {type: step.string}
  step-mesh: {type: step.mesh}
  linear-float: {type: linear.float}
  linear-vec2: {type: linear.vec2}
  linear-vec3: {type: linear.vec3}
  linear-vec4: {type: linear.vec4}
  linear-floats: {type: linear.floats}
  linear-color: {type: linear.color}
  linear-quat: {type: linear.quat}
  linear-transform: {type: linear.transform}
  linear-matrix: {type: linear.matrix}
  linear-bool: {type: linear.bool}
  linear-int: {type: linear.int}
  tcb-float: {type: tcb.float, tension: 0, continuity: 0, bias: 0}
  tcb-vec2: {type: tcb.vec2, tension: 0, continuity: 0, bias: 0}
  tcb-vec3: {type: tcb.vec3, tension: 0, continuity: 0, bias: 0}
  tcb-vec4: {type: tcb.vec4, tension: 0, continuity: 0, bias: 0}
  tcb-floats: {type: tcb.floats, tension: 0, continuity: 0, bias: 0}
  tcb-color: {type: tcb.color, tension: 0, continuity: 0, bias: 0}
  tcb-quat: {type: tcb.quat, tension: 0, continuity: 0, bias: 0}
  tcb-transform: {type: tcb.transform, tension: 0, continuity: 0, bias: 0}
  tcb-matrix: {type: tcb.matrix, tension: 0, continuity: 0, bias: 0}
  tcb-bool: {type: tcb.bool, tension: 0, continuity: 0, bias: 0}
  tcb-int: {type: tcb.int, tension: 0, continuity: 0, bias: 0}
  hsv-color: {type: hsv.color}
  oklab-color: {type: oklab.color}
  track-float: {type: track.float, driver: 0.5, interpolator: smooth, default: 0, enabled: true, before: hold, after: hold, frozen: 0, source: 0}
  track-vec2: {type: track.vec2, driver: 0.5, interpolator: smooth, default: [0, 0], enabled: true, before: hold, after: hold, frozen: [0, 0], source: [0, 0]}
  track-vec3: {type: track.vec3, driver: 0.5, interpolator: smooth, default: [0, 0, 0], enabled: true, before: hold, after: hold, frozen: [0, 0, 0], source: [0, 0, 0]}
  track-vec4: {type: track.vec4, driver: 0.5, interpolator: smooth, default: [0, 0, 0, 0], enabled: true, before: hold, after: hold, frozen: [0, 0, 0, 0], source: [0, 0, 0, 0]}
  track-color: {type: track.color, driver: 0.5, interpolator: smooth, default: [0, 0, 0, 1], enabled: true, before: hold, after: hold, frozen: [0, 0, 0, 1], source: [0, 0, 0, 1]}
  track-quat: {type: track.quat, driver: 0.5, interpolator: smooth, default: [0, 0, 0, 1], enabled: true, before: hold, after: hold, frozen: [0, 0, 0, 1], source: [0, 0, 0, 1]}
  track-floats: {type: track.floats, driver: 0.5, interpolator: smooth, default: [], enabled: true, before: hold, after: hold, frozen: [], source: []}
  track-transform: {type: track.transform, driver: 0.5, interpolator: smooth, default: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}, enabled: true, before: hold, after: hold, frozen: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}, source: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
  track-matrix: {type: track.matrix, driver: 0.5, interpolator: smooth, default: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], enabled: true, before: hold, after: hold, frozen: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], source: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  track-bool: {type: track.bool, driver: 0.5, interpolator: step, default: false, enabled: true, before: hold, after: hold, frozen: false, source: false}
  track-int: {type: track.int, driver: 0.5, interpolator: step, default: 0, enabled: true, before: hold, after: hold, frozen: 0, source: 0}
  track-string: {type: track.string, driver: 0.5, interpolator: step, default: "", enabled: true, before: hold, after: hold, frozen: "", source: ""}
  track-mesh: {type: track.mesh, driver: 0.5, interpolator: step, default: {points: [], triangles: []}, enabled: true, before: hold, after: hold, frozen: {points: [], triangles: []}, source: {points: [], triangles: []}}
  value-float: {type: value.float, value: 0}
  value-vec2: {type: value.vec2, value: [0, 0]}
  value-vec3: {type: value.vec3, value: [0, 0, 0]}
  value-vec4: {type: value.vec4, value: [0, 0, 0, 0]}
  value-floats: {type: value.floats, value: []}
  value-color: {type: value.color, value: [0, 0, 0, 1]}
  value-quat: {type: value.quat, value: [0, 0, 0, 1]}
  value-transform: {type: value.transform, value: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
  value-matrix: {type: value.matrix, value: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  value-bool: {type: value.bool, value: false}
  value-int: {type: value.int, value: 0}
  value-string: {type: value.string, value: ""}
  value-mesh: {type: value.mesh, value: {points: [], triangles: []}}
  time: {type: time, driver: 0.5, scale: 1, offset: 0, loop: 0}
  sample-at-float: {type: sample-at.float, source: 0, time: 0.5, offset: 0}
  sample-at-vec2: {type: sample-at.vec2, source: [0, 0], time: 0.5, offset: 0}
  sample-at-vec3: {type: sample-at.vec3, source: [0, 0, 0], time: 0.5, offset: 0}
  sample-at-vec4: {type: sample-at.vec4, source: [0, 0, 0, 0], time: 0.5, offset: 0}
  sample-at-floats: {type: sample-at.floats, source: [], time: 0.5, offset: 0}
  sample-at-color: {type: sample-at.color, source: [0, 0, 0, 1], time: 0.5, offset: 0}
  sample-at-quat: {type: sample-at.quat, source: [0, 0, 0, 1], time: 0.5, offset: 0}
  sample-at-transform: {type: sample-at.transform, source: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}, time: 0.5, offset: 0}
  sample-at-matrix: {type: sample-at.matrix, source: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], time: 0.5, offset: 0}
  sample-at-bool: {type: sample-at.bool, source: false, time: 0.5, offset: 0}
  sample-at-int: {type: sample-at.int, source: 0, time: 0.5, offset: 0}
  sample-at-string: {type: sample-at.string, source: "", time: 0.5, offset: 0}
  sample-at-mesh: {type: sample-at.mesh, source: {points: [], triangles: []}, time: 0.5, offset: 0}
  character: {type: character}
  transform: {type: transform, position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], parent: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  morph: {type: morph, position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], parent: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], weights: [], names: []}
  multiply-matrix: {type: multiply.matrix, a: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], b: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  attach: {type: attach, parent: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], offset: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  invert-matrix: {type: invert.matrix, a: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  transform-point: {type: transform-point, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], point: [0, 0, 0]}
  decompose: {type: decompose, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  split-transform: {type: split.transform, value: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
  join-transform: {type: join.transform, position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
  euler-to-quat: {type: euler-to-quat, degrees: [0, 0, 0]}
  quat-to-euler: {type: quat-to-euler, rotation: [0, 0, 0, 1], near: [0, 0, 0]}
  axis-angle: {type: axis-angle, axis: [0, 0, 0], degrees: 0}
  multiply-quat: {type: multiply.quat, a: [0, 0, 0, 1], b: [0, 0, 0, 1]}
  invert-quat: {type: invert.quat, a: [0, 0, 0, 1]}
  split-vec2: {type: split.vec2, value: [0, 0]}
  split-vec3: {type: split.vec3, value: [0, 0, 0]}
  split-vec4: {type: split.vec4, value: [0, 0, 0, 0]}
  split-quat: {type: split.quat, value: [0, 0, 0, 1]}
  split-color: {type: split.color, value: [0, 0, 0, 1]}
  join-vec2: {type: join.vec2, x: 0, y: 0}
  join-vec3: {type: join.vec3, x: 0, y: 0, z: 0}
  join-vec4: {type: join.vec4, x: 0, y: 0, z: 0, w: 0}
  join-color: {type: join.color, r: 0, g: 0, b: 0, a: 1}
  length-vec2: {type: length.vec2, a: [0, 0]}
  length-vec3: {type: length.vec3, a: [0, 0, 0]}
  length-vec4: {type: length.vec4, a: [0, 0, 0, 0]}
  normalize-vec2: {type: normalize.vec2, a: [0, 0]}
  normalize-vec3: {type: normalize.vec3, a: [0, 0, 0]}
  normalize-vec4: {type: normalize.vec4, a: [0, 0, 0, 0]}
  scale-vec2: {type: scale.vec2, a: [0, 0], factor: 1}
  scale-vec3: {type: scale.vec3, a: [0, 0, 0], factor: 1}
  scale-vec4: {type: scale.vec4, a: [0, 0, 0, 0], factor: 1}
  scale-color: {type: scale.color, a: [0, 0, 0, 1], factor: 1}
  dot-vec2: {type: dot.vec2, a: [0, 0], b: [0, 0]}
  dot-vec3: {type: dot.vec3, a: [0, 0, 0], b: [0, 0, 0]}
  dot-vec4: {type: dot.vec4, a: [0, 0, 0, 0], b: [0, 0, 0, 0]}
  cross-vec3: {type: cross.vec3, a: [0, 0, 0], b: [0, 0, 0]}
  add-float: {type: add.float, a: 0, b: 0}
  add-vec2: {type: add.vec2, a: [0, 0], b: [0, 0]}
  add-vec3: {type: add.vec3, a: [0, 0, 0], b: [0, 0, 0]}
  add-vec4: {type: add.vec4, a: [0, 0, 0, 0], b: [0, 0, 0, 0]}
  add-floats: {type: add.floats, a: [0], b: [0]}
  add-color: {type: add.color, a: [0, 0, 0, 0], b: [0, 0, 0, 0]}
  add-int: {type: add.int, a: 0, b: 0}
  subtract-float: {type: subtract.float, a: 0, b: 0}
  subtract-vec2: {type: subtract.vec2, a: [0, 0], b: [0, 0]}
  subtract-vec3: {type: subtract.vec3, a: [0, 0, 0], b: [0, 0, 0]}
  subtract-vec4: {type: subtract.vec4, a: [0, 0, 0, 0], b: [0, 0, 0, 0]}
  subtract-floats: {type: subtract.floats, a: [0], b: [0]}
  subtract-color: {type: subtract.color, a: [0, 0, 0, 0], b: [0, 0, 0, 0]}
  subtract-int: {type: subtract.int, a: 0, b: 0}
  multiply-float: {type: multiply.float, a: 1, b: 1}
  multiply-vec2: {type: multiply.vec2, a: [1, 1], b: [1, 1]}
  multiply-vec3: {type: multiply.vec3, a: [1, 1, 1], b: [1, 1, 1]}
  multiply-vec4: {type: multiply.vec4, a: [1, 1, 1, 1], b: [1, 1, 1, 1]}
  multiply-floats: {type: multiply.floats, a: [1], b: [1]}
  multiply-color: {type: multiply.color, a: [1, 1, 1, 1], b: [1, 1, 1, 1]}
  multiply-int: {type: multiply.int, a: 1, b: 1}
  divide-float: {type: divide.float, a: 1, b: 1}
  divide-vec2: {type: divide.vec2, a: [1, 1], b: [1, 1]}
  divide-vec3: {type: divide.vec3, a: [1, 1, 1], b: [1, 1, 1]}
  divide-vec4: {type: divide.vec4, a: [1, 1, 1, 1], b: [1, 1, 1, 1]}
  divide-floats: {type: divide.floats, a: [1], b: [1]}
  divide-color: {type: divide.color, a: [1, 1, 1, 1], b: [1, 1, 1, 1]}
  modulo-float: {type: modulo.float, a: 1, b: 1}
  modulo-vec2: {type: modulo.vec2, a: [1, 1], b: [1, 1]}
  modulo-vec3: {type: modulo.vec3, a: [1, 1, 1], b: [1, 1, 1]}
  modulo-vec4: {type: modulo.vec4, a: [1, 1, 1, 1], b: [1, 1, 1, 1]}
  modulo-floats: {type: modulo.floats, a: [1], b: [1]}
  modulo-color: {type: modulo.color, a: [1, 1, 1, 1], b: [1, 1, 1, 1]}
  modulo-int: {type: modulo.int, a: 1, b: 1}
  power-float: {type: power.float, a: 1, b: 1}
  power-vec2: {type: power.vec2, a: [1, 1], b: [1, 1]}
  power-vec3: {type: power.vec3, a: [1, 1, 1], b: [1, 1, 1]}
  power-vec4: {type: power.vec4, a: [1, 1, 1, 1], b: [1, 1, 1, 1]}
  power-floats: {type: power.floats, a: [1], b: [1]}
  power-color: {type: power.color, a: [1, 1, 1, 1], b: [1, 1, 1, 1]}
  minimum-float: {type: minimum.float, a: 0, b: 0}
  minimum-vec2: {type: minimum.vec2, a: [0, 0], b: [0, 0]}
  minimum-vec3: {type: minimum.vec3, a: [0, 0, 0], b: [0, 0, 0]}
  minimum-vec4: {type: minimum.vec4, a: [0, 0, 0, 0], b: [0, 0, 0, 0]}
  minimum-floats: {type: minimum.floats, a: [0], b: [0]}
  minimum-color: {type: minimum.color, a: [0, 0, 0, 0], b: [0, 0, 0, 0]}
  minimum-int: {type: minimum.int, a: 0, b: 0}
  maximum-float: {type: maximum.float, a: 0, b: 0}
  maximum-vec2: {type: maximum.vec2, a: [0, 0], b: [0, 0]}
  maximum-vec3: {type: maximum.vec3, a: [0, 0, 0], b: [0, 0, 0]}
  maximum-vec4: {type: maximum.vec4, a: [0, 0, 0, 0], b: [0, 0, 0, 0]}
  maximum-floats: {type: maximum.floats, a: [0], b: [0]}
  maximum-color: {type: maximum.color, a: [0, 0, 0, 0], b: [0, 0, 0, 0]}
  maximum-int: {type: maximum.int, a: 0, b: 0}
  negate-float: {type: negate.float, a: 0}
  negate-vec2: {type: negate.vec2, a: [0, 0]}
  negate-vec3: {type: negate.vec3, a: [0, 0, 0]}
  negate-vec4: {type: negate.vec4, a: [0, 0, 0, 0]}
  negate-floats: {type: negate.floats, a: [0]}
  negate-color: {type: negate.color, a: [0, 0, 0, 0]}
  negate-int: {type: negate.int, a: 0}
  absolute-float: {type: absolute.float, a: 0}
  absolute-vec2: {type: absolute.vec2, a: [0, 0]}
  absolute-vec3: {type: absolute.vec3, a: [0, 0, 0]}
  absolute-vec4: {type: absolute.vec4, a: [0, 0, 0, 0]}
  absolute-floats: {type: absolute.floats, a: [0]}
  absolute-color: {type: absolute.color, a: [0, 0, 0, 0]}
  absolute-int: {type: absolute.int, a: 0}
  floor-float: {type: floor.float, a: 0}
  floor-vec2: {type: floor.vec2, a: [0, 0]}
  floor-vec3: {type: floor.vec3, a: [0, 0, 0]}
  floor-vec4: {type: floor.vec4, a: [0, 0, 0, 0]}
  floor-floats: {type: floor.floats, a: [0]}
  floor-color: {type: floor.color, a: [0, 0, 0, 0]}
  square-root-float: {type: square-root.float, a: 0}
  square-root-vec2: {type: square-root.vec2, a: [0, 0]}
  square-root-vec3: {type: square-root.vec3, a: [0, 0, 0]}
  square-root-vec4: {type: square-root.vec4, a: [0, 0, 0, 0]}
  square-root-floats: {type: square-root.floats, a: [0]}
  square-root-color: {type: square-root.color, a: [0, 0, 0, 0]}
  multiply-add-float: {type: multiply-add.float, a: 0, b: 1, c: 0}
  multiply-add-vec2: {type: multiply-add.vec2, a: [0, 0], b: [1, 1], c: [0, 0]}
  multiply-add-vec3: {type: multiply-add.vec3, a: [0, 0, 0], b: [1, 1, 1], c: [0, 0, 0]}
  multiply-add-vec4: {type: multiply-add.vec4, a: [0, 0, 0, 0], b: [1, 1, 1, 1], c: [0, 0, 0, 0]}
  multiply-add-floats: {type: multiply-add.floats, a: [0], b: [1], c: [0]}
  multiply-add-color: {type: multiply-add.color, a: [0, 0, 0, 0], b: [1, 1, 1, 1], c: [0, 0, 0, 0]}
  multiply-add-int: {type: multiply-add.int, a: 0, b: 1, c: 0}
  clamp-float: {type: clamp.float, a: 0, minimum: 0, maximum: 1}
  clamp-vec2: {type: clamp.vec2, a: [0, 0], minimum: [0, 0], maximum: [1, 1]}
  clamp-vec3: {type: clamp.vec3, a: [0, 0, 0], minimum: [0, 0, 0], maximum: [1, 1, 1]}
  clamp-vec4: {type: clamp.vec4, a: [0, 0, 0, 0], minimum: [0, 0, 0, 0], maximum: [1, 1, 1, 1]}
  clamp-floats: {type: clamp.floats, a: [0], minimum: [0], maximum: [1]}
  clamp-color: {type: clamp.color, a: [0, 0, 0, 0], minimum: [0, 0, 0, 0], maximum: [1, 1, 1, 1]}
  clamp-int: {type: clamp.int, a: 0, minimum: 0, maximum: 1}
  remap-float: {type: remap.float, a: 0, from-start: 0, from-end: 1, to-start: 0, to-end: 1}
  remap-vec2: {type: remap.vec2, a: [0, 0], from-start: [0, 0], from-end: [1, 1], to-start: [0, 0], to-end: [1, 1]}
  remap-vec3: {type: remap.vec3, a: [0, 0, 0], from-start: [0, 0, 0], from-end: [1, 1, 1], to-start: [0, 0, 0], to-end: [1, 1, 1]}
  remap-vec4: {type: remap.vec4, a: [0, 0, 0, 0], from-start: [0, 0, 0, 0], from-end: [1, 1, 1, 1], to-start: [0, 0, 0, 0], to-end: [1, 1, 1, 1]}
  remap-floats: {type: remap.floats, a: [0], from-start: [0], from-end: [1], to-start: [0], to-end: [1]}
  remap-color: {type: remap.color, a: [0, 0, 0, 0], from-start: [0, 0, 0, 0], from-end: [1, 1, 1, 1], to-start: [0, 0, 0, 0], to-end: [1, 1, 1, 1]}
  mix-float: {type: mix.float, a: 0, b: 0, amount: 0.5}
  mix-vec2: {type: mix.vec2, a: [0, 0], b: [0, 0], amount: 0.5}
  mix-vec3: {type: mix.vec3, a: [0, 0, 0], b: [0, 0, 0], amount: 0.5}
  mix-vec4: {type: mix.vec4, a: [0, 0, 0, 0], b: [0, 0, 0, 0], amount: 0.5}
  mix-color: {type: mix.color, a: [0, 0, 0, 1], b: [0, 0, 0, 1], amount: 0.5}
  mix-quat: {type: mix.quat, a: [0, 0, 0, 1], b: [0, 0, 0, 1], amount: 0.5}
  mix-transform: {type: mix.transform, a: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}, b: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}, amount: 0.5}
  mix-matrix: {type: mix.matrix, a: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], b: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], amount: 0.5}
  mix-bool: {type: mix.bool, a: false, b: false, amount: 0.5}
  mix-int: {type: mix.int, a: 0, b: 0, amount: 0.5}
  mix-floats: {type: mix.floats, a: [], b: [], amount: 0.5}
  sin: {type: sin, degrees: 0, radians: 0}
  cos: {type: cos, degrees: 0, radians: 0}
  tan: {type: tan, degrees: 0, radians: 0}
  asin: {type: asin, a: 0}
  acos: {type: acos, a: 0}
  atan: {type: atan, y: 0, x: 1}
  compare-float: {type: compare.float, a: 0, b: 0, test: less, tolerance: 0}
  compare-int: {type: compare.int, a: 0, b: 0, test: less}
  compare-string: {type: compare.string, a: "", b: "", test: less}
  and: {type: and, a: false, b: false}
  or: {type: or, a: false, b: false}
  not: {type: not, a: false}
  switch-float: {type: switch.float, condition: false, if-true: 0, if-false: 0}
  switch-vec2: {type: switch.vec2, condition: false, if-true: [0, 0], if-false: [0, 0]}
  switch-vec3: {type: switch.vec3, condition: false, if-true: [0, 0, 0], if-false: [0, 0, 0]}
  switch-vec4: {type: switch.vec4, condition: false, if-true: [0, 0, 0, 0], if-false: [0, 0, 0, 0]}
  switch-floats: {type: switch.floats, condition: false, if-true: [], if-false: []}
  switch-color: {type: switch.color, condition: false, if-true: [0, 0, 0, 1], if-false: [0, 0, 0, 1]}
  switch-quat: {type: switch.quat, condition: false, if-true: [0, 0, 0, 1], if-false: [0, 0, 0, 1]}
  switch-transform: {type: switch.transform, condition: false, if-true: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}, if-false: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
  switch-matrix: {type: switch.matrix, condition: false, if-true: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], if-false: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  switch-bool: {type: switch.bool, condition: false, if-true: false, if-false: false}
  switch-int: {type: switch.int, condition: false, if-true: 0, if-false: 0}
  switch-string: {type: switch.string, condition: false, if-true: "", if-false: ""}
  switch-mesh: {type: switch.mesh, condition: false, if-true: {points: [], triangles: []}, if-false: {points: [], triangles: []}}
  choose-float: {type: choose.float, choice: ""}
  choose-vec2: {type: choose.vec2, choice: ""}
  choose-vec3: {type: choose.vec3, choice: ""}
  choose-vec4: {type: choose.vec4, choice: ""}
  choose-floats: {type: choose.floats, choice: ""}
  choose-color: {type: choose.color, choice: ""}
  choose-quat: {type: choose.quat, choice: ""}
  choose-transform: {type: choose.transform, choice: ""}
  choose-matrix: {type: choose.matrix, choice: ""}
  choose-bool: {type: choose.bool, choice: ""}
  choose-int: {type: choose.int, choice: ""}
  choose-string: {type: choose.string, choice: ""}
  choose-mesh: {type: choose.mesh, choice: ""}
  to-float-bool: {type: to-float.bool, a: false}
  to-float-int: {type: to-float.int, a: 0}
  to-int-float: {type: to-int.float, a: 0}
  to-int-bool: {type: to-int.bool, a: false}
  to-bool-float: {type: to-bool.float, a: 0}
  to-bool-int: {type: to-bool.int, a: 0}
  to-vec2-float: {type: to-vec2.float, a: 0}
  to-vec2-vec3: {type: to-vec2.vec3, a: [0, 0, 0]}
  to-vec2-vec4: {type: to-vec2.vec4, a: [0, 0, 0, 0]}
  to-vec2-floats: {type: to-vec2.floats, a: []}
  to-vec3-float: {type: to-vec3.float, a: 0}
  to-vec3-vec2: {type: to-vec3.vec2, a: [0, 0]}
  to-vec3-vec4: {type: to-vec3.vec4, a: [0, 0, 0, 0]}
  to-vec3-floats: {type: to-vec3.floats, a: []}
  to-vec3-color: {type: to-vec3.color, a: [0, 0, 0, 1]}
  to-vec4-float: {type: to-vec4.float, a: 0}
  to-vec4-vec2: {type: to-vec4.vec2, a: [0, 0]}
  to-vec4-vec3: {type: to-vec4.vec3, a: [0, 0, 0]}
  to-vec4-floats: {type: to-vec4.floats, a: []}
  to-vec4-color: {type: to-vec4.color, a: [0, 0, 0, 1]}
  to-vec4-quat: {type: to-vec4.quat, a: [0, 0, 0, 1]}
  to-color-float: {type: to-color.float, a: 0}
  to-color-vec3: {type: to-color.vec3, a: [0, 0, 0]}
  to-color-vec4: {type: to-color.vec4, a: [0, 0, 0, 0]}
  to-color-floats: {type: to-color.floats, a: []}
  to-quat-vec4: {type: to-quat.vec4, a: [0, 0, 0, 0]}
  to-floats-float: {type: to-floats.float, a: 0}
  to-floats-vec2: {type: to-floats.vec2, a: [0, 0]}
  to-floats-vec3: {type: to-floats.vec3, a: [0, 0, 0]}
  to-floats-vec4: {type: to-floats.vec4, a: [0, 0, 0, 0]}
  to-floats-floats: {type: to-floats.floats, a: []}
  to-floats-color: {type: to-floats.color, a: [0, 0, 0, 1]}
  to-floats-quat: {type: to-floats.quat, a: [0, 0, 0, 1]}
  to-floats-transform: {type: to-floats.transform, a: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
  to-floats-matrix: {type: to-floats.matrix, a: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  to-floats-bool: {type: to-floats.bool, a: false}
  to-floats-int: {type: to-floats.int, a: 0}
  to-matrix-vec3: {type: to-matrix.vec3, a: [0, 0, 0]}
  to-matrix-quat: {type: to-matrix.quat, a: [0, 0, 0, 1]}
  to-matrix-transform: {type: to-matrix.transform, a: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
  to-transform-matrix: {type: to-transform.matrix, a: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  to-string-float: {type: to-string.float, a: 0}
  to-string-vec2: {type: to-string.vec2, a: [0, 0]}
  to-string-vec3: {type: to-string.vec3, a: [0, 0, 0]}
  to-string-vec4: {type: to-string.vec4, a: [0, 0, 0, 0]}
  to-string-floats: {type: to-string.floats, a: []}
  to-string-color: {type: to-string.color, a: [0, 0, 0, 1]}
  to-string-quat: {type: to-string.quat, a: [0, 0, 0, 1]}
  to-string-transform: {type: to-string.transform, a: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
  to-string-matrix: {type: to-string.matrix, a: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  to-string-bool: {type: to-string.bool, a: false}
  to-string-int: {type: to-string.int, a: 0}
  set-property-float: {type: set-property.float, object: "", property: "", value: 0}
  set-property-vec2: {type: set-property.vec2, object: "", property: "", value: [0, 0]}
  set-property-vec3: {type: set-property.vec3, object: "", property: "", value: [0, 0, 0]}
  set-property-vec4: {type: set-property.vec4, object: "", property: "", value: [0, 0, 0, 0]}
  set-property-floats: {type: set-property.floats, object: "", property: "", value: []}
  set-property-color: {type: set-property.color, object: "", property: "", value: [0, 0, 0, 1]}
  set-property-quat: {type: set-property.quat, object: "", property: "", value: [0, 0, 0, 1]}
  set-property-transform: {type: set-property.transform, object: "", property: "", value: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
  set-property-matrix: {type: set-property.matrix, object: "", property: "", value: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  set-property-bool: {type: set-property.bool, object: "", property: "", value: false}
  set-property-int: {type: set-property.int, object: "", property: "", value: 0}
  set-property-string: {type: set-property.string, object: "", property: "", value: ""}
  set-property-mesh: {type: set-property.mesh, object: "", property: "", value: {points: [], triangles: []}}
  get-property-float: {type: get-property.float, object: "", property: "", default: 0}
  get-property-vec2: {type: get-property.vec2, object: "", property: "", default: [0, 0]}
  get-property-vec3: {type: get-property.vec3, object: "", property: "", default: [0, 0, 0]}
  get-property-vec4: {type: get-property.vec4, object: "", property: "", default: [0, 0, 0, 0]}
  get-property-floats: {type: get-property.floats, object: "", property: "", default: []}
  get-property-color: {type: get-property.color, object: "", property: "", default: [0, 0, 0, 1]}
  get-property-quat: {type: get-property.quat, object: "", property: "", default: [0, 0, 0, 1]}
  get-property-transform: {type: get-property.transform, object: "", property: "", default: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
  get-property-matrix: {type: get-property.matrix, object: "", property: "", default: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  get-property-bool: {type: get-property.bool, object: "", property: "", default: false}
  get-property-int: {type: get-property.int, object: "", property: "", default: 0}
  get-property-string: {type: get-property.string, object: "", property: "", default: ""}
  get-property-mesh: {type: get-property.mesh, object: "", property: "", default: {points: [], triangles: []}}
  switch-parent-matrix: {type: switch-parent.matrix, initial: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  blend-float: {type: blend.float, weights: []}
  blend-vec2: {type: blend.vec2, weights: []}
  blend-vec3: {type: blend.vec3, weights: []}
  blend-vec4: {type: blend.vec4, weights: []}
  blend-floats: {type: blend.floats, weights: []}
  blend-color: {type: blend.color, weights: []}
  blend-quat: {type: blend.quat, weights: []}
  blend-transform: {type: blend.transform, weights: []}
  blend-matrix: {type: blend.matrix, weights: []}
  blend-bool: {type: blend.bool, weights: []}
  blend-int: {type: blend.int, weights: []}
  change-space-vec3: {type: change-space.vec3, local: [0, 0, 0], space: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], target: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  change-space-quat: {type: change-space.quat, local: [0, 0, 0, 1], space: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], target: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  change-space-transform: {type: change-space.transform, local: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}, space: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], target: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  change-space-matrix: {type: change-space.matrix, local: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], space: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], target: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  shake-float: {type: shake.float, driver: 0.5, base: 0, frequency: 1, seed: 0, octaves: 1, roughness: 0.5, amplitude: 1}
  shake-vec2: {type: shake.vec2, driver: 0.5, base: [0, 0], frequency: 1, seed: 0, octaves: 1, roughness: 0.5, amplitude: [1, 1]}
  shake-vec3: {type: shake.vec3, driver: 0.5, base: [0, 0, 0], frequency: 1, seed: 0, octaves: 1, roughness: 0.5, amplitude: [1, 1, 1]}
  shake-quat: {type: shake.quat, driver: 0.5, base: [0, 0, 0, 1], frequency: 1, seed: 0, octaves: 1, roughness: 0.5, degrees: [5, 5, 5]}
  shake-transform: {type: shake.transform, driver: 0.5, base: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}, frequency: 1, seed: 0, octaves: 1, roughness: 0.5, amplitude: [1, 1, 1], degrees: [5, 5, 5]}
  sine-wave: {type: sine-wave, driver: 0.5, frequency: 1, phase: 0, amplitude: 1, offset: 0}
  triangle-wave: {type: triangle-wave, driver: 0.5, frequency: 1, phase: 0, amplitude: 1, offset: 0}
  sawtooth-wave: {type: sawtooth-wave, driver: 0.5, frequency: 1, phase: 0, amplitude: 1, offset: 0}
  square-wave: {type: square-wave, driver: 0.5, frequency: 1, phase: 0, amplitude: 1, offset: 0, duty: 0.5}
  grid: {type: grid, size: [10, 10], cells-x: 32, cells-z: 32, amplitude: 0, wavelength: [5, 5]}
  transform-mesh: {type: transform-mesh, mesh: {points: [], triangles: []}, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  on-surface: {type: on-surface, mesh: {points: [], triangles: []}, surface: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], position: [0, 0, 0], height: 0, hop: 0, heading: [0, 0, 1], forward-axis: [0, 0, 1], up-axis: [0, 1, 0]}
  look-at: {type: look-at, parent: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], position: [0, 0, 0], rotation: [0, 0, 0, 1], target: [0, 0, 0], up: [0, 1, 0], forward-axis: [0, 0, 1], up-axis: [0, 1, 0], weight: 1}
  two-bone-ik: {type: two-bone-ik, parent: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], root-position: [0, 0, 0], root-rotation: [0, 0, 0, 1], middle-position: [0, 0, 0], middle-rotation: [0, 0, 0, 1], end-position: [0, 0, 0], target: [0, 0, 0], pole: [0, 0, 0], pole-weight: 1, weight: 1}
  strip: {type: strip, driver: 0.5, start: 0, speed: 1, repeat: 1, range-start: 0, range-end: 0, fade-in: 0, fade-out: 0, weight: 1, layer: 0, additive: false, mask: "*", hold: true}
  pose-float: {type: pose.float, port: 0, value: 0}
  pose-vec2: {type: pose.vec2, port: [0, 0], value: [0, 0]}
  pose-vec3: {type: pose.vec3, port: [0, 0, 0], value: [0, 0, 0]}
  pose-vec4: {type: pose.vec4, port: [0, 0, 0, 0], value: [0, 0, 0, 0]}
  pose-floats: {type: pose.floats, port: [], value: []}
  pose-color: {type: pose.color, port: [0, 0, 0, 1], value: [0, 0, 0, 1]}
  pose-quat: {type: pose.quat, port: [0, 0, 0, 1], value: [0, 0, 0, 1]}
  pose-transform: {type: pose.transform, port: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}, value: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
  pose-matrix: {type: pose.matrix, port: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], value: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  pose-bool: {type: pose.bool, port: false, value: false}
  pose-int: {type: pose.int, port: 0, value: 0}
  pose-string: {type: pose.string, port: "", value: ""}
  pose-mesh: {type: pose.mesh, port: {points: [], triangles: []}, value: {points: [], triangles: []}}
  skeleton: {type: skeleton, inverse-binds: []}
  get-morph-weight: {type: get-morph-weight, weights: [], names: [], name: ""}
  set-morph-weight: {type: set-morph-weight, weights: [], names: [], name: "", weight: 0}
  follow-path-vec2: {type: follow-path.vec2, driver: 0.5, speed: 1, duration: 0, start: 0, closed: false, interpolator: smooth, up: [0, 1, 0], forward-axis: [0, 0, 1], up-axis: [0, 1, 0]}
  follow-path-vec3: {type: follow-path.vec3, driver: 0.5, speed: 1, duration: 0, start: 0, closed: false, interpolator: smooth, up: [0, 1, 0], forward-axis: [0, 0, 1], up-axis: [0, 1, 0]}
  follow-path-transform: {type: follow-path.transform, driver: 0.5, speed: 1, duration: 0, start: 0, closed: false, interpolator: smooth, up: [0, 1, 0], forward-axis: [0, 0, 1], up-axis: [0, 1, 0]}
  expression: {type: expression, formula: "0"}
  gltf-source: {type: gltf-source, file: "", names: []}
  gltf-export: {type: gltf-export, end: 0, tolerance: 0.0001, cubic: true}
  traktor-float: {type: traktor.float, tension: 0, continuity: 0, bias: 0}
  traktor-vec2: {type: traktor.vec2, tension: 0, continuity: 0, bias: 0}
  traktor-vec3: {type: traktor.vec3, tension: 0, continuity: 0, bias: 0}
  traktor-vec4: {type: traktor.vec4, tension: 0, continuity: 0, bias: 0}
  traktor-floats: {type: traktor.floats, tension: 0, continuity: 0, bias: 0}
  traktor-color: {type: traktor.color, tension: 0, continuity: 0, bias: 0}
  traktor-angles: {type: traktor-angles, radians: [0, 0, 0]}
  absent: {type: from-elsewhere.float, amount: [1, {from: time.seconds}]}
