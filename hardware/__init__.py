"""The camera, buttons, OLED and buzzer, each with a stand-in. Knows no rule of any game."""
