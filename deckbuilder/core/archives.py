"""This module helps to write the formats that are XML in a zip archive, such as Word's and QTI."""

import io
import re
import zipfile
from collections.abc import Mapping

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """Return the text with a space for each character that XML cannot hold."""
    return _NOT_IN_XML.sub(" ", text)


def zipped(members: Mapping[str, str | bytes]) -> bytes:
    """Return an archive with no clock times, so that the same members give the same bytes."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
