from __future__ import annotations

import json
from collections import Counter
from pathlib import Path
from typing import Any

import click

from companion.errors import Unusable


@click.command("check")
@click.argument("records", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a record.")
def command(records: tuple[str, ...], as_json: bool) -> None:
    """Judge game records.

    Exits with 1 if one holds a foul, and with 2 if one cannot be read.
    """
    status = 0
    for file in records:
        try:
            verdict, sentence = _judge(file)
        except Unusable as error:
            verdict, sentence = {"file": file, "error": str(error)}, str(error)
        status = max(status, 2 if "error" in verdict else int(not verdict["legal"]))
        if as_json:
            click.echo(json.dumps(verdict))
        else:
            click.echo(sentence, err="error" in verdict)
    raise SystemExit(status)


def _judge(file: str) -> tuple[dict[str, Any], str]:
    from companion.engine.record import Outcome
    from companion.storage import journal

    judged = journal.judge(Path(file))
    outcome = judged.history.outcome if judged.history else Outcome()
    verdict: dict[str, Any] = {"file": file, "legal": not judged.foul, "over": outcome.over}
    verdict |= {"winner": outcome.winner, "scores": outcome.scores}
    verdict["recap"] = judged.history.recap.sentences if judged.history and not judged.foul else ()
    sentence = f"{file}: legal."
    if judged.foul:
        line, foul = judged.foul
        verdict |= {"line": line, "reason": foul.rule}
        sentence = f"{file}: line {line}: foul: {foul.rule}."
    elif judged.history:
        headline = judged.history.game.public(judged.history.table).headline.rstrip(".!")
        sentence = f"{file}: legal, {'over' if outcome.over else 'not over'}: {headline}."
    if shown := [told.sentence for told in (judged.history.told if judged.history else ()) if told.lasting]:
        verdict["shown"] = shown
        sentence += "".join(f" {each}{f' ({times} times)' * (times > 1)}." for each, times in Counter(shown).items())
    if judged.torn:
        verdict["torn"] = judged.torn
        sentence += f" Line {judged.torn} is cut short, as by a power cut, and is left out."
    return verdict, sentence
