"""How trials went, and how that is printed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

import click

Outcomes: TypeAlias = Iterator[tuple[str, str]]  # what was tried, and how it went


def report_shares(outcomes: Outcomes) -> None:
    tallies: dict[str, Counter[str]] = {}
    for name, outcome in outcomes:
        tallies.setdefault(name, Counter())[outcome] += 1
    for name, tally in tallies.items():
        shares = (f"{count} {word} ({count / tally.total():.1%})" for word, count in tally.most_common())
        click.echo(f"{name}, of {tally.total()}: {', '.join(shares)}")
