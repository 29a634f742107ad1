# A figure watches a ball come near, and puts its hand on it once it is within reach.
keyloom: 1
nodes:
  ball:
    type: track.vec3
    keys: [{at: 0, value: [3, 2, 4]}, {at: 2, value: [0.3, 1.3, 0.4]}]
  chest: {type: transform, position: [0, 1.4, 0], rotation: {euler: [0, 20, 0]}}

  gaze:
    type: look-at
    parent: {from: chest.world}
    position: {from: head.position}
    target: {from: ball.value}
  head: {type: transform, parent: {from: chest.world}, position: [0, 0.3, 0], rotation: {from: gaze.value}}

  arm:
    type: two-bone-ik
    parent: {from: chest.world}
    root-position: {from: shoulder.position}
    middle-position: {from: elbow.position}
    end-position: {from: hand.position}
    target: {from: ball.value}
    pole: [1, 0, -1] # The elbow points down and back.
  shoulder: {type: transform, parent: {from: chest.world}, position: [0.2, 0, 0], rotation: {from: arm.root}}
  elbow: {type: transform, parent: {from: shoulder.world}, position: [0.3, 0, 0], rotation: {from: arm.middle}}
  hand: {type: transform, parent: {from: elbow.world}, position: [0.3, 0, 0]}
