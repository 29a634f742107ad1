# A stick figure that idles, runs, attacks, and shoots with its upper body. Its head watches one spot.
keyloom: 1
nodes:
  hips: {type: transform, position: [0, 1, 0]}
  chest: {type: transform, parent: {from: hips.world}, position: [0, 0.45, 0]}
  head: {type: transform, parent: {from: chest.world}, position: [0, 0.25, 0], rotation: {from: gaze.value}}
  arm: {type: transform, parent: {from: chest.world}, position: [-0.2, 0, 0]}
  hand: {type: transform, parent: {from: arm.world}, position: [0, -0.6, 0]}
  left-leg: {type: transform, parent: {from: hips.world}, position: [0.1, 0, 0]}
  left-foot: {type: transform, parent: {from: left-leg.world}, position: [0, -1, 0]}
  right-leg: {type: transform, parent: {from: hips.world}, position: [-0.1, 0, 0]}
  right-foot: {type: transform, parent: {from: right-leg.world}, position: [0, -1, 0]}
  skin:
    type: skeleton
    hips: {from: hips.world}
    chest: {from: chest.world}
    head: {from: head.world}
    arm: {from: arm.world}
    left-leg: {from: left-leg.world}
    right-leg: {from: right-leg.world}

  # Clips that aim at head.rotation arrive here, and the gaze has the last word.
  nod: {type: pose.quat, port: {from: head.rotation}}
  gaze:
    type: look-at
    parent: {from: chest.world}
    position: {from: head.position}
    rotation: {from: nod.value}
    target: [2, 1.7, 2]
    weight: 0.5

clips:
  idle:
    fade: 0.3
    channels:
      hips.position:
        keys: [{at: 0, value: [0, 1, 0]}, {at: 1, value: [0, 0.98, 0]}, {at: 2, value: [0, 1, 0]}]
      head.rotation:
        keys: [{at: 0, value: {euler: [0, 0, 0]}}, {at: 1, value: {euler: [8, 0, 0]}}, {at: 2, value: {euler: [0, 0, 0]}}]
  run:
    fade: 0.2
    markers: {step: [0, 0.3]}
    channels:
      chest.rotation: {keys: [{at: 0, value: {euler: [12, 0, 0]}}]}
      left-leg.rotation:
        keys: [{at: 0, value: {euler: [-40, 0, 0]}}, {at: 0.3, value: {euler: [40, 0, 0]}}, {at: 0.6, value: {euler: [-40, 0, 0]}}]
      right-leg.rotation:
        keys: [{at: 0, value: {euler: [40, 0, 0]}}, {at: 0.3, value: {euler: [-40, 0, 0]}}, {at: 0.6, value: {euler: [40, 0, 0]}}]
      arm.rotation:
        keys: [{at: 0, value: {euler: [-30, 0, 0]}}, {at: 0.3, value: {euler: [30, 0, 0]}}, {at: 0.6, value: {euler: [-30, 0, 0]}}]
  attack:
    markers: {hit: 0.4}
    channels:
      arm.rotation:
        keys:
          - {at: 0, value: {euler: [0, 0, 0]}}
          - {at: 0.3, value: {euler: [-160, 0, 0]}}
          - {at: 0.4, value: {euler: [-60, 0, 0]}}
          - {at: 0.8, value: {euler: [0, 0, 0]}}
      chest.rotation:
        keys: [{at: 0, value: {euler: [0, 0, 0]}}, {at: 0.4, value: {euler: [15, 30, 0]}}, {at: 0.8, value: {euler: [0, 0, 0]}}]
  shoot:
    markers: {fire: 0.2}
    channels:
      arm.rotation:
        keys: [{at: 0, value: {euler: [-90, 0, 0]}}, {at: 0.2, value: {euler: [-90, 0, 0]}}, {at: 0.25, value: {euler: [-105, 0, 0]}}, {at: 0.5, value: {euler: [-90, 0, 0]}}]
      left-leg.rotation: {keys: [{at: 0, value: {euler: [-15, 0, 0]}}], note: "A stance, which a mask can leave out."}

controllers:
  hero:
    start: idle
    states:
      idle:
        transition: 0.3
        steps: [{play: idle, repeat: 0}]
        responses: [{event: move, state: run}]
      run:
        transition: 0.2
        steps: [{play: run, repeat: 0}]
        responses: [{event: halt, state: idle}]
      attack:
        transition: 0.1
        steps:
          - {play: attack, fade-out: 0.15}
          - {wait-marker: hit}
          - {emit: strike, payload: {damage: 12}}
        responses: [{event: shoot, ignore: true}]
    # These hold in every state that has no response of its own.
    responses:
      - {event: attack, state: attack, return: true, return-transition: 0.15}
      - event: shoot
        active: keep
        steps:
          - {play: shoot, layer: 1, mask: {subtree: chest}, fade-in: 0.1, fade-out: 0.2}
          - {wait-marker: fire}
          - {emit: bullet}
