# An elevator goes up, waits with its doors open, and goes up again.
keyloom: 1
fps: 24
nodes:
  lift:
    type: track.vec3
    keys:
      - {at: 0f, value: [0, 0, 0]}
      - {at: 48f, value: [0, 3, 0]}
      - {at: 120f, value: [0, 3, 0]} # Equal keys make an exact hold.
      - {at: 168f, value: [0, 6, 0]}

  # How far the doors are open.
  doors:
    type: track.float
    keys:
      - {at: 48f, value: 0, easing: quad-out}
      - {at: 72f, value: 1}
      - {at: 96f, value: 1}
      - {at: 120f, value: 0}

  cabin:
    type: transform
    position: {from: lift.value}

  slide: {type: join.vec3, x: {from: doors.value}}
  door:
    type: transform
    position: {from: slide.value}
    parent: {from: cabin.world}

  # Driven by the cabin's height, and not by time.
  place: {type: split.vec3, value: {from: cabin.position}}
  sign:
    type: track.string
    driver: {from: place.y}
    keys:
      - {at: 0, value: ground}
      - {at: 1.5, value: first}
      - {at: 4.5, value: second}
