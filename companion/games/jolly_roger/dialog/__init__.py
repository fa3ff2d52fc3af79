"""What the OLED says and asks."""
