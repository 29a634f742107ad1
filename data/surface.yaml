# A beetle walks over tilted, bumpy ground, hops once, and faces the way that it goes.
keyloom: 1
nodes:
  bumps: {type: grid, size: [12, 12], cells-x: 96, cells-z: 96, amplitude: 0.25, wavelength: [4, 4]}
  ground: {type: transform, rotation: {euler: [0, 0, 10]}}

  # The keys are in the ground's space. Those on or just below the surface walk, and the one above it hops.
  path:
    type: track.vec3
    keys:
      - {at: 0, value: [-4, -0.25, -2]}
      - {at: 1, value: [-3, -0.15, -1]}
      - {at: 2, value: [-2, -0.25, 0]}
      - {at: 2.5, value: [0, 1.5, 0]}
      - {at: 3, value: [2, -0.25, 0]}
      - {at: 4, value: [3, -0.15, 1]}
      - {at: 5, value: [4, -0.25, 2]}
    before: linear
    after: linear

  ahead: {type: sample-at.vec3, source: {from: path.value}, offset: 0.1}
  behind: {type: sample-at.vec3, source: {from: path.value}, offset: -0.1}
  way: {type: subtract.vec3, a: {from: ahead.value}, b: {from: behind.value}}

  feet:
    type: on-surface
    mesh: {from: bumps.value}
    surface: {from: ground.world}
    position: {from: path.value}
    heading: {from: way.value}
    hop: 1
  beetle: {type: transform, parent: {from: feet.world}, position: [0, 0.1, 0]}
