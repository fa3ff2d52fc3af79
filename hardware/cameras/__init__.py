"""The cameras: a Pi's own, a webcam, and a folder of pictures that stands in for either."""
