"""`python -m vision.training`: renders scenes, trains the three networks on two cores, and exports them."""

from __future__ import annotations

import importlib.util
import multiprocessing
import os
import shutil
import subprocess
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from vision.cards.reader import MODELS

FOLDER = click.Path(file_okay=False, path_type=Path)
SCENES, SCENES_GOING_ON = 16000, 5000
KEPT_BY_MALLOC = str(2**30)  # by default glibc hands every large array back, and page faults take a third of the time


def course(main: Callable[[Path, Path, float, Path | None], None]) -> click.Command:
    """A command with the options that every training has."""
    effort, models = click.FloatRange(0, 100, min_open=True), click.Path(True, False, path_type=Path)
    options = [
        click.Option(["--work"], type=FOLDER, default="build/training", help="For art, scenes and checkpoints."),
        click.Option(["--out"], type=FOLDER, default=MODELS, show_default="the package's own", help="For the models."),
        click.Option(["--effort"], type=effort, default=1.0, help="Scales scenes and steps."),
        click.Option(["--from", "start"], type=models, help="Models to go on from."),
    ]
    return click.command(params=options, context_settings={"show_default": True})(main)


@course
def main(work: Path, out: Path, effort: float, start: Path | None) -> None:
    """Retrain the card reader from rendered pictures. Run it again to resume."""
    if not all(map(importlib.util.find_spec, ("torch", "onnx", "resvg_py"))):
        raise click.UsageError("Training needs more libraries: run pip install -e '.[train]' first.")
    if not (shutil.which("npm") and shutil.which("node")):
        raise click.UsageError("The training art is fetched with npm: install Node.js first.")
    # Each worker has a core to itself.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    os.environ.update(MALLOC_TRIM_THRESHOLD_=KEPT_BY_MALLOC, MALLOC_MMAP_THRESHOLD_=KEPT_BY_MALLOC)
    multiprocessing.set_start_method("spawn")
    try:
        _train(work, out, effort, start)
    except (OSError, subprocess.CalledProcessError) as error:
        raise click.ClickException(f"Training stopped, and resumes when run again: {error}") from error


def _train(work: Path, out: Path, effort: float, start: Path | None) -> None:
    from vision.training.album import Renders
    from vision.training.courses import Terms, train_classifier, train_finder, train_reviewer
    from vision.training.scenes import shot

    scenes = max(round((SCENES_GOING_ON if start else SCENES) * effort), 1)
    out.mkdir(parents=True, exist_ok=True)
    Renders(work, shot, scenes).render(os.cpu_count() or 1)
    with ProcessPoolExecutor(2) as pool:
        courses = train_reviewer, train_finder, train_classifier
        for job in [pool.submit(train, Terms(work, out, effort, start, scenes)) for train in courses]:
            job.result()


if __name__ == "__main__":
    main()
