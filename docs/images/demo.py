"""Makes demo.jpg, table.jpg and phone.jpg, beside this file, by playing the demo in Chromium."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from companion.web import demo
from companion.web.demo.orders import NewGame

HERE = Path(__file__).parent
SCALE = 4 / 3  # an OLED pixel is then four of the picture's


def opened(browser: Browser, url: str, width: int = 1440) -> Page:
    page = browser.new_page(viewport={"width": width, "height": 800}, device_scale_factor=SCALE)
    page.set_default_timeout(120_000)
    page.goto(url)
    return page


def seated_after(browser: Browser, url: str, steps: int) -> Page:
    page = opened(browser, url)
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="20×").click()
    story = page.locator("#story li")
    while (told := story.count()) < steps:
        page.get_by_role("button", name="Step").click()
        expect(story.nth(told)).to_be_attached()
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator("#seat-title")).to_contain_text("Your move")
    page.get_by_role("button", name="1×").click()
    return page


def picture(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.wait_for_timeout(3000)  # for the box to read the table, and the frame to fade in
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def worth(card: str) -> int:
    return int(card[:-1].replace("A", "1"))


def a_cheat_refused(browser: Browser) -> dict[str, Image.Image]:
    with demo.running(NewGame("davy-jones", 5), seed=2) as server:
        page = seated_after(browser, server.url, 12)
        hand = page.locator("#hand img").evaluate_all("cards => cards.map(card => card.alt)")
        page.get_by_role("button", name=min(hand, key=worth), exact=True).click()
        shop = [label.removeprefix("Buy ") for label in page.locator('[data-spot^="shop"]').all_inner_texts()]
        page.get_by_role("button", name=f"Buy {max(shop, key=worth)}").click()
        expect(page.locator("#spots")).to_be_hidden()
        page.wait_for_timeout(1000)
        page.keyboard.press("a")
        expect(page.locator("#story li.refusal")).to_be_visible()
        return {"demo.jpg": picture(page), "table.jpg": picture(opened(browser, f"{server.url}table"))}


def a_battle_and_its_phone(browser: Browser) -> dict[str, Image.Image]:
    with demo.running(NewGame("jolly-roger", skilled=True), seed=1) as server:
        page = seated_after(browser, server.url, 31)
        phone = opened(browser, page.locator("#open-phone").get_attribute("data-url") or "", 370)
        left, right = picture(page), picture(phone)
    both = Image.new("RGB", (left.width + right.width + 16, left.height), "#2b4054")
    both.paste(left)
    both.paste(right, (both.width - right.width, 0))
    return {"phone.jpg": both}


with sync_playwright() as driver:
    expect.set_options(timeout=120_000)
    chromium = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
    for make in (a_cheat_refused, a_battle_and_its_phone):
        for name, image in make(chromium).items():
            image.save(HERE / name, quality=84, subsampling=0, optimize=True)
        for context in chromium.contexts:
            context.close()
