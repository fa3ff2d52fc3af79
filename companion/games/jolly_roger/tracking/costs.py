"""What it costs an explanation to assume each thing: the negative natural logarithm of its likelihood.

One in three costs 1, one in twenty 3, and one in a thousand 7. The chooser accepts with a lead of 3, and refuses with
one of 4. A new kind of slip needs a line here, and a fate in `fates.py` that pays it. No cost asks what is legal.
"""

from __future__ import annotations

from typing import NamedTuple


class Trust(NamedTuple):
    """The cost of believing a clue, and that of ignoring it."""

    believed: float
    ignored: float


# A tag that has come to a crew or a chest, as a sign that a card was laid there.
ARRIVAL = {
    "seen": Trust(0, 10),  # a tag is never misread, so only a card in a hand that was not noticed could mislead
    "covered": Trust(0, 7),  # it may have been taken up as the next was laid
    "hidden": Trust(0.3, 5),  # the hand over it may have taken it
    "missing": Trust(0.5, 4),  # it has turned up nowhere else, so a glass is likelier than a change of mind
    "shifted": Trust(1.2, 0),  # the other way about
    "replaced": Trust(3.2, 0),  # a face lies in the very place of this back, as a Tortuga would leave it
    "twin": Trust(0, 6),  # a buried card has the same face, and may have been pulled out
    "stacked": Trust(0.3, 3.3),  # it lies over a twin, which may only have been pushed along
    "aligned": Trust(2, 4.1),  # and at the very angle of that twin, which one new card in five comes down at
    "turned back": Trust(4, 0),  # a back in the place of an old one, where a face has been taken back
    "inside": Trust(2.5, 0),  # cards are laid at a crew's end, so this is rather its buried twin
    "unsure": Trust(1.5, 0),  # it is by a hand, which may hold any card
    "unsure, of this round": Trust(1, 4),  # but is seldom seen holding one of these over a crew
}
# A card of the other player's that does not show, as a sign that a kraken took it.
PREY = {
    "shifted": Trust(0, 6),  # it went just as a card was put aside, and its crew lay still
    "missing": Trust(1.2, 0.3),  # a glass or a push hides a tag as well as a kraken does
    "seen": Trust(7, 0),  # its buried twin has been pushed into its place
    "covered": Trust(1, 0),  # one that did not show before leaves no trace
}
TWIN_PREY = 2.0  # twins in a crew get mixed up when it is pushed
NO_PREY = 4.0  # few krakens are spent for nothing
TORTUGA_UNSEEN = 2.0  # one that was played is mostly seen to be put aside

# Where a card of the pile lies, if its tag was never seen.
UNDER_LOOT = 1.4  # one card in four is laid with the next, and loot always covers loot
UNDER_CREW = 3.5  # in a crew the next covers it one time in four, and it may lie either way up
OUT_OF_SIGHT = 4.0  # under a hand or a glass that came before any picture, or in a crew that was pushed together
UNDER_ITS_TWIN = 4.0  # on a card of the same face, which seems only to have been pushed
NOWHERE = 6.5  # on a bare stretch of table: glare, or a tag that is spoilt

# What the cards outside the crews say of a card of the pile.
LAID_THOUGH_LYING = 9.0  # it is still in sight, unless that is a twin which should not be there
UNSPENT = 2.5  # such a card has just been put with the spent ones, but that may be its twin
SPENT_THOUGH_LYING = 3.0  # a kraken or a Tortuga can do its work from where it lies

# A Tortuga's work, for each parrot.
A_CARD_AWAY = 0.5  # what shows may be another parrot of the crew: for each card's length from where this one lay
LAID_ON_A_BACK = 2.5  # a face in the very place of an old back is rather that parrot, than a new card
MISTURNED = 5.0  # it was overlooked, or turned though it is a special
OTHER_PARROT = 2.5  # it is the card that a kraken was thought to have taken
BACK = {"seen": Trust(0, 8), "covered": Trust(0, 0)}  # one that still shows could only be a new parrot exactly on it

# A card that the pile does not account for.
FLIPPED = 3.5  # a parrot has been turned in its place
FROM_THE_OTHER_PILE = 4.0  # the two piles lie side by side, and such a card has left the other
EXTRA_PARROT = 5.0  # a back may be any card
FROM_ELSEWHERE = 7.5  # no split has shown it, or its twin still lies in the other pile
ON_THE_OTHER_SIDE = 3.0  # not extra at all: a card of the pile, across the ships

# The presses.
WRONG_KEY = 3.0  # for the pile that was not taken: one press in twenty
PLAYED_LAST = 5.0  # the pile that lay untouched while the other was played is the chooser's all the same
EARLY_PRESS = 2.3  # one press in ten comes before the last card
STILL_IN_HAND = 5.2  # but few players then keep still for seconds, holding it
OUT_OF_TURN = 3.0  # the divider has begun before the chooser has finished
CONFIRMED = -4.0  # what the players have vouched for is no longer unlikely

# The split.
A_FINGER = 3.0  # a gap that stands out by a finger's width is meant, nineteen times in twenty
COVERED_SINCE = 1.5  # a hand or a glass has come over cards that were seen
TAKEN_AWAY = 4.5  # or they were taken off, and the rest left just as they lay
MISCOUNTED = 1.0  # where the cards do not come to five, one was never seen, or is no part of the split
