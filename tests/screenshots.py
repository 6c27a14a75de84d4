"""Make the pictures in docs/images again, by doing the guide's jobs in Chromium.

Run `python -m tests.screenshots` in the repository, and then look at each picture.
"""

import io
import os
import re
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import expect, sync_playwright

from deckbuilder.playroom.ports import LOOPBACK, listening_socket
from deckbuilder.web.app import serving_page
from tests.playroom.fixtures import CHROMIUM_NAMES
from tests.support import REPOSITORY
from tests.web.pressing import button
from tests.web.site import ShelfSite
from tests.web.test_browser_hurried import drop

IMAGES = REPOSITORY / "docs" / "images"
BANNER_CARDS = ("Human", "Giant panda", "Clownfish", "Maize", "Baker's yeast")
GUIDE_LIST = b"Species,Legs\nlion,4\nchicken,2\nhoney bee,6\nking cobra,0\nkoala,4\nfruit fly,6\n"
ANSWERS = (
    b"Your name,Species,Genome size (Mb),Coding genes,Unique chromosomes\n"
    b"Pupil 1,human,3099,20076,46\nPupil 2,tiger,2.4,20232,20\nPupil 3,maize,2182,34337,10\n"
)
VISIBLE_PICTURES_LOADED = """() => [...document.images].every(
  image => image.naturalWidth || !image.checkVisibility() || image.getBoundingClientRect().top > innerHeight
)"""


def save(image, name):
    """Save an image with a palette, which keeps it under 150 kB."""
    image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


def screenshot(page, name, height=800, part=None):
    """Save the top of the page, or one part of it, once its pictures have been drawn."""
    page.set_viewport_size({"width": 1280, "height": height})
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)
    page.wait_for_function(VISIBLE_PICTURES_LOADED)
    save(Image.open(io.BytesIO((part or page).screenshot())), name)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def banner(page):
    """Save five of the starter deck's cards side by side, for the README."""
    strip = Image.new("RGB", (1280, 372), "#14284b")
    outline = Image.new("L", (976, 1364))
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, *outline.size), 48, fill=255)
    outline = outline.reduce(4)
    for place, name in enumerate(BANNER_CARDS):
        address = page.locator(f'.tile img[alt^="{name} ("]').evaluate("image => image.src")
        card = Image.open(io.BytesIO(page.request.get(address).body())).convert("RGB")
        card = card.resize((244, 341), Image.Resampling.LANCZOS)
        strip.paste(card, (14 + place * 252, 15), outline)
    save(strip, "cards")


def starter_deck(page):
    expect(button(page, "Build the starter deck")).to_be_visible()
    screenshot(page, "start", 895)
    button(page, "Build the starter deck").click()
    expect(page.locator(".tile")).to_have_count(24)
    screenshot(page, "deck", 620)
    banner(page)
    button(page, "Panthera tigris").click()
    screenshot(page, "card", 764, page.locator("#card"))
    page.keyboard.press("Escape")
    follow(page, "Print")
    expect(page.get_by_role("img", name="Page 2 of")).to_be_visible()
    screenshot(page, "print", 880)
    follow(page, "Balance")
    expect(page.get_by_text("What the games showed")).to_be_visible()
    screenshot(page, "balance", 665)


def class_board(page):
    follow(page, "Class")
    with page.expect_popup() as opened:
        button(page, "Start the class").click()
    board = opened.value
    address, code = re.search(
        r"(http\S+) and type the code (\w+)", page.get_by_text("Pupils open").inner_text()
    ).groups()
    for number in range(1, 5):
        pupil = page.context.browser.new_page()
        pupil.goto(address)
        pupil.get_by_label("Code").fill(code)
        pupil.get_by_label("Your first name").fill(f"Pupil {number}")
        button(pupil, "Join").click()
        expect(board.get_by_text(f"Pupil {number}")).to_be_visible()
    screenshot(board, "board", 640)
    button(page, "Stop the class").click()
    button(page.locator("#question"), "Stop the class").click()
    expect(button(page, "Start the class")).to_be_visible()


def game(page):
    deck = page.url
    follow(page, "Play")
    button(page, "Deal the cards").click()
    button(page, "Call Genome size").click()
    expect(button(page, "Next round")).to_be_visible()
    screenshot(page, "play", 720)
    page.goto(deck)


def design(page):
    follow(page, "Design")
    page.get_by_label("Your school’s colour: code").fill("#1a6b3c")
    page.keyboard.press("Enter")
    expect(button(page, "Go back to the plain design")).to_be_visible()
    page.reload()
    expect(page.get_by_role("img", name="The back")).to_be_visible()
    screenshot(page, "design", 665)


def drop_list(page, name, content):
    follow(page, "All decks")
    expect(page.get_by_text("Your decks")).to_be_visible()
    drop(page.locator("html"), {name: content})
    button(page, "Make the new deck").click()
    expect(page.locator(".tile")).to_have_count(content.count(b"\n") - 1)


def own_lists(page):
    drop_list(page, "Animals.csv", GUIDE_LIST)
    button(page, "Make Legs an item").click()
    screenshot(page, "items", 900, page.get_by_role("dialog"))
    page.keyboard.press("Escape")
    drop_list(page, "Class 9B.csv", ANSWERS)
    button(page, "Dismiss").click()
    follow(page, "Review")
    expect(page.get_by_label("Mark: Pupil 1")).to_be_visible()
    screenshot(page, "review", 626)


def main():
    os.environ.update(DECKBUILDER_OFFLINE="1", DECKBUILDER_LOOPBACK_ONLY="1")
    expect.set_options(timeout=60_000)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving_page(ShelfSite(Path(folder)).app, listening_socket(LOOPBACK, 0)) as address,
        sync_playwright() as driver,
    ):
        chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)))
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        page = browser.new_context(locale="en-GB", reduced_motion="reduce").new_page()
        page.goto(address)
        for job in (starter_deck, class_board, game, design, own_lists):
            job(page)


if __name__ == "__main__":
    main()
