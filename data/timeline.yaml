# Clips laid out on a timeline, which can be scrubbed: a lamp pulses, flares, and flickers on top of both.
keyloom: 1
nodes:
  lamp: {type: value.float, value: 0.1}
  pulsing: {type: strip, clip: pulse, repeat: 3, fade-in: 0.5, fade-out: 1}
  flaring: {type: strip, clip: flare, start: 2, fade-in: 1}
  flickering: {type: strip, clip: flicker, start: 1, repeat: 10, layer: 1, additive: true, hold: false}
clips:
  pulse:
    channels:
      lamp.value: {keys: [{at: 0, value: 0.2}, {at: 0.5, value: 0.6}, {at: 1, value: 0.2}]}
  flare:
    channels:
      lamp.value: {keys: [{at: 0, value: 0.5}, {at: 1.5, value: 1}, {at: 2, value: 0.8}]}
  flicker:
    channels:
      lamp.value: {interpolator: step, keys: [{at: 0, value: 0}, {at: 0.1, value: -0.1}, {at: 0.2, value: 0}]}
