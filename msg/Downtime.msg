# Nothing could be said or sent from `time` until `until`.

builtin_interfaces/Time time
builtin_interfaces/Time until
