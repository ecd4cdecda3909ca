# The subtasks of slide 53. The slide does not show their primitive actions.
act: [reminding, assist, rest]
reminding: [contact, remind]
contact: [go_to_room, ring_bell]
assist: [move, inform]
move: [do_bring, do_release, verify_bring, verify_release]
inform: [do_time, do_weather, verify_time, verify_weather, ask_again]
rest: [go_home, wait]
