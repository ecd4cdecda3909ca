"""Which tasks are under way, and how far each has got."""
