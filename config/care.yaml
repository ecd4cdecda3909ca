# An example care plan. Copy it, change it, and run `assist check care.yaml` to hear it back.
# docs/care-plan.md explains every key.
version: 1

home: home.yaml                  # the rooms and sensors, which the installer describes

person:
  name: Mum                      # as the messages to the contacts should name her
  timezone: America/New_York
  quiet_hours: 21:30-07:00       # no reminders then; medications and alerts still speak

contacts:
  daughter:
    phone: +15555550100          # with its country code
    notify: ${DAUGHTER_URL}      # an Apprise URL, read from the environment only to send
  neighbour:
    notify: ${NEIGHBOUR_URL}

escalation:
  call: [daughter, neighbour]    # who is called, in order; any rule may have its own `call`
  next_after: 10 min             # how long each has to answer

medications:
  morning pills:
    at: 08:00
    sensor: pillbox              # opening it counts as taking the dose
    early: 1 h                   # ...from this long before
    late: 2 h                    # ...until this long after
    remind: {times: 3, every: 10 min}   # then the calls start
    kept: kitchen table
    if_not_found: lead           # the robot leads the way; or `call`
    may_be_moved: [coffee table, bedside table]   # it tries these too, before calling
  evening pills:
    at: 20:00
    sensor: pillbox
    kept: kitchen table
    if_not_found: lead

reminders:
  lunch:
    at: 12:30
    say: It is time for lunch.
    unless: {sensor: fridge, within: 1 h}   # not said if she has just been to the fridge
    remind: {times: 2, every: 20 min}

alerts:
  night wandering:
    type: exit
    sensor: front door
    between: 22:00-06:00
    call_after: 5 min
    likely_places: the bus stop  # where to look first
  stove left on:
    type: left_on
    sensor: stove
    after: 15 min                # with no sign of life in its room
    call_after: 5 min
  no movement:
    type: inactivity
    between: 08:00-21:00
    after: 4 h
    call_after: 10 min

activities: [pasta]              # step-by-step help, when a step is forgotten
