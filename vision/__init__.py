"""Frames into sightings. Knows no rule of any game, and no device."""

import os

# Some releases of onnxruntime report their use to its makers, unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
# The video decoder would write its own complaints beside our one sentence.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")
