from itertools import product

import numpy as np
import pypdfium2
import pytest
from reportlab.lib.units import mm

from companion.engine.lesson import lesson_of
from companion.games import GAMES
from companion.printing import rulebook, rules


def wording(game, **options):
    return " ".join(words for _, paragraphs in rulebook.sections(GAMES[game], options) for words in paragraphs)


def every_choice(game):
    house_rules = GAMES[game].house_rules
    for choices in product(*(rule.choices for rule in house_rules)):
        yield {rule.key: choice for rule, choice in zip(house_rules, choices, strict=True)}


@pytest.mark.parametrize("game", GAMES)
def test_every_choice_of_house_rules_has_its_own_wording(game):
    moot = rulebook.rulebook_of(GAMES[game]).moot
    choices = [{key: choice for key, choice in each.items() if key not in moot(each)} for each in every_choice(game)]
    wordings = [wording(game, **dict(options)) for options in {tuple(each.items()) for each in choices}]
    assert len(set(wordings)) == len(wordings)
    assert [words for words in wordings if "not the usual rule" not in words] == [wording(game)]


@pytest.mark.parametrize(
    ("game", "options", "said", "unsaid"),
    [
        ("davy-jones", {"ace": 11}, "and an ace 11.", "and an ace 1."),
        ("davy-jones", {"roles": "cards"}, "jack of hearts", "holds OK"),
        ("davy-jones", {"victims_hand": "shop"}, "their hand is laid face up", "their hand, unseen"),
        ("jolly-roger", {"specials": True}, "put 10 cards away", "put 3 away"),
        ("jolly-roger", {"specials": True, "kraken": "last"}, "last added", "any one card"),
        ("jolly-roger", {"ships_score": False}, "score nothing", "red 9, blue 7, yellow 5, green 3"),
    ],
)
def test_a_house_rule_rewrites_the_rule_that_it_changes(game, options, said, unsaid):
    *others, _ = options.items()
    usual, changed = wording(game, **dict(others)), wording(game, **options)
    assert (said in changed, unsaid in changed) == (True, False)
    assert (said in usual, unsaid in usual) == (False, True)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_longest_rules_fit_one_sheet_a_game_with_every_word_as_text(paper):
    longest = {game: max(every_choice(game), key=lambda options: len(wording(game, **options))) for game in GAMES}
    pdf = rules.rules([*GAMES.values()], paper, longest)
    for (game, options), page in zip(longest.items(), list(pypdfium2.PdfDocument(pdf))[:-1], strict=True):
        text = "".join(page.get_textpage().get_text_bounded().split())
        paragraphs = [words for _, paragraphs in rulebook.sections(GAMES[game], options) for words in paragraphs]
        assert all("".join(words.split()) in text for words in [GAMES[game].title, *paragraphs])
        assert np.asarray(page.render(scale=1 / mm).to_pil())[-12:].min() == 255


def test_markup_is_printed_and_not_obeyed(monkeypatch):
    words = "Anne <b>& Bart</b> <i"
    monkeypatch.setattr(rules, "sections", lambda game, options: [(words, [words])])
    page = pypdfium2.PdfDocument(rules.rules([*GAMES.values()], "a4", {}))[0]
    assert page.get_textpage().get_text_bounded().count(words) == 2


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", GAMES)
def test_every_seat_gets_a_whole_reminder_card_under_any_house_rules(game, paper):
    options = max(every_choice(game), key=lambda options: len("".join(lesson_of(GAMES[game], options).reminder)))
    _, page = pypdfium2.PdfDocument(rules.rules([GAMES[game]], paper, {game: options}))
    text = "".join(page.get_textpage().get_text_range().split())
    card = "".join("".join((GAMES[game].title, *lesson_of(GAMES[game], options).reminder)).split())
    assert text == card * GAMES[game].seats[-1]


@pytest.mark.parametrize("kraken", ["any", "last"])
def test_the_basic_game_names_the_kraken_only_to_leave_it_out(kraken):
    assert "kraken" not in wording("jolly-roger", kraken=kraken).replace("Leave out the krakens", "").lower()


@pytest.mark.parametrize(
    ("game", "options", "facts"),
    [
        ("davy-jones", {}, ("if all hunters die", "Joker is never bought")),
        ("jolly-roger", {}, ("the stronger crew",)),
        ("jolly-roger", {"specials": True}, ("never a face-up skeleton",)),
    ],
)
def test_a_reminder_card_has_the_rules_that_a_table_would_ask_about(game, options, facts):
    assert all(fact in " ".join(lesson_of(GAMES[game], options).reminder) for fact in facts)
