"""What the person is doing, from the changes of the sensors."""
