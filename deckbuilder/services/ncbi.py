"""This module lists every query that is sent to NCBI. Each is batched, and cached by its subject."""

from collections.abc import Callable, Sequence
from functools import partial

from deckbuilder.services import datasets, pubmed, taxonomy
from deckbuilder.services.account import Account
from deckbuilder.services.answers import K, Lookup, T, first_fault, one_at_a_time
from deckbuilder.services.faults import ServiceError
from deckbuilder.services.genome_reports import Assembly, SequenceRow, Suggestion
from deckbuilder.services.pubmed import Paper
from deckbuilder.services.taxonomy import Taxon
from deckbuilder.services.web import Web


class Ncbi:
    """This client has a Lookup for each kind of question."""

    def __init__(self, web: Web) -> None:
        self.web = web
        self.account = account = Account(web)

        def single(
            kind: str, record: type[T], ask: Callable[[Account, K], Sequence[T]], optional: bool = True
        ) -> Lookup[K, T]:
            """Return a lookup that sends a request for each subject."""
            return Lookup(web, kind, record, one_at_a_time(partial(ask, account)), optional=optional)

        self.ids_named = single("names", int, taxonomy.ids_named, optional=False)
        self.references_within = single("groups", Assembly, datasets.references_within, optional=False)
        self.assemblies_of = single("assemblies", Assembly, datasets.assemblies_of)
        self.revisions = single("revisions", Assembly, datasets.revisions)
        self.molecules = single("molecules", SequenceRow, datasets.assembled_molecules)
        self.pubmed_search = single("searches", str, pubmed.search)
        self.suggestions = single("suggestions", Suggestion, datasets.suggestions)
        self.spellings = single("spellings", str, taxonomy.corrected_spelling)
        self.species_within = single("species", int, taxonomy.species_ids_within)
        self.species_of_genus = single("genera", int, taxonomy.species_ids_of_genus)

        references = partial(self._assemblies_by_taxon, datasets.references)
        refseq = partial(self._assemblies_by_taxon, datasets.refseq_assemblies)
        self.taxa = Lookup(web, "taxa", Taxon, partial(taxonomy.taxa, account), batch=400)
        # This one is asked about names in lower case.
        self.ids_by_scientific_name = Lookup(web, "binomials", int, self._by_scientific_name, batch=50)
        self.references = Lookup(web, "references", Assembly, references, batch=100)
        self.refseq_of = Lookup(web, "refseq", Assembly, refseq, batch=10, optional=True)
        self.by_accession = Lookup(
            web, "accessions", Assembly, partial(datasets.by_accession, account), batch=200
        )
        self.papers = Lookup(web, "papers", Paper, partial(pubmed.papers, account), batch=400)
        self.papers_by_doi = Lookup(web, "dois", Paper, partial(pubmed.papers_by_doi, account), batch=50)
        self.linked_pmids = Lookup(web, "paper-links", str, self._linked_pmids, batch=100, optional=True)

    @property
    def faults(self) -> list[ServiceError]:
        """Return every failure to ask so far."""
        return [fault for each in vars(self).values() if isinstance(each, Lookup) for fault in each.faults]

    def _by_scientific_name(self, names: Sequence[str]) -> dict[str, list[int]]:
        taxa = set(self.taxa.required_about(taxonomy.ids_by_scientific_name(self.account, names)))
        return {name: [each.tax_id for each in taxa if each.name.lower() == name] for name in names}

    def _assemblies_by_taxon(
        self, ask: Callable[[Account, Sequence[int]], list[Assembly]], tax_ids: Sequence[int]
    ) -> dict[int, list[Assembly] | ServiceError]:
        """Return assemblies by tax id. Rows do not name the taxon asked for, so their lineage decides."""
        rows = ask(self.account, tax_ids)
        taxa = self.taxa.about_all(row.tax_id for row in rows if row.tax_id)
        fault = first_fault(answer for id, answer in taxa.items() if id not in tax_ids)

        def belongs(row: Assembly, tax_id: int) -> bool:
            taxon = taxa[row.tax_id].first if row.tax_id else None
            return row.tax_id == tax_id or bool(taxon and taxon.is_within(tax_id))

        return {id: [row for row in rows if belongs(row, id)] or fault or [] for id in tax_ids}

    def _linked_pmids(self, accessions: Sequence[str]) -> dict[str, list[str]]:
        links = datasets.paper_links(self.account, accessions)
        uids = list(dict.fromkeys(link.uid for link in links if link.uid and not link.pmids))
        by_uid = pubmed.linked_from_assemblies(self.account, uids) if uids else {}
        found: dict[str, list[str]] = {}
        for link in links:
            found.setdefault(link.accession, []).extend(link.pmids or by_uid.get(link.uid or "", ()))
        return found
