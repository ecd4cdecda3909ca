# The things and steps of figure 6 of Courtemanche et al., under the paper's names.
things:
  pantry13: {}
  pantry1: {}
  refrigerator: {longest: 5 min}
  sink tap: {unattended: 5 min}
  stove: {verbs: [start, stop], unattended: 30 min}

tasks:
  pasta:
    room: kitchen
    parts:
      prepare pasta:
        steps:
          take cauldron: {using: pantry13, hands_full: yes}
          fill cauldron: {using: sink tap, takes: 30 s, hands_full: yes}
          drop cauldron: {takes: 5 s}
          start stove: {starts: stove, takes: 5 s}
          wait for boil: {wait: 10 min}
      prepare sauce:
        after: []
        steps:
          take a bowl: {using: pantry13}
          take spaghetti sauce: {using: refrigerator}
          open spaghetti sauce: {takes: 20 s, fails: 0.2}
          pour spaghetti sauce: {takes: 30 s}
          drop spaghetti sauce: {using: refrigerator}
          drop bowl: {takes: 5 s}
      rinse pasta:
        after: [prepare pasta]
        steps:
          take strainer: {using: pantry1, hands_full: yes}
          rinse pasta: {using: sink tap, takes: 40 s, hands_full: yes}
          drop strainer: {takes: 5 s}
          stop stove: {stops: stove, takes: 5 s}
