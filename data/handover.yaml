# A cup stands on a table, is carried by a hand from 1 s, and is put down on a tray at 3 s.
keyloom: 1
nodes:
  reach:
    type: track.vec3
    keys:
      - {at: 0, value: [-2, 2, 0]}
      - {at: 1, value: [0, 1, 0], in: ease, out: ease}
      - {at: 3, value: [4, 1, 0], in: ease, out: ease}
      - {at: 4, value: [4, 3, 0]}
  hand: {type: transform, position: {from: reach.value}}
  serve:
    type: track.vec3
    keys: [{at: 3, value: [4, 0, 0]}, {at: 5, value: [4, 0, 6]}]
  tray: {type: transform, position: {from: serve.value}}
  holder:
    type: switch-parent.matrix
    keys:
      - {at: 1, value: {from: hand.world}}
      - {at: 3, value: {from: tray.world}}
  cup: {type: transform, position: [0, 1, 0], parent: {from: holder.value}}
  waiter: {type: character, hand: {from: hand.position}, tray: {from: tray.position}, cup: {from: holder.value}}
