# The upper subtasks of slide 53. Its Move and Inform are both in `assist`: a parent expects a
# child to act as if it knew the state, and so confirms too little between two of them.
act: [reminding, assist, rest]
reminding: [go_to_room, ring_bell, remind]
assist:
  actions: [ask_again, do_bring, do_release, do_time, do_weather,
            verify_bring, verify_release, verify_time, verify_weather]
  bonuses: [{reward: 1.5, state: "*-absent-*"}]  # for being free for the next reminder
rest: [go_home, wait]
