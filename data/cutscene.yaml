# Three acts: a camera flies in, a boss comes through a door, and the camera circles the winner.
keyloom: 1
nodes:
  hero: {type: transform, position: [0, 0, -4], rotation: {from: glance.value}}
  boss: {type: transform, position: [0, 0, 14]}
  door: {type: transform, position: [1.5, 0, 10]}
  lamp: {type: value.float, value: 0, note: The light behind the door.}
  glance: {type: look-at, position: {from: hero.position}, target: {from: boss.position}, rotation: {euler: [0, 120, 0]}, weight: 0}

  # Acts move the dolly, or hand the camera to the orbit, and choose whom it watches.
  camera: {type: transform, position: {from: mount.value}, rotation: {from: aim.value}}
  fov: {type: value.float, value: 60}
  aim: {type: look-at, position: {from: camera.position}, target: {from: subject.value}}
  subject: {type: choose.vec3, choice: hero, hero: {from: hero.position}, boss: {from: boss.position}}
  mount: {type: choose.vec3, choice: dolly, dolly: [0, 2, -9], orbit: {from: around-hero.value}}
  around-hero: {type: add.vec3, a: {from: hero.position}, b: {from: orbit.value}}
  orbit:
    type: follow-path.vec3
    driver: 0
    duration: 1
    closed: true
    interpolator: tcb
    keys: [{at: 0, value: [0, 2, -5]}, {at: 1, value: [5, 2, 0]}, {at: 2, value: [0, 2, 5]}, {at: 3, value: [-5, 2, 0]}]

clips:
  INTRO:
    markers: {title: 1}
    channels:
      mount.choice: {keys: [{at: 0, value: dolly}]}
      subject.choice: {keys: [{at: 0, value: hero}]}
      mount.dolly: {keys: [{at: 0, value: [-40, 18, -10]}, {at: 3, value: [-10, 6, -16]}, {at: 5, value: [0, 2, -5]}]}
      hero.position: {keys: [{at: 0, value: [0, 0, -4]}, {at: 5, value: [0, 0, 0]}]}
      fov.value: {keys: [{at: 0, value: 35}, {at: 5, value: 60}]}
  BOSS_ENTER:
    duration: 10
    markers: {creak: 0.5, roar: 7}
    channels:
      mount.choice: {keys: [{at: 0, value: dolly}]}
      subject.choice: {keys: [{at: 0, value: hero}, {at: 2, value: boss}]}
      mount.dolly: {keys: [{at: 0, value: [0, 2, -5]}, {at: 4, value: [5, 1, 2]}, {at: 8, value: [3, 0.5, 0]}]}
      door.rotation: {keys: [{at: 0.5, value: {euler: [0, 0, 0]}}, {at: 3, value: {euler: [0, 90, 0]}}]}
      lamp.value: {keys: [{at: 1, value: 0}, {at: 4, value: 1}]}
      boss.position: {keys: [{at: 2, value: [0, 0, 14]}, {at: 7, value: [0, 0, 4]}]}
      glance.weight: {keys: [{at: 3, value: 0}, {at: 4, value: 1}]}
  VICTORY:
    markers: {fanfare: 0}
    channels:
      mount.choice: {keys: [{at: 0, value: orbit}]}
      subject.choice: {keys: [{at: 0, value: hero}]}
      orbit.driver: {interpolator: linear, keys: [{at: 0, value: 0}, {at: 8, value: 1}]}
