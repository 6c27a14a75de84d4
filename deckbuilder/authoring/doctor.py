"""This module asks each service questions whose answers are known, and says what works."""

import datetime
import json
import os
import platform
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from urllib.parse import quote
from urllib.request import getproxies

from deckbuilder.authoring.doctor_probes import LINKS_PROBE, NCBI_PROBES, Probe, downloads_photograph
from deckbuilder.catalogue import load_catalogue
from deckbuilder.core.cache import Cache
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import shortened
from deckbuilder.services.account import given_key
from deckbuilder.services.faults import ServiceError
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.request import Request
from deckbuilder.services.transport import Reply
from deckbuilder.services.web import Web, offline_by_environment, user_agent

_LONGEST_EXCHANGE = 20_000
_VERDICTS = {True: "works", False: "DOES NOT WORK", None: "not asked"}


@dataclass(frozen=True)
class Finding:
    """A finding says whether one service, or one part of this installation, works."""

    name: str
    # None where it was not tried.
    works: bool | None
    detail: str
    # Whether this project's decks depend on it.
    needed: bool = True
    # Whether it is an outside service, and not something on this computer.
    is_service: bool = False
    exchanges: tuple[str, ...] = ()


class _RecordingWeb(Web):
    """This Web keeps its exchanges as text, for a bug report."""

    exchanges: tuple[str, ...] = ()

    def _exchange(self, request: Request) -> Reply:
        sent = json.dumps({**request.params, **(request.form or request.json or {})}, ensure_ascii=False)
        outcome = "No reply"
        try:
            reply = super()._exchange(request)
            is_picture = reply.headers.get("Content-Type", "").startswith("image/")
            body = "A picture" if is_picture else reply.body.decode("utf-8", "replace")
            outcome = f"HTTP {reply.status}\n{body}"
            return reply
        finally:
            self.exchanges += (f"{request.url}\n{sent}\n{outcome}",)


def examine(settings: Settings, progress: Progress = no_progress) -> list[Finding]:
    local = [_check_catalogue(), _check_cache()]
    uses_photos = settings.pictures == "photos"
    photos = Probe("photographs", partial(downloads_photograph, settings.contact), uses_photos)
    services = {**NCBI_PROBES, message("doctor.links"): [LINKS_PROBE], "Wikimedia": [photos]}
    if settings.offline or offline_by_environment():
        return local + [Finding(name, None, message("doctor.offline")) for name in services]
    progress("Asking the services", 0, 1)
    # Unlike an executor, this pool does not make Ctrl-C wait for a silent service.
    with ThreadPool(len(services)) as pool:
        by_service = pool.starmap(partial(_check_service, progress), services.items())
    return local + list(dict.fromkeys(finding for findings in by_service for finding in findings))


def summary(findings: list[Finding]) -> list[str]:
    width = max(len(finding.name) for finding in findings)
    lines = [f"{each.name:{width}}  {_VERDICTS[each.works]}: {each.detail}" for each in findings]
    return lines + environment_notes()


def broken(findings: list[Finding]) -> list[Finding]:
    return [each for each in findings if each.works is False and each.needed]


def advice(findings: list[Finding]) -> str:
    """Return advice about the network, if only outside services are broken."""
    return message("doctor.advice") if {each.is_service for each in broken(findings)} == {True} else ""


def bug_report(findings: list[Finding], settings: Settings) -> str:
    """Return the findings and every exchange, without the key, the user's addresses or the home folder."""
    private = (given_key(), os.environ.get("NCBI_EMAIL", "").strip(), settings.contact, str(Path.home()))

    def redacted(text: str) -> str:
        for secret in filter(lambda each: len(each) > 1, filter(None, private)):
            text = text.replace(secret, "[hidden]").replace(quote(secret, safe=""), "[hidden]")
        return shortened(text, _LONGEST_EXCHANGE)

    heading = (
        f"{user_agent()}, Python {platform.python_version()}, {platform.platform()}, {datetime.date.today()}"
    )
    exchanges = (f"== {each.name} ==\n{exchange}" for each in findings for exchange in each.exchanges)
    return "\n\n".join(map(redacted, (heading, "\n".join(summary(findings)), *exchanges))) + "\n"


def environment_notes() -> list[str]:
    """Say which variables shape the requests. Their values may hold a password, and are left out."""
    notes = {
        message("doctor.mirror"): os.environ.get("DECKBUILDER_MIRROR"),
        message("doctor.proxy"): {"http", "https", "all"} & set(getproxies()),
        message("doctor.key_set"): os.environ.get("NCBI_API_KEY"),
    }
    return [sentence for sentence, applies in notes.items() if applies]


def _check_service(progress: Progress, service: str, probes: list[Probe]) -> list[Finding]:
    """Run one service's probes, with an empty cache, and a Web that knows of no other service's outage."""
    failed: defaultdict[str, list[Probe]] = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as empty,
        _RecordingWeb(cache=Cache(Path(empty)), progress=progress) as web,
    ):
        ncbi = Ncbi(web)
        for probe in probes:
            try:
                if not probe.passes(ncbi):
                    failed[message("doctor.wrong_answer")].append(probe)
            except ServiceError as fault:
                failed[fault.message].append(probe)
    faults = [message("doctor.unanswered", subjects=_topics(failed[why]), reason=why) for why in failed]
    detail = joined(faults, "; ") or message("doctor.answered", subjects=_topics(probes))
    is_needed = any(probe.needed for each in failed.values() for probe in each)
    findings = [Finding(service, not failed, detail, is_needed, True, web.exchanges)]
    if ncbi.account.key_refused:
        findings.append(Finding(message("doctor.api_key"), False, message("doctor.key_refused")))
    return findings


def _topics(probes: list[Probe]) -> str:
    return ", ".join(probe.topic for probe in probes)


def _check_catalogue() -> Finding:
    try:
        catalogue = load_catalogue()
        curated, total = len(catalogue.entries), len(catalogue.listing)
    except DeckbuilderError as error:
        return Finding(message("doctor.catalogue"), False, str(error))
    return Finding(message("doctor.catalogue"), True, message("doctor.species", total=total, curated=curated))


def _check_cache() -> Finding:
    name, folder = message("doctor.cache"), Cache().folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            return Finding(name, True, str(folder))
    except OSError:
        return Finding(name, False, message("doctor.cache_unwritable", folder=folder))
