# A light goes from blue to yellow by its hue: through aqua and green, and not through grey.
keyloom: 1
nodes:
  tint:
    type: track.color
    interpolator: hsv
    keys:
      - {at: 0, value: "#0000ff"}
      - {at: 2, value: "#ffff00"}
  light: {type: value.color, value: {from: tint.value}}
