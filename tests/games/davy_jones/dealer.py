"""A dealer who sees every card, and shares no code with the referee."""

from itertools import combinations
from random import Random

from companion.engine.record import Header

COURTS = [rank + suit for rank in "JQK" for suit in "SHDC"]


class Dealer:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.seats = range(1, 4 + seed % 5)
        self.options = {"ace": random.choice([1, 11]), "roles": "box", "victims_hand": random.choice(["pile", "shop"])}
        self.deck = [rank + suit for rank in ["A", *map(str, range(2, 11))] for suit in "SHDC"]
        random.shuffle(self.deck)
        self.hands = {seat: [self.deck.pop() for _ in range(3)] for seat in self.seats}
        self.shop, self.pile = [self.deck.pop() for _ in range(3)], [self.deck.pop()]
        self.deck.insert(random.randint(0, len(self.deck)), "JOKER")
        self.turn, self.davy = random.choice(self.seats), random.choice(self.seats)
        self.unseen, self.winner, self.shuffles = set(), None, 0

    def header(self):
        deal = {"shop": list(self.shop), "pile": self.pile[-1]}
        return Header("davy-jones", tuple("ABCDEFG"[: len(self.seats)]), self.turn, self.options, deal)

    def worth(self, *cards):
        return sum(self.options["ace"] if card[0] == "A" else int(card[:-1]) for card in cards)

    def role(self, seat):
        return "davy" if seat == self.davy else "hunter"

    def sets(self, seat, suit):
        cards = [card for card in self.hands[seat] if card[-1] == suit]
        return [list(some) for count in (1, 2, 3) for some in combinations(cards, count)]

    def numbered(self, seat):
        return [card for card in self.hands[seat] if card != "JOKER"]

    def kill(self, victim, spades):
        return {"move": "kill", "seat": self.turn, "victim": victim, "spades": spades, "role": self.role(victim)}

    def legal(self):
        """Every legal move, with all its cards named."""
        seat = self.turn
        for holder, hand in self.hands.items():
            if "JOKER" in hand:
                yield {"move": "joker", "seat": holder, "shop": self.numbered(holder), "role": self.role(holder)}
            for hearts in self.sets(holder, "H"):
                if self.worth(*hearts) >= 20:
                    yield {"move": "claim", "seat": holder, "hearts": hearts, "role": self.role(holder)}
        yield from ({"move": "discard", "seat": seat, "card": card} for card in self.hands[seat])
        for give in self.numbered(seat):
            for take in (*self.shop, self.pile[-1]):
                if take != "JOKER" and self.worth(give) >= self.worth(take):
                    yield {"move": "buy", "seat": seat, "give": give, "take": take}
        for other in set(self.hands) - {seat}:
            yield from (self.kill(other, spades) for spades in self.sets(seat, "S") if self.worth(*spades) >= 11)
            for give in self.numbered(seat):
                for take in self.numbered(other):
                    if self.worth(take) <= self.worth(give):
                        yield {"move": "trade", "seat": seat, "partner": other, "give": give, "take": take}

    def fouls(self):
        """One foul of each kind that is open, by name."""
        seat, random = self.turn, self.random
        other = random.choice([each for each in self.hands if each != seat])
        card, sale, top = random.choice(self.numbered(seat)), random.choice(self.shop), self.pile[-1]
        buy, discard = {"move": "buy", "seat": seat}, {"move": "discard", "seat": seat}
        trade = {"move": "trade", "seat": seat, "partner": other}
        claim = {"move": "claim", "seat": seat, "role": self.role(seat)}
        yield "out of turn", {"move": "discard", "seat": other, "card": self.hands[other][0]}
        yield "a court card", {**discard, "card": random.choice(COURTS)}
        yield "a card of the shop", {**discard, "card": sale}
        yield "the top of the pile", {**discard, "card": top}
        yield "not for sale", {**buy, "give": card, "take": self.numbered(other)[0]}
        yield "the Joker as payment", {**buy, "give": "JOKER", "take": sale}
        yield "the Joker traded", {**trade, "give": "JOKER"}
        yield "a trade with oneself", {**trade, "partner": seat}
        yield "half a dead hand", {"move": "joker", "seat": seat, "shop": [card], "role": self.role(seat)}
        if buried := [card for card in self.pile[:-1] if card not in self.unseen]:
            yield "a buried card", {**discard, "card": random.choice(buried)}
        if top == "JOKER":
            yield "the Joker bought", {**buy, "give": card, "take": top}
        elif self.worth(card) < self.worth(top):
            yield "too little for the pile", {**buy, "give": card, "take": top}
        if self.worth(card) < self.worth(sale):
            yield "too little for the shop", {**buy, "give": card, "take": sale}
        if self.worth(card) < self.worth(take := self.numbered(other)[0]):
            yield "an unfair trade", {**trade, "give": card, "take": take}
        for dead in set(self.seats) - set(self.hands):
            yield "a trade with the dead", {**trade, "partner": dead}
            yield "a move by the dead", {**discard, "seat": dead, "card": card}
        yield from self.false_reveals(seat, other, card, claim)

    def false_reveals(self, seat, other, card, claim):
        for spades in self.sets(seat, "S"):
            if self.worth(*spades) < 11:
                yield "too few spades", self.kill(other, spades)
            else:
                yield "a kill of oneself", self.kill(seat, spades)
            if len(spades) < 3 and self.worth(*spades, spades[0]) >= 11:
                yield "one spade twice", self.kill(other, [*spades, spades[0]])
            if card[-1] != "S" and self.worth(*spades, card) >= 11:
                yield "another suit among the spades", self.kill(other, [*spades, card])
        for hearts in self.sets(seat, "H"):
            if self.worth(*hearts) < 20:
                yield "too few hearts", {**claim, "hearts": hearts}
            if card[-1] != "H" and self.worth(*hearts, card) >= 20:
                yield "another suit among the hearts", {**claim, "hearts": [*hearts, card]}

    def choose(self):
        """A hunter owns up to the Joker at once. Other reveals are rare, so that games reach the reshuffle."""
        kinds = {}
        for line in self.legal():
            if (line["move"], line.get("role")) == ("joker", "hunter"):
                return line
            kinds.setdefault(line["move"], []).append(line)
        weights = [{"discard": 8, "buy": 3, "trade": 3, "claim": 3}.get(kind, 1) for kind in kinds]
        return self.random.choice(self.random.choices(list(kinds.values()), weights)[0])

    def play(self, line):
        """Returns the lines that the table would see."""
        seat, kind, public = line["seat"], line["move"], [line]
        if kind in ("buy", "trade"):
            for cards in (self.shop, self.pile, *self.hands.values()):
                cards[:] = [{line["give"]: line["take"], line["take"]: line["give"]}.get(card, card) for card in cards]
        if kind == "trade":
            secret = self.random.choice([(), ("take",), ("give", "take")])
            public = [{key: value for key, value in line.items() if key not in secret}]
        elif kind == "discard":
            self.hands[seat].remove(line["card"])
            self.pile.append(line["card"])
        elif kind == "claim" and seat == self.davy:
            self.winner = "davy"
        elif kind == "joker" and seat != self.davy:
            del self.hands[seat]
            self.shop += line["shop"]
            self.pile.insert(0, "JOKER")
        elif kind == "kill":
            public += self.die(line["victim"], line["spades"])
        self.winner = self.winner or ("davy" if len(self.hands) == 1 else None)
        while not self.winner and len(self.hands.get(seat, "dead")) < 3:
            self.hands[seat].append(self.draw())
        if kind not in ("joker", "claim") or self.turn not in self.hands:
            self.turn = min(self.hands, key=lambda other: (other <= self.turn, other))
        return public

    def die(self, victim, spades):
        hand = self.hands.pop(victim)
        self.hands[self.turn] = [card for card in self.hands[self.turn] if card not in spades]
        self.pile[:0] = spades
        self.winner = "hunters" if victim == self.davy else None
        if self.winner or len(self.hands) == 1:
            return []
        if self.options["victims_hand"] == "shop":
            self.shop += hand
            return [{"move": "shop", "shop": hand}]
        self.pile[:0] = hand
        self.unseen |= set(hand)
        return []

    def draw(self):
        if not self.deck:
            self.deck, self.pile, self.unseen = self.pile[:-1], self.pile[-1:], set()
            self.random.shuffle(self.deck)
            self.shuffles += 1
        return self.deck.pop()


class KeenDealer(Dealer):
    """Its players buy spades and throw them, so that each game comes to an end."""

    def choose(self):
        lines = list(self.legal())
        keen = [line for line in lines if line["move"] == "kill" or (line["move"] == "buy" and line["take"][-1] == "S")]
        keen = [line for line in keen if line.get("give", "-")[-1] != "S"]
        if owed := [line for line in lines if (line["move"], line.get("role")) == ("joker", "hunter")]:
            return owed[0]
        weights = [4 if line["move"] == "discard" else 1 for line in lines]
        return self.random.choice(keen) if keen else self.random.choices(lines, weights)[0]
