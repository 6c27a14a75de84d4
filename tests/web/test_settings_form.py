import pytest

from deckbuilder.core.messages import page_phrases
from deckbuilder.core.settings import load_settings
from deckbuilder.web.settings_routes import PAGE_SETTINGS


def test_each_setting_on_the_page_has_a_label_help_and_names_for_its_choices(site):
    phrases = page_phrases("en")
    fields = site.get("/api/settings?" + "&".join(f"key={key}" for key in PAGE_SETTINGS))
    assert list(fields) == list(PAGE_SETTINGS)
    for key, field in fields.items():
        assert (field["label"], field["help"]) == (
            phrases[f"settings.{key}"],
            phrases[f"settings.{key}_help"],
        )
        assert field["kind"] in ("choice", "number", "string", "file")
        assert all(name != value for value, name in field["choices"])


def test_a_group_of_settings_is_one_change_and_an_empty_field_restores_the_default(site):
    before = len(site.workshop.state.history)
    site.post("/api/settings", bleed_mm=" 2,5", card_size="62 x 100", show_author="false")
    settings = load_settings(site.folder)
    assert (settings.bleed_mm, settings.card_size, settings.show_author) == (2.5, "62 x 100", False)
    assert len(site.workshop.state.history) == before + 1
    site.post("/api/settings", bleed_mm="")
    assert load_settings(site.folder).bleed_mm is None


@pytest.mark.parametrize(
    ("key", "typed", "advice"),
    [
        ("bleed_mm", "11", "from 0 to 10"),
        ("bleed_mm", "nan", "from 0 to 10"),
        ("card_size", "10x10", "56 x 86 mm"),
        ("region", "Italy", "two-letter"),
        ("paper", "a5", "choices"),
    ],
)
def test_a_bad_value_is_refused_with_the_mend_and_nothing_is_stored(site, key, typed, advice):
    assert advice in site.post("/api/settings", 422, layout="fold", **{key: typed})["error"]
    assert not (site.folder / "deck.toml").exists()
