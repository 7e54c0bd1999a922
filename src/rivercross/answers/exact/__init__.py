"""The exact forms. A text is in one only if every character of it is accounted for."""
