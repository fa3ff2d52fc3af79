"""The few of libcamera's control values that the box uses."""

from types import SimpleNamespace

controls = SimpleNamespace(
    AfModeEnum=SimpleNamespace(Manual=0, Auto=1, Continuous=2),
    AeFlickerModeEnum=SimpleNamespace(Off=0, Manual=1),
)
