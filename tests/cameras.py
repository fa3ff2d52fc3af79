"""Stand-ins for the camera and for the reader of its frames."""

from companion.simulator.stage import Stage
from companion.storage.store import Store
from tests.evenings import DEALS

PLACES = ((100, 100), (200, 100), (300, 100), (500, 100), (300, 290))  # the shop, the pile and the show area, in mm


class Camera:
    """Davy Jones's deal on a virtual table, behind a cable that can fail."""

    def __init__(self, folder):
        self.stage, self.fault, deal = Stage(), None, DEALS["davy-jones"]
        for face, place in zip([*deal["shop"], deal["pile"]], PLACES, strict=False):
            self.stage.lay(face, *place)
        *slots, pile, show = ([round(pixel) for pixel in self.stage.to_pixels(*place)] for place in PLACES)
        areas = {"height": round(88 * self.stage.px_per_mm), "slots": slots, "pile": pile, "show": show}
        Store(folder).remember(layouts={"davy-jones": {"format": 1, "upright": True, **areas}})

    def __call__(self):
        if self.fault:
            raise self.fault
        return self.stage.frame()


class Blind:
    """A reader that never answers, so that nothing here rests on what a detector finds."""

    def feed(self, frame, look, at):
        return None
