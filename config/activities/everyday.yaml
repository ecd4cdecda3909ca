# The classes that the recogniser tells apart, and that a reminder's `unless:` may name.
version: 1

everyday:
  sleeping:
    rooms: [bedroom]
    hours: [21:00-01:00]
    shortest: 5 h
    longest: 10 h
    uses: [bed]
    movement: still
  cooking:
    rooms: [kitchen]
    hours: [06:30-09:30, 11:30-13:30, 16:30-19:30]
    shortest: 3 min
    longest: 45 min
    per_day: 3
    uses: [fridge, freezer, pantry, cupboard, drawer, stove, oven, microwave, toaster, kettle,
           coffee maker, tap]
    movement: busy
  eating:
    rooms: [dining room, kitchen, living room]
    hours: [07:00-10:00, 12:00-14:00, 17:00-20:00]
    shortest: 8 min
    longest: 40 min
    per_day: 3
    movement: some
  washing up:
    rooms: [kitchen]
    hours: [07:30-10:30, 12:30-14:30, 17:30-21:00]
    shortest: 2 min
    longest: 15 min
    per_day: 1.5
    uses: [tap, dishwasher, cupboard, drawer]
    movement: busy
  taking medicine:
    rooms: [kitchen, bathroom, bedroom]
    hours: [07:00-10:00, 18:00-22:00]
    shortest: 30 s
    longest: 3 min
    per_day: 2
    uses: [pillbox]
    movement: some
  bathroom use:
    rooms: [bathroom]
    hours: [00:00-00:00]
    shortest: 1 min
    longest: 20 min
    per_day: 7
    uses: [toilet, tap, shower]
    movement: busy
  relaxing:
    rooms: [living room]
    shortest: 15 min
    longest: 3 h
    per_day: 5
    uses: [tv, phone]
    movement: still
  out:
    hours: [08:30-17:30]
    shortest: 15 min
    longest: 5 h
    per_day: 0.8
    uses: [door]
    movement: none
