"""The menus round the games, as dialogs. They know no turn, hand or area."""
