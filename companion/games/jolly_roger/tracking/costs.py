"""What it costs an explanation to assume each thing: the negative natural logarithm of its likelihood.

One in three costs 1, one in twenty 3, and one in a thousand 7. A lead of 3 is enough to accept, and one of 4 to
refuse. A new kind of slip needs a line here, and a fate in `fates.py` that pays it. No cost asks what is legal.
"""

# Odds are what it costs to deny a thing or, if they are negative, to believe it.
# That a new mark is a card that was laid, by how it shows. No tag is misread, but a hand may hold or take any card.
LAID = {"seen": 8.5, "covered": 6, "hidden": 4.5, "missing": 3.5, "unsure": -1, "shifted": -1.5, "unplaced": -1.5}
LEFT_THE_SPLIT = 4  # more for one that shows, if such a card left the split as it came, and its crew lay still
TAKEN_UP = -1.5  # it has gone, and a card has come since: a change of mind is likelier than a glass
A_TWIN = 5.5  # at most, where a card with the same face does not show: it may have been pulled out
SWAPPED = 5  # at most, where the next card of its crew lies in its very place: it may have been taken back
TURNED_OVER = -1.5  # the same where one is a back and one a face, and no other card was played between them
# It may well be a twin: it came with a push or before the turn, or lies over that at its angle.
MIXED_UP = -1  # or, if it is a back that came no later than the split, the deck
UNDER_NOTHING_NEW = 2.5  # at most, for loot under a back or older loot: that shows just so once this is taken back
REPLACED = -3  # a face lies in the very place of this back, as a Tortuga would leave it
# That a kraken took a card.
WENT_WITH_THE_KRAKEN = 5.5  # in the very picture in which one was moved, whereas a glass comes alone
LOST_PREY = -1  # it has gone in another picture, or its crew has been pushed over it
# It was out of sight before the split, or its crew lies just as it did.
# No picture tells this from a kraken for nothing, so the box asks.
BURIED_PREY = -1.5
SEEN_PREY = -7  # its buried twin has been pushed into its place
TWIN_PREY = 2.0  # twins in a crew get mixed up when it is pushed
NO_PREY = 4.0  # few krakens are spent for nothing

# Where a card of the pile lies, if its tag was never seen.
UNDER_LOOT = 1.4  # one card in four is laid with the next, and loot always covers loot
UNDER_CREW = 3.5  # in a crew the next covers it one time in four, and a hand, a glass, a push or the edge seldom
UNDER_ITS_TWIN = 4.0  # exactly on a card of the same face
NOWHERE = 6.5  # on a bare stretch of table: glare, or a tag that is spoilt

# What was done with a card of the pile, by where such a card shows among the loose ones.
USE: dict[str, dict[str, float]] = {
    "in the split": {"laid": 9, "astray": 9, "spent": 3, "prey": 3, "unplayed": 0},  # a special may work from there
    "put aside": {"laid": 5, "astray": 5, "spent": 0, "prey": 0, "unplayed": 2.5},  # that may be only its twin
    "nowhere": {"laid": 0, "astray": 0, "spent": 2, "prey": 2, "unplayed": 0},  # a spent one is mostly seen
}

# A parrot that is turned over.
CAME_DOWN_APART = 3.0  # its crew has been pushed since. All the cards that one push moved share this
LAID_ON_A_BACK = 2.5  # a face in the very place of an old back is rather that parrot, than a new card
MISTURNED = 5.0  # a Tortuga's player has overlooked it
UNDER_A_HAND = 2.5  # the same of one that a hand hides. No picture could show the mistake later, so the box asks
ANOTHER_BACK = 5.0  # or it only seems so: a push in this turn has brought another back to its angle
OTHER_PARROT = 2.5  # it is not the card that the record has there: backs get mixed up, as by a kraken
FLIPPED = 3.5  # there is no Tortuga

# A card that the pile does not account for.
FROM_THE_OTHER_PILE = 4.0  # the two piles lie side by side, and such a card has left the other
EXTRA_PARROT = 5.0  # a back may be any card
DOUBTFUL_PARROT = 1.5  # it, or a card that shows, may not be new. Nothing later could show a mistake, so the box asks
FROM_ELSEWHERE = 7.5  # no split has shown it, or its twin still lies in the other pile
ON_THE_OTHER_SIDE = 3.0  # not extra at all: a card of the pile, across the ships

# The presses.
WRONG_KEY = 3.0  # for the pile that was not taken: one press in twenty
PLAYED_LAST = 5.0  # the pile that lay untouched when play began is the one that was taken all the same
GONE_LAST = 3.0  # the same of one that lies there in part, when all of the other has gone
SPENT_OUT_OF_TURN = 4.0  # a special that was put aside before the first turn's last card was of the other pile
EARLY_PRESS = 2.3  # one press in ten comes before the last card
STILL_IN_HAND = 5.2  # but few players then keep still for seconds, holding it
OUT_OF_TURN = 3.0  # the divider has begun before the other player has finished
PLAYED_OUT_OF_SIGHT = 1.0  # the odds of that, if a card of that pile has gone and a crew of theirs is at the edge
CONFIRMED = -4.0  # what the players have vouched for is no longer unlikely

# The split.
A_FINGER = 3.0  # a gap that stands out by a finger's width is meant, nineteen times in twenty
COVERED_SINCE = 1.5  # a hand or a glass has come over cards that were seen
TAKEN_AWAY = 4.5  # or they were taken off, and the rest left just as they lay
CROSSED_UNSEEN = 3.5  # a card that went first and alone was moved to the other pile, under a card or a hand
SEEN_ACROSS = -5.0  # the same of one that has since shown there
MISCOUNTED = 1.0  # where the cards do not come to five, one was never seen, or is no part of the split
SPENT_EARLIER = 4.0  # one of them is a spent card, which was not seen to be put there
