keyloom: 1
nodes:
  hip: {type: transform}
  face: {type: morph, parent: {from: hip.world}, weights: [0, 0], names: [smile, frown]}
  bones: {type: skeleton, hip: {from: hip.world}}
clips:
  rise:
    markers: {top: 1}
    channels:
      hip.position: {keys: [{at: 0, value: [0, 0, 0]}, {at: 1.5, value: [0, 1, 0]}]}
