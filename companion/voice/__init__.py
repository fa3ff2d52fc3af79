"""What the box says aloud, as text. The speaker and the pages make the sound."""
