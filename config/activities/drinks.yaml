version: 1

tasks:
  tea:
    doing: making tea
    everyday: cooking
    room: kitchen
    per_day: 2
    cost: 2
    parts:
      boil water:
        steps:
          fill the kettle: {using: tap, takes: 15 s, optional: true}
          switch on the kettle: {starts: kettle, takes: 5 s, times: 2}
          wait for the kettle: {wait: 2 min}
      get a cup ready:
        after: []
        steps:
          take a cup: {using: cupboard}
          put a tea bag in the cup: {takes: 15 s}
      brew:
        after: [boil water, get a cup ready]
        steps:
          pour the water into the cup: {takes: 15 s, within: 10 min}
          let the tea brew: {wait: 2 min}
          add milk: {using: fridge, takes: 20 s, optional: true}

  coffee:
    doing: making coffee
    everyday: cooking
    room: kitchen
    per_day: 1
    cost: 2
    parts:
      brew:
        steps:
          take the coffee: {using: pantry, optional: true}
          fill the coffee maker: {using: tap, takes: 40 s, after: []}
          start the coffee maker: {starts: coffee maker, takes: 5 s, times: 2}
          wait for the coffee: {wait: 4 min}
      get a cup ready:
        after: []
        steps:
          take a cup: {using: cupboard}
      serve:
        after: [brew, get a cup ready]
        steps:
          pour the coffee: {takes: 15 s, within: 30 min}
          add milk: {using: fridge, takes: 20 s, optional: true}
