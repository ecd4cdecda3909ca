"""The pages that the assistant serves to caregivers."""
