# The testbed's five tasks, over the shipped library. Cooking, eating and cleaning are one meal.
version: 1

things:
  oats:
  raisins:
  sugar:
  bowl:
  spoon:
  pot:
  phone book:
  medicine container: {medicine: true}

tasks:
  phone call:
    room: dining room
    per_day: 3
    parts:
      call:
        steps:
          look up the number: {using: phone book, takes: 2 min, optional: true}
          dial the number: {starts: phone, times: 1}
          hang up: {stops: phone, within: 30 min}

  hand washing:
    room: kitchen
    per_day: 6
    parts:
      wash:
        steps:
          wash your hands: {using: tap, takes: 30 s}

  oatmeal:
    room: kitchen
    per_day: 1
    cost: 10
    parts:
      # The item sensors miss many a lift, and people fetch these at any point.
      fetch the food:
        steps:
          take the oats: {using: oats, optional: true}
          take the raisins: {using: raisins, optional: true, after: []}
          take the sugar: {using: sugar, optional: true, after: []}
      fetch the dishes:
        after: []
        steps:
          take the pot: {using: pot, optional: true}
          take the bowl: {using: bowl, optional: true, after: []}
          take the spoon: {using: spoon, optional: true, after: []}
      cook:
        after: []
        steps:
          measure the water: {using: tap, optional: true}
          turn on the stove: {starts: stove, after: []}
          turn off the stove: {stops: stove, within: 20 min, skipped: 0.3}
      eat:
        steps:
          fetch the medicine: {using: medicine container, skipped: 0.3}
          sit down to eat: {goes_to: dining room, takes: 5 min}
      clean:
        steps:
          bring the dishes back: {goes_to: kitchen, takes: 1 min}
          wash the dishes: {using: tap, takes: 2 min}
