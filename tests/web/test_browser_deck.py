"""The deck view in a real Chromium."""

import pytest
from pypdf import PdfReader

from tests.web.pressing import button, change, shown
from tests.web.site import SIX, Site, save

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_from_an_empty_folder_to_an_edit_in_the_downloaded_pdf(visit, folder):
    site = Site(folder)
    page = visit(site)
    button(page, "Build the starter deck").click()
    button(page, "Panthera tigris").click()
    assert "ncbi.nlm.nih.gov" in page.get_by_role("link", name="The species at NCBI").get_attribute("href")
    change(page, "coding genes", "many")
    expect(page.get_by_role("alert")).to_contain_text("is not a count")
    assert not site.list.exists()
    page.get_by_role("textbox", name="Coding genes").fill("31,415")
    page.keyboard.press("Enter")
    expect(button(page, "Change coding genes")).to_be_focused()
    change(page, "fact", "Chosen by Chloé in class 9B.")
    expect(page.get_by_role("dialog").get_by_role("img", name="class 9B")).to_be_visible()
    page.keyboard.press("Escape")
    expect(button(page, "Panthera tigris")).to_be_focused()
    page.get_by_role("link", name="Print").click()
    page.get_by_label("Layout").select_option("single")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the PDF, 54 pages").click()
    texts = [sheet.extract_text() for sheet in PdfReader(download.value.path()).pages]
    (tiger,) = (text for text in texts if "Panthera tigris" in text)
    assert "31,415" in tiger and "Chosen by Chloé in class 9B." in tiger
    assert site.agrees_with_a_plain_fetch()


def test_what_a_teacher_would_type_or_paste_is_understood(visit, folder):
    site = Site.fetched(folder, {"sources/species.csv": "species,type,title\nHomo sapiens\n,event,Flood\n"})
    page = visit(site)
    button(page, "Homo sapiens").click()
    button(page, "Change genome size").click()
    box = page.get_by_role("textbox", name="Genome size")
    box.fill(box.input_value().replace("3,099", "3,100"))
    box.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("img", name="3,100 Mb")).to_be_visible()
    change(page, "the paper", "https://pubmed.ncbi.nlm.nih.gov/11237011/")
    expect(button(page, "Change the paper")).to_be_focused()
    assert "11237011" in site.list.read_text("utf-8")
    change(page, "fact", "")
    expect(page.get_by_role("alert")).to_contain_text("An empty box")
    button(page, "Close").click()
    button(page, "Flood").click()
    change(page, "title", "Drought")
    expect(page.get_by_role("dialog", name="Drought")).to_be_visible()


def test_a_row_that_failed_offline_can_be_fetched_again(visit, site, request):
    site.edit("add", name="Vulpes favilla")
    page = visit(site)
    expect(page.locator("#banners")).to_contain_text("Fetch again")
    request.getfixturevalue("ncbi")
    button(page, "Fetch again").click()
    expect(button(page, "Vulpes favilla")).to_be_visible()
    expect(page.locator("#banners")).to_be_empty()


def test_sorting_filtering_adding_and_removing(visit, site):
    page = visit(site)
    page.get_by_label("Sort by").select_option("genome_size")
    assert shown(page) == ["Human", "Tiger", "Maize", "Indian cobra", "Clownfish", "Monarch butterfly"]
    page.get_by_label("Clade", exact=True).select_option("Mammal")
    page.get_by_label("Generation", exact=True).select_option("2")
    assert shown(page) == ["Tiger"]
    button(page, "Show all").click()
    page.get_by_label("Item", exact=True).select_option("first_publication")
    page.get_by_label("To", exact=True).select_option(label=site.value("Maize", "first_publication"))
    assert shown(page) == ["Human", "Maize"]
    button(page, "Add a species").click()
    page.keyboard.insert_text("rice")
    button(page, "Add Rice").click()
    expect(page.get_by_text("Rice was added.")).to_be_visible()
    button(page, "Close").click()
    button(page, "Zea mays").click()
    button(page, "Remove from the deck").click()
    button(page, "Yes, remove it").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert shown(page) == ["Human", "Rice"] and "Zea mays" not in site.list.read_text("utf-8")


def test_an_unconfirmed_paper_stands_out_until_it_is_confirmed(ncbi, visit, folder):
    exported = "species,first_publication,doi\nchicken,2004 Dec (unconfirmed),10.1038/nature03154\n"
    page = visit(Site.fetched(folder, {"sources/species.csv": exported}))
    button(page, "1 to check").click()
    expect(page.locator(".tile")).to_have_text(["Unconfirmed"])
    page.locator(".tile").click()
    button(page, "Confirm this paper").click()
    expect(page.get_by_text("Unconfirmed")).to_have_count(0)


def test_a_save_elsewhere_refreshes_the_page_and_is_not_overwritten(visit, site):
    page = visit(site)
    button(page, "Homo sapiens").click()
    button(page, "Change fact").click()
    page.get_by_role("textbox", name="Fact").fill("Half typed")
    theirs = f"species,common_name,fact\nZea mays,{MARKUP},{MARKUP}\nHomo sapiens,,\n"
    save(site.list, theirs)
    save(site.folder / "deck.toml", f'title = "{MARKUP}"\n')
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator(".tile")).to_have_count(2)
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("changed meanwhile")
    assert site.list.read_text("utf-8") == theirs
    button(page, "Save").click()
    expect(button(page, "Change fact")).to_be_visible()
    assert (site.value("Human", "fact"), site.value(MARKUP, "fact")) == ("Half typed", MARKUP)
    page.keyboard.press("Escape")
    button(page, "Zea mays").click()
    expect(page.get_by_role("dialog").get_by_text(MARKUP)).to_have_count(3)


def test_a_slow_answer_does_not_bring_back_an_older_deck(visit, site):
    page, held = visit(site), []
    button(page, "Homo sapiens").click()
    page.route("**/api/deck", lambda route: held.append(route))
    with page.expect_request("**/api/deck"):
        save(site.folder / "deck.toml", 'paper = "letter"\n')
    older = site.deck()
    change(page, "fact", "Talks.")
    expect(button(page, "Change fact")).to_be_focused()
    # The page asks for the status again only once it has dealt with the answer.
    with page.expect_request("**/api/status"):
        held[0].fulfill(json=older)
    assert "Talks." in page.get_by_role("dialog").inner_text()


def test_every_view_fits_a_phone(visit, site):
    page = visit(site, width=390, height=844)
    signs = {"Cards": ".tile", "Print": ".sheets img", "Balance": ".bars", "Review": ".hand-ins"}
    for view, sign in (signs | {"Downloads": ".offers", "History": ".versions", "Play": ".chip"}).items():
        page.get_by_role("link", name=view, exact=True).click()
        expect(page.locator(sign).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_swap_that_the_balance_report_suggests_goes_into_the_list(visit, folder):
    names = "".join(line.partition(",")[0] + "\n" for line in SIX.splitlines())
    site = Site.fetched(folder, {"sources/species.csv": names})
    swap = site.post("/api/balance", players=4)["report"]["swaps"][0]
    page = visit(site, "#balance")
    button(page, f"Swap {swap['remove_name']}").click()
    button(page, "Yes, swap them").click()
    expect(page.locator("#announcer")).to_contain_text("took the place of")
    assert swap["add_name"] in site.names() and swap["remove_name"] not in site.names()


def test_a_doubted_figure_is_accepted_with_one_press(visit, folder):
    site = Site.fetched(folder, {"sources/species.csv": SIX + "Colaptes auratus\n"})
    page = visit(site)
    button(page, "Colaptes auratus").click()
    expect(page.get_by_text("raw total")).to_have_count(1)
    button(page, "Print it anyway: 12").click()
    expect(page.get_by_text("raw total")).to_have_count(0)
    assert site.list.read_text("utf-8").splitlines()[-1] == "Colaptes auratus,,12"


def test_the_deck_shows_in_a_browser_that_knows_no_popover(visit, site):
    page = visit(site)
    page.add_init_script("delete HTMLElement.prototype.togglePopover")
    page.reload()
    expect(page.locator(".tile").first).to_be_visible()
    expect(page.locator("#banners")).not_to_contain_text("togglePopover")


def test_late_details_of_one_card_do_not_show_in_the_next(visit, site):
    page, held = visit(site), []
    page.route("**/api/card?id=homo-sapiens", lambda route: held.append(route))
    with page.expect_request("**/api/card?id=homo-sapiens"):
        button(page, "Homo sapiens").click()
    expect(page.get_by_role("dialog", name="Human")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Zea mays").click()
    expect(button(page, "Change fact")).to_be_visible()
    held[0].continue_()
    change(page, "fact", "Pops.")
    expect(page.get_by_role("dialog", name="Zea mays").get_by_text("Pops.")).to_be_visible()
    assert site.value("Human", "fact") != "Pops."
