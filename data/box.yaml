# A box, 2 wide, rolls over two of its edges. The later keys count from the first, and go along with it.
keyloom: 1
nodes:
  roll:
    type: track.transform
    keys:
      - {at: 0, value: {position: [0, 1, 0]}, pivot: [1, -1, 0]}
      - {at: 1, value: {rotation: {euler: [0, 0, -90]}}, relative: true, pivot: [1, 1, 0]}
      - {at: 2, value: {rotation: {euler: [0, 0, -90]}}, relative: true}
  parts: {type: split.transform, value: {from: roll.value}}
  box:
    type: transform
    position: {from: parts.position}
    rotation: {from: parts.rotation}
