# A sphere jumps, lands, and bounces up again.
keyloom: 1
nodes:
  height:
    type: track.float
    keys:
      - {at: 0f, value: 0}
      - {at: 7f, value: 10}
      - {at: 14f, value: 0}
      - {at: 18f, value: 6}
  place: {type: join.vec3, z: {from: height.value}}
  sphere: {type: transform, position: {from: place.value}}
