# A scene as a person writes one. Saving must give it back byte for byte.
keyloom: 1 # the format
fps: 25

nodes:
  # Above the lift, with a ü.
  lift: # beside its name
    Type: track.vec3
    note: |
      Two lines,
      # and this one is no comment.
    keys:
      # The ground floor.
      - {at: 0f, value: [0, 0.0, 0]} # beside a key
      - at: 50f # beside a field
        value: [0, 3e0, 0]
        out: {slope: [0, 1, 0], weight: .5}
      - {value: [0, 6, 0], at: 100f, easing: QUAD_IN}
      # - {at: 150f, value: [0, 9, 0]}

  lamp: &lamp {type: value.color, value: '#ff8000'} # warm
  twin: *lamp
  cold:
    <<: *lamp # as above
    note: "not # a comment"
  cabin:
    type: transform
    rotation: {euler: [0, 90, 0]}
    position: {from: lift.value}
    parent: [
      1.0, 0, 0, 0, # x
      0, 1, 0, 0,
      0, 0, 1, 0,
      0, 0, 0, 1
    ]
  rest:
    type: value.transform
    value:
      position: [0, 0, 0] # home
      rotation: {euler: [0, 90, 0]}
      scale: [2, 2, 2]
  dense:
    type: track.float
    columns:
      at: [0, 1] # seconds
      value: [5, 6]
  # From a plugin that is not here.
  odd:
    type: wobble.mesh
    range: {from: 0, to: 1}
    along: {from: lift.value}
    keys:
    - {at: 0, value: {from: cabin.world}}
  reader: {type: value.float, value: {from: odd.size}}
# The end.
