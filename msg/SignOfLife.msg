# The person pressed a button or gave a confirmed reply, and so is at home.

builtin_interfaces/Time time
