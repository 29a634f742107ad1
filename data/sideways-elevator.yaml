# An elevator goes up, sideways and up, stopping at each corner, and then creeps on with no hitch.
keyloom: 1
nodes:
  path:
    type: track.vec3
    keys:
      - {at: 0f, value: [0, 0, 0], in: ease, out: ease}
      - {at: 20f, value: [0, 3, 0], in: ease, out: ease}
      - {at: 40f, value: [2, 3, 0], in: ease, out: ease}
      - {at: 60f, value: [2, 6, 0]}
      - {at: 80f, value: [2, 6.5, 0]}
  cabin: {type: transform, position: {from: path.value}}
