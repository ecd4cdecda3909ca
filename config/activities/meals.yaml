version: 1

tasks:
  # From figure 6 of Courtemanche et al., "Assisting Elders via Dynamic Multi-tasks Planning".
  pasta:
    doing: making pasta
    everyday: cooking
    room: kitchen
    per_day: 0.2
    cost: 10
    patience: 7 min
    parts:
      prepare pasta:
        steps:
          take the pot: {using: [pantry, cupboard]}
          fill the pot: {using: tap, takes: 30 s}
          put the pot on the stove: {takes: 5 s}
          turn on the stove: {starts: stove, takes: 5 s}
          wait for the pasta to boil: {wait: 8 min, skipped: 0.1}
      prepare sauce:
        after: []
        steps:
          take a bowl: {using: [pantry, cupboard], skipped: 0.1}
          take the sauce: {using: fridge}
          open the sauce: {takes: 20 s, fails: 0.2}
          pour the sauce: {takes: 30 s}
          put the sauce back: {using: fridge, optional: true}
          put the bowl down: {takes: 5 s}
      rinse pasta:
        after: [prepare pasta]
        steps:
          take the strainer: {using: [cupboard, pantry], within: 20 min}
          rinse the pasta: {using: tap, takes: 40 s}
          put the strainer down: {takes: 5 s}
          turn off the stove: {stops: stove, takes: 5 s, after: [], within: 20 min}

  oatmeal:
    doing: making oatmeal
    everyday: cooking
    room: kitchen
    cost: 10
    parts:
      get ready:
        steps:
          take the oats: {using: pantry}
          take the milk: {using: fridge, after: [], optional: true}
          take a pan: {using: cupboard, after: []}
          measure the oats and water: {takes: 1 min, after: [take the oats, take a pan]}
      cook:
        steps:
          turn on the stove: {starts: stove, takes: 5 s}
          let the oats simmer: {wait: 3 min}
          turn off the stove: {stops: stove, takes: 5 s, within: 12 min}
          spoon the oatmeal into a bowl: {takes: 40 s}

  soup:
    doing: heating soup
    everyday: cooking
    room: kitchen
    cost: 10
    parts:
      get ready:
        steps:
          take the soup: {using: pantry}
          take a pan or a bowl: {using: cupboard, after: []}
          open the soup: {takes: 40 s, fails: 0.2, after: [take the soup]}
      heat on the stove:
        steps:
          turn on the stove: {starts: stove, takes: 5 s}
          let the soup simmer: {wait: 4 min}
          turn off the stove: {stops: stove, takes: 5 s, within: 20 min}
      heat in the microwave:
        instead_of: heat on the stove
        steps:
          start the microwave: {starts: microwave, takes: 20 s, times: 3}
          wait for the microwave: {wait: 2 min}
      serve:
        steps:
          serve the soup: {takes: 30 s}

  washing up:
    everyday: washing up
    room: kitchen
    per_day: 1.5
    parts:
      wash:
        steps:
          bring the dishes to the sink: {takes: 1 min}
          wash the dishes: {using: tap, takes: 5 min}
      dry:
        steps:
          dry the dishes: {takes: 2 min, optional: true}
          put the dishes away: {using: cupboard, takes: 1 min, optional: true}
