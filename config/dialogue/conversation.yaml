# The subtasks of slide 52, and one more for the answer to a prompt. Each may wait or ask again,
# and is shaped: a subtask cannot end, and would otherwise put off the action that leaves it idle.
act: [wait, ask_again, tell_time, greeting, check_weather, move, medication, check_health, phone, answer]
tell_time:
  shaping: true
  actions: [wait, ask_again, do_time, verify_time]
greeting:
  shaping: true
  actions: [wait, ask_again, do_greet, do_goodnight, do_thanks, verify_greet, verify_goodnight, verify_thanks]
check_weather:
  shaping: true
  actions: [wait, ask_again, do_weather_now, do_weather_today, do_weather_tomorrow,
            verify_weather_now, verify_weather_today, verify_weather_tomorrow]
move:
  shaping: true
  actions: [wait, ask_again, do_come, do_go, verify_come, verify_go]
medication:
  shaping: true
  actions: [wait, ask_again, do_pills_due, do_pills_lost, do_pills_taken,
            verify_pills_due, verify_pills_lost, verify_pills_taken]
check_health:
  shaping: true
  actions: [wait, ask_again, do_unwell, do_help, verify_unwell, verify_help]
phone:
  shaping: true
  actions: [wait, ask_again, do_help, do_call, verify_help, verify_call]
answer:
  shaping: true
  actions: [wait, ask_again, do_agree, do_refuse, do_done, verify_agree, verify_refuse, verify_done]
