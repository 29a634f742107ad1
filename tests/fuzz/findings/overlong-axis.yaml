keyloom: 1
nodes:
  box: {type: transform, parent: [3e38, 3e38, 0, 0, -1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
