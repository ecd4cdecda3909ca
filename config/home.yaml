# The installer's part of the example plan: a one-bedroom flat, and the simulator's home.
map: maps/flat.yaml

robot:
  dock: [0.5, 5.1, 0]  # x and y in metres on the map, and heading in radians

# `at` is a free spot in the room, and `area` its corners x0, y0, x1, y1.
rooms:
  hall:        {at: [9.0, 3.7], area: [4.0, 2.8, 10.0, 4.5]}
  kitchen:     {at: [8.4, 7.0], area: [5.5, 4.5, 10.0, 8.5]}
  living room: {at: [2.8, 6.0], area: [0.0, 4.5, 5.5, 8.5]}
  bedroom:     {at: [2.8, 2.0], area: [0.0, 0.0, 4.0, 4.5]}
  bathroom:    {at: [5.4, 1.5], area: [4.0, 0.0, 7.0, 2.8]}

# Free spots to which the robot can lead the person.
places:
  kitchen table: {at: [8.7, 5.9], room: kitchen}
  coffee table:  {at: [3.4, 6.8], room: living room}
  bedside table: {at: [1.0, 2.9], room: bedroom}

# They say what the robot cannot bring in time. Running live, they need the home's `mqtt` broker.
speakers:
  hall speaker:        {room: hall, mqtt: speakers/hall/say}
  kitchen speaker:     {room: kitchen, mqtt: speakers/kitchen/say}
  living room speaker: {room: living room, mqtt: speakers/living_room/say}
  bedroom speaker:     {room: bedroom, mqtt: speakers/bedroom/say}

sensors:
  front door:         {type: contact, room: hall, object: door, exit: true}
  pillbox:            {type: contact, room: kitchen, object: pillbox}
  fridge:             {type: contact, room: kitchen, object: fridge}
  pantry:             {type: contact, room: kitchen, object: pantry}
  cupboard:           {type: contact, room: kitchen, object: cupboard}
  stove:              {type: power, room: kitchen, object: stove, on_above: 100}
  kettle:             {type: power, room: kitchen, object: kettle, on_above: 100, off_after: 10 s}
  television:         {type: power, room: living room, object: tv, on_above: 20, off_after: 30 s}
  hall motion:        {type: motion, room: hall}
  kitchen motion:     {type: motion, room: kitchen}
  living room motion: {type: motion, room: living room}
  bedroom motion:     {type: motion, room: bedroom}
  bathroom motion:    {type: motion, room: bathroom}
  # A second sensor in the bedroom shows that someone who used the door at night is back in bed.
  bed:                {type: occupancy, room: bedroom, object: bed}
