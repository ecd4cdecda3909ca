"""Recognition in a home that has no labels, learnt from scenarios of the activity library."""
