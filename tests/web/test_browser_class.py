"""A class in a real Chromium: a doubtful photograph is settled, a late answer comes, and all is forgotten."""

from urllib.parse import urljoin

import pytest

from tests.review.test_marks import edited
from tests.support import pdf_text
from tests.web.pressing import button
from tests.web.site import FORM, ShelfSite, Site, photograph
from tests.web.test_browser_hurried import drop

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

ANSWERS = b"Timestamp,Your name,Species\n2026-10-01 9:00,Kim,tiger\n2026-10-01 9:05,Kim,maize\n"


def test_a_class_from_its_photographs_to_forgetting_it(visit, folder):
    site = Site(folder)
    site.upload("list", "answers.csv", ANSWERS)
    page = visit(site)
    expect(button(page, "Zea mays")).to_be_visible()
    late = ANSWERS + b"2026-10-02 8:00,Noor,koala\n"
    drop(page.locator("html"), {"answers (1).csv": late, "IMG - Kim.jpg": photograph()})
    expect(page.locator("#banners")).to_contain_text(
        "IMG - Kim.jpg could belong to any of Kim (row 2), Kim (row 3)"
    )
    expect(page.locator("#banners")).to_contain_text("has 1 new answer")
    button(page, "Zea mays").click()
    with page.expect_response("**/api/list/picture"):
        page.get_by_label("File", exact=True).select_option(label="IMG - Kim.jpg")
    assert site.photographs()[0]["cards"] == [site.card("Maize")["id"]]
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Review").click()
    button(page, "Forget this class").click()
    expect(page.locator("#question")).to_contain_text("The answers go: sources/answers.csv.")
    page.locator("#question").get_by_role("button", name="Forget this class").click()
    expect(page.locator("#banners")).to_contain_text("The class is forgotten.")
    assert not any(b"Noor" in content for content in site.files().values())


def test_a_yes_to_a_new_deck_is_no_yes_to_forgetting_the_class(visit, folder):
    shelf = ShelfSite(folder)
    first = shelf.drop("9A.csv", ANSWERS.decode(), "9A")
    page = visit(shelf)
    page.goto(urljoin(page.url, first.address))
    page.get_by_role("link", name="Review").click()
    button(page, "Forget this class").click()
    expect(page.locator("#question")).to_contain_text("The answers go")
    drop(page.locator("html"), {"9B.csv": b"Your name,Species\nNoor,koala\n"})
    button(page, "Make the new deck").click()
    expect(button(page, "Phascolarctos cinereus")).to_be_visible()
    assert first.names() == ["Tiger", "Maize"]


def test_a_mark_typed_under_review_is_on_the_slips_and_a_workbook_comes_back(visit, folder, tmp_path_factory):
    site = Site(folder)
    site.upload("list", "answers.csv", FORM.encode())
    page = visit(site)
    page.get_by_role("link", name="Review").click()
    page.get_by_label("Mark: Student One").fill("1.5")
    page.get_by_label("Your comment, for the slip: Student One").fill("Count each pair once.")
    with page.expect_download() as slips:
        page.get_by_role("link", name="Slips").click()
    assert "Mark: 1.5 out of 2 Count each pair once." in pdf_text(slips.value.path().read_bytes())
    with page.expect_download() as workbook:
        page.get_by_role("link", name="Workbook").click()
    path = tmp_path_factory.mktemp("downloads") / "review.xlsx"
    path.write_bytes(edited(workbook.value.path().read_bytes(), {1: {"Your comment": "All right."}}))
    with page.expect_file_chooser() as chooser:
        button(page, "Bring back your workbook").click()
    chooser.value.set_files(path)
    expect(page.get_by_label("Your comment, for the slip: Student Two")).to_have_value("All right.")
    expect(page.get_by_label("Mark: Student One")).to_have_value("1.5")


def test_no_mark_or_comment_that_was_typed_is_lost(visit, folder):
    site = Site(folder)
    site.upload("list", "answers.csv", FORM.encode())
    page = visit(site)
    page.get_by_role("link", name="Review").click()
    comment = page.get_by_label("Your comment, for the slip: Student One")
    for text in ("Count each pair once.", "x"):
        comment.fill(text)
        with page.expect_response("**/api/review/cell"):
            comment.blur()
    page.reload()
    page.get_by_text("Put back an earlier comment").first.click()
    with page.expect_response("**/api/review/cell"):
        button(page, "Count each pair once.").click()
    assert site.post("/api/review")["rows"][0]["comment"] == "Count each pair once."
    # A comment that the server refused stays in its box, and is sent again.
    page.route("**/api/review/cell", lambda route: route.fulfill(json={"error": "Disk full."}, status=422))
    comment.fill("Typed with care.")
    page.get_by_role("link", name="History").click()
    expect(page.locator("#banners")).to_contain_text("Disk full.")
    page.unroute("**/api/review/cell")
    with page.expect_response("**/api/review/cell"):
        page.get_by_role("link", name="Review").click()
    expect(comment).to_have_value("Typed with care.")
    assert site.post("/api/review")["rows"][0]["comment"] == "Typed with care."
