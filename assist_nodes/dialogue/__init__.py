"""Gets each prompt said once, by the robot or a speaker, while it still holds."""
