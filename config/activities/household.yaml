version: 1

tasks:
  laundry:
    doing: doing the laundry
    room: laundry room
    per_day: 0.3
    cost: 2
    lapses: 6 h
    parts:
      wash:
        steps:
          load the washing: {using: washing machine door, takes: 2 min}
          add detergent: {takes: 30 s}
          start the washing machine: {starts: washing machine, takes: 15 s, times: 2}
          wait for the wash: {wait: 30 min}
      dry:
        steps:
          take the washing out: {using: washing machine door, takes: 2 min, within: 4 h}
          hang up the washing: {takes: 8 min}

  phone call:
    doing: making a phone call
    everyday: relaxing
    room: living room
    per_day: 1
    parts:
      call:
        steps:
          look up the number: {takes: 40 s, fails: 0.1, optional: true}
          dial the number: {starts: phone, takes: 20 s, fails: 0.1, times: 2}
          talk: {takes: 5 min, hands: 1}
          hang up: {stops: phone, takes: 3 s, within: 2 h}

  watching a film:
    everyday: relaxing
    room: living room
    per_day: 1
    parts:
      start:
        steps:
          turn on the tv: {starts: tv}
          choose a film: {takes: 2 min, fails: 0.2}
      watch:
        steps:
          watch the film: {wait: 90 min, optional: true}
          turn off the tv: {stops: tv, within: 12 h}
