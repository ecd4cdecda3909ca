"""From readings to changes, signs of life and whether the person may be out."""
