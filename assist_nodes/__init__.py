"""Help a person with memory loss to live at home."""
