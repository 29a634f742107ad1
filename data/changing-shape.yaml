# A flat sheet pops to hills, and then to the same hills made taller. Only the mesh that shows is built.
keyloom: 1
nodes:
  sheet: {type: grid}
  hills: {type: grid, cells-x: 32, cells-z: 32, amplitude: 0.2}
  stretch: {type: transform, scale: [1, 3, 1]}
  peaks: {type: transform-mesh, mesh: {from: hills.value}, matrix: {from: stretch.world}}
  shape:
    type: track.mesh
    keys:
      - {at: 0, value: {from: sheet.value}}
      - {at: 1, value: {from: hills.value}}
      - {at: 2, value: {from: peaks.value}}
  foot: {type: on-surface, mesh: {from: shape.value}, position: [0.1, 1, 0.2]}
