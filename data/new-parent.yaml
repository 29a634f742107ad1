# A hopping bird has been put on a cart that was already there. Its own keys are as they were.
keyloom: 1
nodes:
  drive:
    type: track.vec3
    keys: [{at: 2, value: [5, 0, 0]}, {at: 4, value: [9, 0, 0]}]
  cart:
    type: transform
    position: {from: drive.value}
    rotation: {euler: [0, 90, 0]}
  hop:
    type: track.vec3
    keys:
      - {at: 0, value: [7, 0, 0]}
      - {at: 1, value: [7, 2, 1], easing: bounce-out}
      - {at: 2, value: [7, 0, 2]}
  # The inverse of the cart's world, as it was when the bird got on.
  perch:
    type: attach
    parent: {from: cart.world}
    offset: [0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, -5, 1]
  bird: {type: transform, position: {from: hop.value}, parent: {from: perch.value}}
