version: 1

tasks:
  # Tracked, but never prompted from here: only the care plan's rules know whether a dose is safe.
  medication:
    doing: taking medicine
    everyday: taking medicine
    room: kitchen
    per_day: 2
    cost: 5
    parts:
      take the dose:
        steps:
          pour a glass of water: {using: tap, takes: 15 s, optional: true}
          take out the pills: {using: pillbox, takes: 20 s, after: []}
          swallow the pills: {takes: 15 s}

  hand washing:
    doing: washing your hands
    everyday: bathroom use
    room: bathroom
    per_day: 6
    patience: 1 min
    lapses: 5 min
    parts:
      wash:
        steps:
          turn on the tap: {starts: tap, takes: 3 s}
          use the soap: {takes: 20 s}
          rinse your hands: {takes: 15 s}
          turn off the tap: {stops: tap, takes: 3 s}
          dry your hands: {takes: 15 s}

  going to bed:
    everyday: sleeping
    room: bedroom
    per_day: 1
    cost: 2
    patience: 15 min
    parts:
      change:
        steps:
          take out your night clothes: {using: wardrobe}
          get changed: {takes: 4 min}
      wash:
        room: bathroom
        after: []
        steps:
          go to the bathroom: {goes_to: bathroom, takes: 30 s}
          brush your teeth: {using: tap, takes: 3 min}
      lie down:
        after: [change, wash]
        steps:
          go to the bedroom: {goes_to: bedroom, takes: 30 s}
          get into bed: {starts: bed, takes: 30 s}
