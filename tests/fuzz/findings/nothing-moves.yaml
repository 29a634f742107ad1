# Nothing reads the time, and nothing plays the clip.
keyloom: 1
nodes: {a: {type: transform}}
clips: {c: {channels: {a.position: {keys: [{at: 0, value: [1, 2, 3]}]}}}}
