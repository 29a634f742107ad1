keyloom: 1
fps: 10
nodes:
  t:
    type: track.float
    keys: [{at: 0, value: 0}, {at: 1, value: 8}]
  v: {type: join.vec2, x: {from: t.value}, y: 0.1}
  =name, "odd": {type: track.string, default: '=1+1'}
  steps:
    type: track.int
    keys: [{at: 0, value: 0}, {at: 8f, value: 1}]
