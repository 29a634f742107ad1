%YAML 1.1
---
# Every feature of format 1. This folder is never edited: all later versions must read it as this one does.
keyloom: 1
fps: 30000/1001

models:
  plain: figure.gltf
  hero:
    file: figure.gltf
    note: a second use of the same file
    position: [2, 0, 0]
    scale: {from: size.value}
    knee.scale: [3, 3, 3]

nodes:
  # Every value type, in every spelling.
  hexadecimal: {type: value.float, value: 0x1F}
  grouped: {type: value.float, value: "1_000.5"}
  frames: {type: value.float, value: 30f}
  whole: {type: value.int, value: 9007199254740993}
  truth: {type: value.bool, value: yes}
  "a.b: ü":
    type: value.string
    note: |
      Names are free text,
      and so are notes.
    value: "=1+1 \"quoted\"\n"
  pair: {type: value.vec2, value: [.5, -2]}
  size: {type: value.vec3, value: [2, 2, 2]}
  four: {type: value.vec4, value: [1, 2, 3, 4]}
  list: {type: value.floats, value: [1, 2, 3, 4, 5]}
  rgb: &colour {type: value.color, value: [1, 0.5, 0]}
  twin: *colour
  hex: {<<: *colour, value: "#ff000033"}
  by-numbers: {type: value.quat, value: [0, 0, 0, 2]}
  by-axis: {type: value.quat, value: {axis: [0, 2, 0], angle: 180}}
  by-euler: {type: value.quat, value: {euler: [90, 0, 90]}}
  place: {type: value.transform, value: {position: [1, 2, 3], rotation: {euler: [0, 0, 0]}, scale: [2, 2, 2]}}
  basis: {type: value.matrix, value: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1]}
  shape: {type: value.mesh, value: {points: [[0, 0, 0], [0, 0, 1], [1, 0, 0]], triangles: [[0, 1, 2]]}}
  copy: {type: value.string, value: {from: "a.b: ü.value"}}

  # Tracks.
  clock: {type: time, scale: 2}
  smooth:
    type: track.float
    keys: &ramp [{at: 0, value: 0}, {at: 2, value: 8}]
  driven: {type: track.float, interpolator: linear, driver: {from: clock.seconds}, keys: *ramp}
  frozen: {type: track.float, enabled: false, frozen: 7, default: 3, source: {from: clock.seconds}, keys: *ramp}
  keyless: {type: track.float, default: 3}
  extended: {type: track.float, interpolator: linear, before: linear, after: offset, keys: *ramp}
  looped: {type: track.float, interpolator: linear, before: mirror, after: repeat, keys: *ramp}
  spline: {type: tcb.float, tension: 0.5}
  shared: {type: track.float, interpolator: {from: spline.value}, keys: *ramp}
  in-place:
    type: track.vec2
    interpolator: {type: tcb, bias: 0.25}
    keys: [{at: 0, value: [0, 0]}, {at: 1, value: [1, 3], tcb: [0.5, -0.5, 0]}, {at: 3, value: [4, 0]}]
  sloped: {type: track.float, keys: [{at: 0, value: 0, slope: 4}, {at: 2, value: 0, slope: 4}]}
  handles:
    type: track.float
    keys:
      - {at: 0, value: 0, out: {slope: 4, weight: 0.5}}
      - {at: 1, value: 2, in: ease, out: linear}
      - {at: 1.5, value: 3, in: auto, out: step}
      - {at: 2, value: 9, active: false}
      - {at: 2.25, value: 1, easing: bounce-out, snap: true}
      - {at: 3, value: 5, in-slope: 1, in-weight: 0.25}
  linked:
    type: track.float
    interpolator: linear
    keys:
      - {at: 0, value: {from: hexadecimal.value}}
      - {at: {between: 0.5}, value: {between: 0.25}}
      - {at: {from: frames.value}, value: 39}
  columns:
    type: track.vec3
    interpolator: {type: smooth, spatial: false}
    columns:
      at: [0, 30f, 3]
      value: [[0, 0, 0], [0, 3, 0], [1, 3, 1]]
      out-slope: [[6, 0, 0], ~, ~]
      easing: [~, quad-in-out, ~]
  turn:
    type: track.quat
    keys:
      - {at: 0, value: [0, 0, 0, 1], out: {spin: [0, 1, 0, 0]}}
      - {at: 1, value: {euler: [0, 90, 0]}, out-spin: [1, 0, 0, 0]}
      - {at: 3, value: {euler: [90, 90, 0]}}
  roll:
    type: track.transform
    keys:
      - {at: 0, value: {}, pivot: [1, 0, 0]}
      - {at: 2, value: {rotation: {axis: [0, 0, 1], angle: -90}}, relative: true}
  hue: {type: track.color, interpolator: hsv, keys: &tints [{at: 0, value: "#0000ff"}, {at: 1, value: [1, 1, 0, 1]}]}
  even: {type: track.color, interpolator: oklab, keys: *tints}
  word: {type: track.string, interpolator: step, keys: [{at: 0, value: one}, {at: 1, value: two}]}

  # Ports that a node is given, other times, and strips.
  pick: {type: choose.float, choice: {from: word.value}, one: 1, two: {from: smooth.value}}
  lag: {type: sample-at.float, source: {from: smooth.value}, offset: -0.5}
  formula: {type: expression, formula: a * b + 1, a: 2, b: {from: clock.seconds}}
  cast: {type: character, main: {from: smooth.value}}
  light: {type: set-property.float, object: lamp, property: intensity, value: {from: smooth.value}}
  arm: {type: value.float, value: 100}
  leg: {type: value.float}
  tail: {type: value.float}
  wag: {type: strip, clip: swish, start: 0.25, speed: 2, repeat: 3, fade-in: 0.5, mask: [{match: "t*", weight: 0.5}]}

clips:
  swish:
    channels: {tail.value: {interpolator: linear, keys: *ramp}}
  idle:
    note: it loops
    duration: 1
    channels:
      arm.value: {interpolator: linear, after: hold, columns: {at: [0, 1], value: [0, 1]}}
      leg.value: {enabled: false, keys: *ramp}
  attack:
    fade: 0.125
    markers: {start: 0, hit: [0.25, 15f]}
    channels:
      arm.value: {interpolator: linear, keys: [{at: 0, value: 10}, {at: 1, value: 20}]}
      leg.value: {keys: [{at: 0, value: 0}, {at: 1, value: -1}]}

controllers:
  figure: {model: hero, start: hop, idle: hop, loop: [hop], blend: 0.25}
  statue: {model: plain, start: hop, hold: hop}
  fighter:
    note: every step and every response
    start: idle
    responses: [{event: noise, ignore: true}]
    states:
      idle:
        transition: 0.25
        steps: [{play: idle, repeat: 0, id: rest}]
        responses:
          - {event: attack, state: attack, return: true, return-transition: 0.5, fade-out: 0.125}
          - {event: twitch, active: keep, steps: [{play: attack, layer: 1, additive: true, weight: 0.5, sync: {target: rest, mode: time}}]}
          - {event: later, enqueue: true, steps: [{emit: queued}]}
          - {event: quit, active: stop, fade-out: 0.25, steps: [{stop: "*"}]}
      attack:
        responses: [{event: attack, consume: true}, {event: again, state: attack, force: true}]
        steps:
          - {play: attack, id: swing, speed: 2, fade-in: 0, fade-out: 0.125, mask: [arm, {subtree: leg}]}
          - {wait-marker: hit, target: swing}
          - {emit: strike, payload: {damage: 12, tags: [heavy, "7", true]}}
          - parallel:
              - sequence: [{wait-frame: 20, target: swing}, {stop: swing, fade-out: 0.25}]
              - {wait: 0.5}
          - {wait-event: go}
          - {play: attack, range: [start, 0.5], speed: -1, wait: true}
      gone:
        steps: [{play: attack, range: {end: hit}}]
        next: idle
...
