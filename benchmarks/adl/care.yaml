# The WSU smart apartment of Cook and Schmitter-Edgecombe (2009). Its sensors go by their ids.
person: {name: the participant, timezone: UTC}

home:
  library: activities.yaml
  rooms: [kitchen, dining room, hall]
  sensors:
    I01: {type: contact, room: kitchen, object: oats}
    I02: {type: contact, room: kitchen, object: raisins}
    I03: {type: contact, room: kitchen, object: sugar}
    I04: {type: contact, room: kitchen, object: bowl}
    I05: {type: contact, room: kitchen, object: spoon}
    I06: {type: contact, room: kitchen, object: medicine container}
    I07: {type: contact, room: kitchen, object: pot}
    I08: {type: contact, room: dining room, object: phone book}
    D01: {type: contact, room: kitchen, object: cupboard}
    asterisk: {type: contact, room: dining room, object: phone}
    # The data's own README has the burner and the taps the other way round.
    AD1-A: {type: power, room: kitchen, object: stove, off_after: 0 s}
    AD1-B: {type: power, room: kitchen, object: tap, off_after: 30 s}
    AD1-C: {type: power, room: kitchen, object: tap, off_after: 30 s}
    M01: {type: motion, room: dining room}
    M02: {type: motion, room: dining room}
    M03: {type: motion, room: dining room}
    M04: {type: motion, room: dining room}
    M05: {type: motion, room: dining room}
    M06: {type: motion, room: dining room}
    M07: {type: motion, room: dining room}
    M08: {type: motion, room: dining room}
    M09: {type: motion, room: dining room}
    M10: {type: motion, room: dining room}
    M11: {type: motion, room: dining room}
    M12: {type: motion, room: dining room}
    M13: {type: motion, room: dining room}
    M14: {type: motion, room: dining room}
    M15: {type: motion, room: dining room}
    M16: {type: motion, room: kitchen}
    M17: {type: motion, room: kitchen}
    M18: {type: motion, room: kitchen}
    M19: {type: motion, room: hall}
    M20: {type: motion, room: hall}
    M21: {type: motion, room: hall}
    M22: {type: motion, room: hall}
    M23: {type: motion, room: hall}
    M24: {type: motion, room: hall}
    M25: {type: motion, room: hall}
    M26: {type: motion, room: hall}
