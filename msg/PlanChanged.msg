# From here on, the stages run on the edited plan.

builtin_interfaces/Time time
