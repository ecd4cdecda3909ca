"""The activity library: what people do at home, step by step, and how it shows on sensors."""
