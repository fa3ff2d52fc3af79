"""Pictures that are made up, with cards 100 pixels tall, and noted in a trail."""

from dataclasses import replace

from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking import explain
from companion.games.davy_jones.tracking.noting import note
from vision.scene import Area, Heap, Scene, Sighting

SLOTS, PILE, SHOW = (100 + 150j, 220 + 150j, 340 + 150j), 300 + 500j, 800 + 500j
TABLE = State(("Anne", "Bart", "Cora"), 1, ("4H", "9C", "2D"), "6D", 27)
NO_DEAD_HAND = replace(TABLE, deck=28)


def card(label, at, whole=False, confidence=0.99):
    return Sighting(label, at.real, at.imag, confidence, 100, whole=whole)


def laid_on_the_pile(trail, *pictures):
    shop = tuple(map(card, TABLE.shop, SLOTS))
    for at, tops in enumerate(pictures):
        note(trail, Scene((*shop, *(top for top, _ in tops)), at, heaps=(Heap(tops),)), TABLE)
    return [arrival.cards[0].label for arrival in explain.likely(trail, TABLE)]


def in_the_show_area(trail, *pictures):
    """Each picture is of the cards there, or is "veiled" for a card under a hand. Returns the arrivals."""
    shop, top = tuple(map(card, TABLE.shop, SLOTS)), card("6D", PILE)
    for at, shown in enumerate(pictures):
        scene = Scene((*shop, top), at, heaps=(Heap(((top, 1.0),)),))
        if shown == "veiled":
            note(trail, replace(scene, hands=(Area.around(SHOW.real, SHOW.imag, 60),), veiled=True), TABLE)
        else:
            note(trail, replace(scene, sightings=(*scene.sightings, *shown)), TABLE)
    return [([card.label for card in arrival.cards], arrival.lying) for arrival in trail.arrivals]


def note_the_pile(trail, table, *pictures):
    """Each picture is the pile's tops, and the odds of what remains."""
    shop = tuple(map(card, table.shop, SLOTS))
    for at, (tops, remains) in enumerate(pictures):
        heap = Heap(tuple(tops), tuple(remains.items()))
        note(trail, Scene((*shop, *(top for top, _ in tops)), at, heaps=(heap,)), table)
