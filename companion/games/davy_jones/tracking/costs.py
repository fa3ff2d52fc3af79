"""The price of each thing that an explanation may assume, as a negative logarithm: one in twenty costs 3.

A plain move with its own key costs nothing. The chooser accepts at a margin of 3, and refuses or reveals at 4.
With no press it demands 2 more.
"""

# The press
EARLY = 1.5  # it came before its move, or is for a trade in private
FORGOTTEN = 2.0  # a move had none
BELATED = 1.0  # and the one that came is not for the last move, but for one before it
BELATED_HANDS_FREE = 0.5  # the same where the last may have needed none
WRONG_KEY = 3.5  # enough for a key alone to tell a buy from a discard, and too little for it to accuse
STALE_KEY = 2.0  # the same for a card laid long before, when the key may well be the next player's
STALE_SECONDS = 6.0
UNHEARD = 1.5  # where the box calls moves by itself, nobody noticed that it had not called this one
# With no press, a card laid squarely on a top that it cannot buy is meant as a discard, if the picture is silent.
# It decides what a card was laid for, never which card it is.
NO_PAYMENT = 5.0

# The reading. To be wrong costs what the reader's own doubt says, unless one of these is less.
LOOK_ALIKE = 3.5  # one corner is misread where a card of that rank or suit lay just so: a glass can turn a 9 into a 6
BARE_OUTLINE = 3.5  # what was found by its whole outline, and shows no index, is no card
JUST_SO = 1.1  # a new card has landed exactly as an old one lay
UNNAMED = 1.0  # the doubt in a reading is for a card that the reader did not even list
JOKER_AS_JACK = 3.0  # a J over a star can pass for one
JOKER_AS_WHOLE_JACK = 7.5  # but hardly at both ends, where nobody has declared a Joker
FALSE_JOKER = 6.0  # at least, for one that was surely found: it takes most of a face to match, not one corner
JOKER_UNREAD = 1.0  # of the faces that show no index, it is the likeliest
MISSED_CARD = 3.5  # the show area holds one more than was read, in or under the clutter that is there
SQUARELY_UNDER = 5.0  # the same with no clutter, and so wholly hidden by another card
CLIPPED = 3.5  # one of a throw shows a single corner, and the next hides part of that: most of an 8 is a 3
CLASH = 2.8  # the hand memory is against a card, and the reader has it wrong after all
# A card is not where all saw it go. Under the margin, so that memory can doubt a reading but never change it.
ELSEWHERE = 2.9

# The places
# A move was made where a hand or a glass has been since. With no press for it, this stops only a reveal or a foul.
# In a shadow or a glare, or after a far knock, it costs nothing: there the players go on as ever.
OUT_OF_SIGHT = 1.5
COVERED_AT_ONCE = 5.5  # a card was laid on the pile, and another over it before the next picture
COVERED_UNSEEN = 0.5  # the same where the pile has been out of sight for longer than a hand takes to lay one
LAYING_SECONDS = 1.5
BACK_ON_THE_PILE = 2.0  # a card thought to be in the pile has been laid on it again
PEEPING = 0.3  # a card that may be in the pile shows a corner: it was pushed under, or uncovered
LIFTED = 3.0  # the pile's top is in someone's hand, and the card beneath it shows
ABOVE_THE_SPADES = 2.0  # that card is of a dead hand, which went under the pile before the spades and not after
BEING_SHUFFLED = 1.5  # a card of the old pile lies on the new one, just after the call to shuffle it
TAKEN_BACK = 2.0  # a card was laid on the pile, and then taken back
THROWN_DOWN = 0.0  # the same of the Joker, which nobody can buy: a hunter who drew it had thrown it down
UNDONE = 6.0  # a card that was undone and has gone is that same player's move after all
ASTRAY = 3.0  # a payment lies so far off its place that it may be meant for the next, or be in a hand
ASTRAY_HEIGHTS = 0.6

# The show area
IDLE_CARD = 6.0  # each card that lies there for no move
OFFER = 0.5  # a card that came and went was one; or the ace of spades is, where it would kill by itself
LATE_OFFER = 0.5  # a card shown so soon after an early press is that trade's own offer, and not the next player's
LATE_SECONDS = 4.0
SHOWN_AGAIN = 0.5  # an offer that came and went twice was only laid down again, and not offered on by the partner
NO_THROW = 8.5  # cards are meant for a kill, though not one is a spade, or they are a whole hand with the Joker
PRIVATE_TRADE = 3.5  # a trade that showed no card

# What the record may have wrong
BOUGHT_UNSEEN = 2.0  # a card thought buried was bought, by a move that looked like a discard
MISCOUNTED = 2.0  # the deck ran out sooner than counted, and the pile was shuffled
MISCOUNT_CARDS = 3  # cards by which the count may be out: each buy taken for a discard adds one
FORGOT_BACK = 1.5  # a trade was called off with no press. Done is forgotten sooner, since that player has their card
NOTHING_TO_OFFER = 1.4  # in a trade whose offer was not seen
