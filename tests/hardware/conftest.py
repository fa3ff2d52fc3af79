from tests.hardware.pretend_pi import pi

__all__ = ["pi"]
