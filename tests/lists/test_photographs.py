"""Which file goes on which row, and what is said about the rest."""

import pytest

from deckbuilder.core.errors import DeckbuilderError
from tests.lists.samples import csv_text, read

SENT = "https://drive.example.org/open?id=1"


def matched(folder, rows, *files, heading="Upload a photo", named="photos"):
    """Return the file of each (author, species, upload cell), and all the warnings as one text."""
    for name in files:
        (path := folder / "photos" / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    rows = [(*row, SENT)[:3] for row in rows]
    found = read(folder, csv_text(["Your name", "Species", heading], *rows), photos=named and folder / named)
    return [row.picture and row.picture.name for row in found.rows], " ".join(found.warnings)


def test_only_a_folder_that_is_named_is_searched(tmp_path):
    (tmp_path / "Mia passport.jpg").touch()
    files, said = matched(tmp_path, [("Mia", "cat"), ("Leo", "dog", "")], "Mia.jpg", "dog.jpg", named=None)
    assert files == [None, None] and "name their folder as photos" in said
    with pytest.raises(DeckbuilderError, match="is not a folder"):
        matched(tmp_path, [("Mia", "cat")], named="fotos")


def test_photographs_that_an_earlier_page_kept_are_still_found(tmp_path):
    (sources := tmp_path / "sources").mkdir()
    assert matched(sources, [("Mia", "cat")], "a - Mia.jpg", named=None)[0] == ["a - Mia.jpg"]


@pytest.mark.parametrize(
    ("author", "file"),
    [
        ("Student 1", "Cards (File responses)/Photo (File responses)/IMG_4 - Student 1.JPG"),
        ("Student 1", "rose - Student 1(1).png"),
        ("Ada Byrne", "a_Byrne Ada.heic"),
        ("Núria Puig i Ferrer", "IMG - Núria Puig.jpg"),
        ("Núria Puig i Ferrer", "IMG_12_Nuria Puig.jpg"),
        ("Aoife O'Brien", "IMG - Aoife O_Brien.jpg"),
        ("O’Brien", "IMG_3_O_Brien.jpg"),
        ("Luca D'Amico", "x - Luca DAmico.jpg"),
        ("Mia", "IMG - Mia Kovač.jpg"),
        ("Mia", "Felis_catus 2.jpg"),
        ("Rose Hall", "rose - Rose Hall.jpg"),
    ],
)
def test_a_file_that_one_pupil_alone_fits_is_hers(tmp_path, author, file):
    others = [("Student 10", "dog"), ("Rose", "rose"), ("Núria Vidal", "rice")]
    files, _ = matched(tmp_path, [(author, "cat"), *others], file)
    assert files == [file.rpartition("/")[2], None, None, None]


@pytest.mark.parametrize(
    ("authors", "file"),
    [
        (("Lee", "Morgan"), "IMG_4 - Lee Morgan.jpg"),
        (("Kim", "Kim"), "IMG_4 - Kim.jpg"),
        (("Eva", "Eva Roth"), "Eva.jpg"),
        (("Pau Puig i Sala", "Pau Puig i Mas"), "IMG - Pau Puig.jpg"),
        (("Tom Rice", "Bo"), "rice.jpg"),
    ],
)
def test_a_file_that_could_be_two_peoples_is_nobodys(tmp_path, authors, file):
    files, said = matched(tmp_path, zip(authors, ("cat", "rice"), strict=True), file)
    assert files == [None, None]
    assert f"{file} could belong to any of {authors[0]} (row 2), {authors[1]} (row 3)" in said


@pytest.mark.parametrize(
    "file", ["my dog - Tom Rice.jpg", "kids with the cat.jpg", "x_Pedro de la Cruz.jpg", "a - Ana Jones.jpg"]
)
def test_a_strangers_file_is_named_and_not_used(tmp_path, file):
    files, said = matched(tmp_path, [("Ana de la Cruz", "rice"), ("Bo", "cat")], file)
    assert files == [None, None] and f"No card took {file}" in said
    assert "No photograph was matched to Ana de la Cruz (row 2), Bo (row 3)." in said


def test_an_empty_upload_cell_takes_no_file_but_the_pages_own_column_is_no_upload(tmp_path):
    rows, files = [("Mia", "cat", ""), ("Leo", "dog", "leave unknown")], ("Mia.jpg", "Leo.jpg")
    assert matched(tmp_path, rows, *files)[0] == [None, None]
    assert matched(tmp_path, rows, *files, heading="picture")[0] == ["Mia.jpg", None]


def test_the_upload_cell_or_the_species_tells_namesakes_apart(tmp_path):
    rows = [("Kim", "cat", "https://example.org/Documents/b%20c_Kim.jpg"), ("Kim", "dog")]
    assert matched(tmp_path, rows, "b c_Kim.jpg", "dog - Kim.jpg")[0] == ["b c_Kim.jpg", "dog - Kim.jpg"]


def test_between_two_files_of_one_pupil_the_teacher_chooses(tmp_path):
    files, said = matched(tmp_path, [("Mia", "cat")], "1 - Mia.jpg", "2 - Mia.jpg")
    assert files == [None] and "Several photographs fit Mia (row 2): 1 - Mia.jpg, 2 - Mia.jpg." in said
