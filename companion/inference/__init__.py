"""From what the camera saw to what was played: a game proposes explanations, and one chooser decides between them."""
