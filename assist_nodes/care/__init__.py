"""The rules of the care plan: doses, reminders and alerts."""
