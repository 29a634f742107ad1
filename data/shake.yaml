# A camera bobs along, and is shaken by a blast at one second. A warning lamp blinks.
keyloom: 1
nodes:
  bob: {type: sine-wave, frequency: 2, amplitude: 0.05, offset: 1.7}
  eye: {type: join.vec3, y: {from: bob.value}, z: 5}

  blast:
    type: track.float
    interpolator: linear
    keys: [{at: 1, value: 0}, {at: 1.125, value: 1}, {at: 3, value: 0}]
  distance: {type: scale.vec3, a: [0.2, 0.2, 0], factor: {from: blast.value}}
  angle: {type: scale.vec3, a: [2, 2, 6], factor: {from: blast.value}}

  jolt: {type: shake.vec3, base: {from: eye.value}, amplitude: {from: distance.value}, frequency: 12, octaves: 3}
  wobble: {type: shake.quat, degrees: {from: angle.value}, frequency: 8, seed: 7}
  camera: {type: transform, position: {from: jolt.value}, rotation: {from: wobble.value}}

  lamp: {type: square-wave, duty: 0.25, amplitude: 0.5, offset: 0.5}
