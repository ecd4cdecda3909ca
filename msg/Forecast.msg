# The weather, as the configured source last gave it.

builtin_interfaces/Time time
Outlook[] outlooks
