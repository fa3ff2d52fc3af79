"""Videos as phones and webcams save them, and the moments at which the table in one lies still."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from mmap import ACCESS_READ, mmap
from pathlib import Path

import cv2
import numpy as np

from vision.glance import Glance
from vision.pictures import BRANDS, PictureError

MOST_MEGAPIXELS = 36  # an 8K frame has 33
SLACK = 1.0  # seconds by which a header may misjudge the length
GLANCE, REST = 0.05, 0.2  # seconds between the frames that are compared, and the shortest rest
SLOWEST = 0.5  # seconds between the frames of the slowest camera
STIR = 0.001  # of the picture: less is the flicker of its compression
ONLY_ERRORS = 2  # as a level of OpenCV's log
FIRST_BOXES = b"ftyp", b"moov", b"wide", b"mdat"  # of an MP4 or a MOV
# Matroska (MKV and WebM) counts no frames, so OpenCV's count is good only to this share, and may go by the sound.
MATROSKA, ESTIMATED = b"\x1a\x45\xdf\xa3", 0.9
TAGGED_LENGTH = re.compile(rb"DURATION.{3,16}?(\d\d):(\d\d):(\d\d\.\d+)", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Moment:
    """One frame of a video."""

    seconds: float
    frame: np.ndarray


@dataclass(frozen=True, eq=False)
class Rest(Moment):
    """A time at which the table came to rest, with its last frame before it moved again."""

    lasts: float


def is_video(path: str | os.PathLike[str]) -> bool:
    """By its content. Nothing else is given to the decoder, which would follow a playlist's addresses."""
    try:
        if not Path(path).is_file():
            return False
        with open(path, "rb") as file:
            head = file.read(12)
    except OSError:
        return False
    boxed = head[4:8] in FIRST_BOXES and head[4:] not in (*BRANDS, b"ftypavis", b"ftypmsf1")
    return boxed or head.startswith(MATROSKA) or head[8:] == b"AVI "


class Video:
    """Its frames in order, the way up that it was filmed. Raises PictureError, at the start or where it breaks off."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = path
        cv2.setLogLevel(ONLY_ERRORS)  # it has not seen the environment's level, if it was imported first
        self._capture = capture = self._opened()
        if not capture.isOpened():
            raise PictureError(f"{path} is damaged, cut short, or has no video that can be read.")
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_MEGAPIXELS * 1e6:
            raise PictureError(f"{path} has frames of over {MOST_MEGAPIXELS} megapixels: save a smaller copy.")
        self.seconds = max(capture.get(cv2.CAP_PROP_FRAME_COUNT), 0) / (capture.get(cv2.CAP_PROP_FPS) or 1)

    def moments(self, apart: float) -> Iterator[Moment]:
        """A frame about every so many seconds."""
        capture, due, seconds, decoded = self._capture, 0.0, 0.0, False
        period = 1 / (capture.get(cv2.CAP_PROP_FPS) or 1)
        while capture.grab():
            seconds = max(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, seconds)
            if seconds + period / 2 >= due and (frame := capture.retrieve()[1]) is not None:
                due, decoded = seconds + apart, True
                yield Moment(seconds, frame)
        capture.release()
        if self._is_cut_short(seconds + period, decoded):
            raise PictureError(f"{self._path} is damaged or cut short, at {seconds:.1f} seconds.")
        if not decoded:
            raise PictureError(f"{self._path} is in a codec that cannot be read, such as AV1: save it as H.264.")

    def _opened(self, *settings: int) -> cv2.VideoCapture:
        """By a descriptor, since a name that is not UTF-8 crashes OpenCV."""
        with open(self._path, "rb") as file:
            return cv2.VideoCapture(f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG, settings)

    def _is_cut_short(self, end: float, decoded: bool) -> bool:
        if decoded and end >= self.seconds - SLACK:
            return False
        with open(self._path, "rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
            if data[4:8] in FIRST_BOXES:
                return _ends_within_a_box(data)  # its header gives the length before any editing
            share = ESTIMATED if data[:4] == MATROSKA else 1
            tracks = [3600 * int(h) + 60 * int(m) + float(s) for h, m, s in TAGGED_LENGTH.findall(data)]
        early = end < share * self.seconds - SLACK and all(abs(end - length) > SLACK for length in tracks)
        return (early or not decoded) and self._lacks_frames(share)

    def _lacks_frames(self, share: float) -> bool:
        """By counting them undecoded."""
        packets = self._opened(cv2.CAP_PROP_FORMAT, -1)
        promised = share * packets.get(cv2.CAP_PROP_FRAME_COUNT) - SLACK * packets.get(cv2.CAP_PROP_FPS)
        return sum(iter(packets.grab, False)) < max(promised, 1)


def _ends_within_a_box(data: mmap) -> bool:
    """Each box begins with its size: 1 if a longer number follows, and 0 if it runs to the end."""
    at = 0
    while at + 8 <= len(data) and data[at + 4 : at + 8].isalpha() and (size := int.from_bytes(data[at : at + 4])):
        at += max(int.from_bytes(data[at + 8 : at + 16]) if size == 1 else size, 8)
    return at > len(data)


def rests(moments: Iterable[Moment]) -> Iterator[Rest]:
    """Each stretch in which nothing moves. Some recorders store no frame for as long as the picture stays the same."""
    rest, first, period, held = None, None, SLOWEST, 0.0
    for moment in moments:
        glance = Glance.of(moment.frame, ())
        if rest and first:
            gap = moment.seconds - rest.seconds - rest.lasts
            period = min(period, gap)
            held = gap - period if gap > 2 * period + GLANCE else 0.0
            # Held against the first frame of the stretch, a slow hand adds up until it shows.
            if not ((change := first.change(glance)).is_motion and change.plain > STIR * glance.cells.size):
                rest = Rest(rest.seconds, moment.frame, moment.seconds - rest.seconds)
                continue
            if rest.lasts + held >= REST:
                yield replace(rest, lasts=rest.lasts + held)
        rest, first = Rest(moment.seconds, moment.frame, 0.0), glance
    # No time is stored for the end of the last frame, so it is taken to be held as long as the one before.
    if rest and rest.lasts + held >= REST:
        yield replace(rest, lasts=rest.lasts + held)
