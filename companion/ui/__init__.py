"""What any dialog is made of: key events, screens, widgets, and the OLED's pixels."""
