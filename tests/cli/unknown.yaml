keyloom: 1
nodes:
  odd: {type: trak.float}
  fine: {type: time}
